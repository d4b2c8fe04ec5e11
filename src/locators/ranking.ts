// Which locators a reviewer would accept in place of a broken one, and in which order. Only what is new is judged.
import { marksIn } from '../match/chain/marks.js';
import { wordsOfName } from '../match/hooks/words.js';
import { type Argument, type Chain, isOptions, type Link, optionsOf, sameLink } from '../model/chain.js';
import type { ClassUse } from '../model/locator-evidence.js';
import { classKind, isVariant, namesState } from './class-kinds.js';

export interface RankingContext {
  /** The links that the test wrote. */
  readonly written: Chain;
  /** The texts and values that the step checks. */
  readonly asserted?: readonly string[] | undefined;
  /** The step checks only that its element is there, so its locator has to say something. */
  readonly isPresenceCheck?: boolean | undefined;
  readonly classes?: Readonly<Record<string, ClassUse>> | undefined;
  /** The classes of the element and of each ancestor. */
  readonly classLists?: readonly (readonly string[])[] | undefined;
}

export type Flaw = 'asserted-text' | 'position' | 'state' | 'generated' | 'library' | 'styling' | 'says-nothing';

const RANK = {
  ownKind: 0,
  testId: 1,
  name: 2,
  text: 3,
  role: 4,
  hook: 4.2,
  besideLabel: 5,
  weak: 6,
  tag: 7,
  variant: 8,
};
/** A container counts this much of its rank, so that it only chooses among equal ways to the element. */
const SCOPE_WEIGHT = 0.1;

/** A class, id or attribute in a selector. `[class*=…]` has the attribute `class*`. */
interface Mark {
  readonly attribute: string;
  readonly value: string;
}

const marksOf = (chain: Chain): Mark[] =>
  marksIn(chain).map((mark) => {
    const [, attribute = '', value = ''] = /^\[\s*([^=\]\s]+)\s*=?\s*["']?([^"'\]]*)/.exec(mark) ?? [];
    return attribute ? { attribute, value } : { attribute: mark[0] === '#' ? 'id' : 'class', value: mark.slice(1) };
  });

/** The attributes, other than those of ARIA, by which a chain names an element. */
export const ownAttributesIn = (chain: Chain): string[] =>
  marksOf(chain).flatMap(({ attribute }) => (/^(?:name|(?!aria-)\w+-[\w-]+)$/.test(attribute) ? attribute : []));

const selectorOf = ({ method, args: [first] }: Link): string =>
  method === 'locator' && typeof first === 'string' ? first : '';

const isQuery = ({ method }: Link): boolean => method === 'locator' || method.startsWith('getBy');

const stringsIn = (argument: Argument): string[] =>
  typeof argument === 'string' ? [argument] : isOptions(argument) ? Object.values(argument).flatMap(stringsIn) : [];

const columnIn = (made: Link): string | undefined => /normalize-space\(\)="([^"]*)"/.exec(selectorOf(made))?.[1];

/** What a link quotes from the page. */
const textsOf = (made: Link): string[] =>
  made.method === 'locator'
    ? [...marksOf([made]).map(({ value }) => value), columnIn(made) ?? '']
    : made.args.slice(made.method === 'getByRole' ? 1 : 0).flatMap(stringsIn);

const holdsWords = (text: string, part: string): boolean =>
  wordsOfName(part).length > 0 && ` ${wordsOfName(text).join(' ')} `.includes(` ${wordsOfName(part).join(' ')} `);

const isNumbered = (value: string): boolean => /(?:^|[-_:\s])\d+(?:$|[-_:\s])/.test(value);

const isState = ({ attribute, value }: Mark): boolean =>
  attribute === 'class'
    ? namesState(value)
    : /^aria-(?!label)|-(?:state|status)$/.test(attribute) ||
      (attribute.includes('-') && (/^(?:true|false)$/.test(value) || (/^\w+$/.test(value) && namesState(value))));

/** The rules for one broken locator. */
export class Ranking {
  readonly #context: RankingContext;
  readonly #marks: readonly Mark[];
  readonly #texts: readonly string[];
  /** The test's selectors as one. */
  readonly #writtenPath: string;
  readonly #flaws = new Map<string, Flaw | undefined>();

  constructor(context: RankingContext) {
    this.#context = context;
    this.#marks = marksOf(context.written);
    this.#texts = context.written.flatMap(textsOf);
    this.#writtenPath = ` ${context.written.map(selectorOf).join(' ').replaceAll(':scope ', '')} `;
  }

  /** Why the locator must not be written. */
  flawOf(chain: Chain): Flaw | undefined {
    const last = chain.at(-1);
    const isBareTag = !!last && /^(?::scope(?: > \w+)+|\w+)$/.test(selectorOf(last)) && !this.#isWritten(last);
    if (isBareTag && this.#context.isPresenceCheck) return 'says-nothing';
    return chain.map((made) => this.#flawOfLink(made)).find(Boolean);
  }

  /** Lower is better, and a flawed locator is at `Infinity`. */
  rankOf(chain: Chain): number {
    if (this.flawOf(chain)) return Infinity;
    const [own = 0, ...scopes] = chain
      .filter(isQuery)
      .map((made) => this.#rankOfLink(made, !!this.#context.isPresenceCheck && made === chain.at(-1)))
      .reverse();
    // Within a cell, the column says what a bare tag does not.
    const start = own === RANK.tag && chain.some(columnIn) ? RANK.hook : own;
    return scopes.reduce((sum, rank) => sum + SCOPE_WEIGHT * Math.max(rank, 1), start);
  }

  flawOfClass(value: string): Flaw | undefined {
    if (this.#marks.some((mark) => mark.attribute === 'class' && mark.value === value)) return undefined;
    const kind = classKind(value, this.#context.classes?.[value]);
    if (kind === 'state') return this.#marks.some(isState) ? undefined : kind;
    // A test that named a library's class may go on doing so, also under the library's new prefix.
    const [prefix, ...rest] = wordsOfName(value);
    const isKin = ({ attribute, value: old }: Mark): boolean =>
      attribute === 'class' && (wordsOfName(old)[0] === prefix || wordsOfName(old).slice(1).join() === rest.join());
    return kind === 'meaningful' || (kind === 'library' && this.#marks.some(isKin)) ? undefined : kind;
  }

  #isWritten(made: Link): boolean {
    return this.#context.written.some((old) => sameLink(old, made));
  }

  #flawOfLink(made: Link): Flaw | undefined {
    const key = JSON.stringify([made.method, made.args]);
    if (!this.#flaws.has(key)) this.#flaws.set(key, this.#isWritten(made) ? undefined : this.#judge(made));
    return this.#flaws.get(key);
  }

  #judge(made: Link): Flaw | undefined {
    if (/^(?:nth|first|last)$/.test(made.method)) return 'position';
    const texts = textsOf(made).filter((text) => !this.#texts.includes(text));
    const isNew = (part: string): boolean => !this.#texts.some((old) => holdsWords(old, part));
    if (this.#context.asserted?.some((part) => isNew(part) && texts.some((text) => holdsWords(text, part))))
      return 'asserted-text';
    const testIds = made.method === 'getByTestId' ? texts.map((value) => ({ attribute: 'id', value })) : [];
    const marks = [...marksOf([made]).filter(({ value }) => !value || texts.includes(value)), ...testIds];
    return marks.map((mark) => this.#flawOfMark(mark)).find(Boolean);
  }

  #flawOfMark(mark: Mark): Flaw | undefined {
    if (mark.attribute === 'class') return this.flawOfClass(mark.value);
    if (mark.attribute === 'class*') return 'generated';
    if (isState(mark)) return this.#marks.some(isState) ? undefined : 'state';
    return isNumbered(mark.value) && !this.#texts.some(isNumbered) ? 'position' : undefined;
  }

  /** The same attribute. An id or a class also has to keep half of its words, or it is just another one. */
  #succeeds({ attribute, value }: Mark): boolean {
    const words = wordsOfName(value);
    return this.#marks.some((old) => {
      if (old.attribute !== attribute) return false;
      const before = wordsOfName(old.value);
      const kept = before.filter((word) => words.includes(word));
      return !/^(?:id|class)$/.test(attribute) || (words.length >= before.length && 2 * kept.length >= before.length);
    });
  }

  #rankOfLink(made: Link, isSubjectOfPresence: boolean): number {
    const { written, classLists = [] } = this.#context;
    const selector = selectorOf(made);
    const isBare = (each: Link): boolean => each.method === 'getByRole' && !('name' in optionsOf(each));
    if (!selector) {
      const isOwnKind = this.#isWritten(made) || (!isBare(made) && written.findLast(isQuery)?.method === made.method);
      if (isOwnKind) return RANK.ownKind;
      if (made.method === 'getByTestId') return RANK.testId;
      // A figure in the text is today's data.
      if (isSubjectOfPresence && textsOf(made).some((text) => /\d/.test(text))) return RANK.weak;
      if (isBare(made)) return isSubjectOfPresence && made.args.length === 1 ? RANK.weak : RANK.role;
      return made.method === 'getByText' ? RANK.text : RANK.name;
    }
    if (columnIn(made)) return RANK.name;
    if (selector.includes(' ') && this.#writtenPath.includes(` ${selector} `)) return RANK.ownKind;
    const [mark] = marksOf([made]);
    if (!mark) return selector === ':scope + *' ? RANK.besideLabel : selector.includes(':has(') ? RANK.hook : RANK.tag;
    const beside = mark.attribute === 'class' ? (classLists.find((list) => list.includes(mark.value)) ?? []) : [];
    const keepsLastWord = this.#marks.some(({ value }) => wordsOfName(value).at(-1) === wordsOfName(mark.value).at(-1));
    if (isVariant(mark.value, beside) && !keepsLastWord) return RANK.variant;
    return this.#succeeds(mark) ? RANK.ownKind : RANK.hook;
  }
}
