import type { Chain } from '../../model/chain.js';
import type { Candidate, ElementFacts } from '../../model/fingerprint.js';
import { readsAsState, stableClass, tokensOf } from '../tokens.js';
import { editCss, written } from './parse-css.js';
import { selectorParts } from './split.js';

const MAX_SUCCESSORS = 3;
const MAX_RENAMINGS = 12;

/** A mark is an attribute, a class or an id in a CSS selector, as it was written. */
const editMarks = (chain: Chain, edit: (mark: string) => string | undefined): Chain =>
  chain.map((link) => {
    const [selector] = link.args;
    if (link.method !== 'locator' || typeof selector !== 'string') return link;
    const parts = selectorParts(selector).map(
      ({ before, lead, engine, body }) =>
        before + lead + (engine === 'css' ? editCss(body, (part) => edit(written(part))) : body),
    );
    return { ...link, args: link.args.with(0, parts.join('')) };
  });

export function marksIn(chain: Chain): string[] {
  const marks: string[] = [];
  editMarks(chain, (mark) => void marks.push(mark));
  return marks;
}

export const replaceMark = (chain: Chain, old: string, next: string): Chain =>
  editMarks(chain, (mark) => (mark === old ? next : undefined));

/** The classes and ids of an element, and then those around it. */
export const marksOn = ({ classes = [], attributes = {}, trail = [], item }: ElementFacts): string[] => [
  ...classes.map((name) => `.${name}`),
  ...(attributes['id'] ? [`#${attributes['id']}`] : []),
  ...[...trail, item?.outline ?? ''].flatMap((outline) => outline.match(/[.#][^.#]+/g) ?? []),
];

/** The locator as it was written, with each class or id that is gone replaced by one that came. None is confirmed yet. */
export function renamings(chain: Chain, remembered: ElementFacts, element: Candidate): Chain[] {
  const declared = (element.states ?? []).flatMap((state) => [
    `[aria-${state}="true"]`,
    `[aria-${state}]`,
    `[data-state="${state}"]`,
  ]);
  const now = [...marksOn(element), ...(element.ancestorStates ?? []).map((name) => `.${name}`)];
  const before = marksOn(remembered);
  const gained = [...new Set(now)].filter((mark) => /^[.#][A-Za-z_][\w-]*$/.test(mark) && !before.includes(mark));
  const isGone = (mark: string): boolean => {
    const stored = mark.startsWith('.') ? `.${stableClass(mark.slice(1))}` : mark;
    return before.includes(stored) && !now.includes(stored) && !now.includes(mark);
  };
  const successorsOf = (mark: string): string[] => {
    const shared = (other: string): number => tokensOf(other).filter((word) => tokensOf(mark).includes(word)).length;
    const fitting = readsAsState(mark)
      ? [...gained.filter(readsAsState), ...declared]
      : gained.filter((other) => !readsAsState(other));
    return fitting.toSorted((a, b) => shared(b) - shared(a)).slice(0, MAX_SUCCESSORS);
  };
  const gone = [...new Set(marksIn(chain))].filter(isGone);
  const rename = (chains: Chain[], mark: string): Chain[] =>
    chains.flatMap((each) => successorsOf(mark).map((next) => replaceMark(each, mark, next))).slice(0, MAX_RENAMINGS);
  return gone.length > 0 ? gone.reduce(rename, [chain]) : [];
}
