/** A place in test source. `file` is relative to the project, with forward slashes. Lines and columns start at 1. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Pattern {
  readonly regex: string;
  readonly flags: string;
}

export interface NestedChain {
  readonly chain: Chain;
}

export type Value = string | number | boolean | Pattern | NestedChain;

export interface LinkOptions {
  readonly [option: string]: Value;
}

export type Argument = Value | LinkOptions;

/** One call in a locator, such as `getByRole('row', { name })` or `nth(2)`. */
export interface Link {
  readonly method: string;
  readonly args: readonly Argument[];
  /** Where the call was made. Absent in memory, and on links that Mendwright wrote. */
  readonly at?: SourceLocation | undefined;
}

/** A locator as plain data: the calls that made it, starting from a page or frame. */
export type Chain = readonly Link[];

export const link = (method: string, ...args: Argument[]): Link => ({ method, args });

export const isPattern = (value: Argument | undefined): value is Pattern =>
  typeof value === 'object' && 'regex' in value;

export const isNestedChain = (value: Argument | undefined): value is NestedChain =>
  typeof value === 'object' && 'chain' in value;

export const isOptions = (value: Argument | undefined): value is LinkOptions =>
  typeof value === 'object' && !isPattern(value) && !isNestedChain(value);

export const optionsOf = ({ args }: Link): LinkOptions => args.find(isOptions) ?? {};

/** The chain as JavaScript source, without the leading `page.`. */
export function printChain(chain: Chain, quote: "'" | '"' = "'"): string {
  return chain
    .map(({ method, args }) => `${method}(${args.map((argument) => printArgument(argument, quote)).join(', ')})`)
    .join('.');
}

export const sameLink = (a: Link | undefined, b: Link | undefined): boolean =>
  !!a && !!b && printChain([a]) === printChain([b]);

/** Without repeats, in their order. */
export const distinctChains = (chains: readonly Chain[]): Chain[] => [
  ...new Map(chains.map((chain) => [printChain(chain), chain])).values(),
];

function printArgument(argument: Argument, quote: "'" | '"'): string {
  if (typeof argument === 'string') return printString(argument, quote);
  if (typeof argument !== 'object') return String(argument);
  if (isPattern(argument)) return `/${argument.regex}/${argument.flags}`;
  if (isNestedChain(argument)) return printChain(argument.chain, quote);
  const fields = Object.entries(argument).map(([name, value]) => `${name}: ${printArgument(value, quote)}`);
  return `{ ${fields.join(', ')} }`;
}

/** What JSON leaves as it is, though it would break a line or turn it round in an editor. */
const UNSEEN = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export function printString(text: string, quote: "'" | '"' = "'"): string {
  const json = JSON.stringify(text).replace(UNSEEN, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return quote === '"' ? json : `'${json.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

export const printLocation = ({ file, line }: SourceLocation): string => `${file}:${line}`;
