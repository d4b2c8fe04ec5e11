/** Effects without it were recorded before bodies, socket messages and writes to other sites were. */
export const EFFECT_VERSION = 2;

/** The method of a message on a socket. */
export const SOCKET = 'SOCKET';

/** What a write carried. Digests are numbers, so that nothing which rewrites texts can change them. */
export interface BodyFacts {
  /** One digest of all its keys. */
  readonly keys: number;
  /** The digest of the action that it names. */
  readonly action?: number | undefined;
  /** The digest of each constant, under the digest of its key. */
  readonly values?: Readonly<Record<string, number>> | undefined;
  /** Every field of a write of this run, constant or not. Memory never keeps it. */
  readonly seen?: Readonly<Record<string, SeenField>> | undefined;
  /** It was recorded for one record and is compared with a write of another. Memory never keeps it. */
  readonly isForAnyRecord?: true | undefined;
}

interface SeenField {
  readonly name: string;
  readonly digest: number;
  /** It names the action, or holds words that the page was not given. So it is the same for every record. */
  readonly isFixed: boolean;
}

export interface RequestFacts {
  readonly method: string;
  /** A path pattern, such as `/api/orders/:id`. */
  readonly path: string;
  /** The GraphQL or RPC operation name. */
  readonly operation?: string | undefined;
  /** The status class, if the request did not succeed. */
  readonly error?: '4xx' | '5xx' | 'failed' | undefined;
  /** It went to another site than the page's. */
  readonly crossSite?: true | undefined;
  /** In memory: the step sent it more than once. */
  readonly repeats?: true | undefined;
  /** A write's body and query. */
  readonly body?: BodyFacts | undefined;
}

/** What a step changed in its document. */
export interface PageChange {
  readonly shown?: readonly string[] | undefined;
  readonly hidden?: readonly string[] | undefined;
  /** The first text to stand somewhere else, where texts only changed order. */
  readonly reordered?: string | undefined;
  /** ARIA states and classes that came (`+`) or went (`-`). */
  readonly states?: readonly string[] | undefined;
  /** The message of an alert, confirm or prompt. */
  readonly dialog?: string | undefined;
  /** What the step did to its own element. The value itself is never kept. */
  readonly field?: 'value' | 'checked' | 'unchecked' | 'focused' | 'blurred' | undefined;
}

/** What a step caused. Empty fields are left out. */
export interface Effect {
  readonly version?: typeof EFFECT_VERSION | undefined;
  readonly writes?: readonly RequestFacts[] | undefined;
  readonly failedReads?: readonly RequestFacts[] | undefined;
  /** Digests of the GETs that came before any write or navigation. Absent in older memory. */
  readonly firstReads?: readonly number[] | undefined;
  /** Path patterns. Memory keeps the last one. */
  readonly navigations?: readonly string[] | undefined;
  readonly popups?: readonly string[] | undefined;
  /** File name patterns. */
  readonly downloads?: readonly string[] | undefined;
  readonly change?: PageChange | undefined;
}

export const printRequest = ({ method, path, operation }: RequestFacts): string =>
  `${method} ${path}${operation ? ` (${operation})` : ''}`;
