// What a page says about an action. Only what it also said when all went well counts as harmless.
import type { Notice } from '../model/route-api.js';
import { digested } from '../secrets/digest.js';

const COMPLAINT =
  /\b(?:error|fail(?:ed|ure)|(?:could|can) ?n[o'’]?t|unable to|invalid|incorrect|declined|denied|went wrong|try again|expired|offline|out of date|unavailable)\b/i;
const EMPTY =
  /(?<![\d.,])\b0 (?!of\b)\p{L}+[^s]s\b|\b(?:no|0) (?:\S+ ){0,2}?(?:\p{L}+[^s\P{L}]s|data|match|result|found|yet)\b|\b(?:nothing|none|not found|is empty|keine|aucune?|geen|nessun|ningún|sin resultados)\b/iu;
const COMPARED_WORDS = 12;

export const complains = (text: string): boolean => COMPLAINT.test(text);

/** Such as "No orders" or "0 results". A wording that is missing here costs an answer, and never gives a wrong one. */
export const saysEmpty = (text: string): boolean => EMPTY.test(text) && !complains(text);

/** A notice without the values, figures and quoted names that differ from run to run. `text` is masked. */
export const gistOf = (text: string): string =>
  (text.replace(/\{\{[^}]*\}\}|["“«„][^"”»“]*["”»“]/g, ' ').match(/\p{L}+/gu) ?? [])
    .filter((word) => !/^(?:is|are|was|were|has|have)$/.test(word))
    .slice(0, COMPARED_WORDS)
    .map((word) => word.toLowerCase().replace(/(?:ies|y|s)$/, ''))
    .join(' ');

/** What the page said after an action while its route was learnt, each as its gist. */
export interface UsualNotices {
  readonly texts: readonly string[];
  /** The plain texts that a write brought up. Absent where they are the task's data. */
  readonly remarks?: { readonly texts: readonly string[] } | undefined;
  /** What a write brought up in rows that looked like an error. Absent in routes from before rows were looked at. */
  readonly inRows?: { readonly texts: readonly string[] } | undefined;
}

const isAmong = (gists: readonly string[], { text }: Notice): boolean =>
  gists.some((gist) => digested(gist) === digested(gistOf(text)));

export const unusualAmong = <Each extends Notice>(now: readonly Each[], usual: UsualNotices): Each[] =>
  now.filter((notice) => gistOf(notice.text) && !isAmong([...usual.texts, ...(usual.remarks?.texts ?? [])], notice));

/** Where it is not known what rows usually say, a mark may be a record's state, so only the wording counts. */
export const unusualInRows = <Each extends Notice>(now: readonly Each[], { texts, inRows }: UsualNotices): Each[] =>
  unusualAmong(now, { texts: inRows?.texts ?? texts }).filter(({ text }) => inRows || complains(text));

export interface Occasion {
  /** The action changes data, so nothing after it need show that it failed. */
  readonly isWrite: boolean;
  /** It led to another screen, where every plain text is new. */
  readonly hasMoved: boolean;
}

/** The notices that keep a run from counting as done, the most telling first. */
export function alarmsAmong<Each extends Notice>(
  now: readonly Each[],
  usual: UsualNotices,
  { isWrite, hasMoved }: Occasion,
): Each[] {
  const unusual = unusualAmong(now, usual);
  const ofKind = (kind: Notice['kind']): Each[] => unusual.filter((notice) => notice.kind === kind);
  const errors = [...ofKind('refusal'), ...ofKind('error')];
  if (!isWrite) return errors;
  const remarks = usual.remarks?.texts;
  const isConfirmed = hasMoved && (remarks?.length === 0 || now.some((notice) => isAmong(remarks ?? [], notice)));
  return [...errors, ...ofKind('message'), ...(remarks && !isConfirmed ? ofKind('remark') : [])];
}
