import type { Candidate } from '../model/fingerprint.js';
import { describeElement, sketchElement } from './describe.js';
import { iconOf } from './icon.js';
import { itemAround } from './items.js';
import { nameOf, roleOf } from './role.js';
import { hasOwnText } from './text.js';
import { isRendered, lineOf, queryMarkup } from './tree.js';

const MAX_TWINS = 3;
const NEIGHBOURS_EACH_SIDE = 2;
const MAX_SIMILAR = 2;
/** Bounds the work on a page with thousands of one kind of element. */
const MAX_EXAMINED = 24;

const TAGS_BY_ROLE: Readonly<Record<string, string>> = {
  button: 'button, input',
  heading: 'h1, h2, h3, h4, h5, h6',
  textbox: 'input, textarea',
};

const wordsIn = (element: Element): string =>
  (element.getAttribute('aria-label') ?? element.textContent ?? '').trim().toLowerCase();

/**
 * The elements that could later be taken for the target: twins in full, and neighbours and similar names as sketches.
 * Those in the target's sibling items are left out, because the item's texts rule them out.
 */
export function lookAlikesOf(target: Element, testIdAttribute: string): Candidate[] {
  const role = roleOf(target);
  const item = itemAround(target);
  const list = item?.parentElement;
  const sameKind = queryMarkup(
    role
      ? `${TAGS_BY_ROLE[role] ?? CSS.escape(target.localName)}, [role="${CSS.escape(role)}"]`
      : `${CSS.escape(target.localName)}, span, p, div, b, strong, em, small, label`,
  ).filter(
    (other) =>
      (!list?.contains(other) || item?.contains(other)) &&
      (role !== undefined || other === target || hasOwnText(other) || other.childElementCount === 0),
  );
  const line = lineOf(target);
  const isRival = (other: Element): boolean =>
    roleOf(other) === role && !line.includes(other) && !target.contains(other);
  const index = sameKind.indexOf(target);
  const before = sameKind.slice(0, Math.max(index, 0)).reverse();
  const after = sameKind.slice(index + 1);
  const closest = (side: Element[], count: number, test: (other: Element) => boolean): Element[] => {
    const found: Element[] = [];
    for (const other of side) {
      if (found.length === count) break;
      if (test(other) && isRival(other)) found.push(other);
    }
    return found;
  };

  const words = wordsIn(target);
  const icon = String(iconOf(target));
  const mayBeTwin = (other: Element): boolean =>
    wordsIn(other) === words || (other.hasAttribute('aria-label') && other.textContent === target.textContent);
  const twins = [before, after]
    .flatMap((side) => closest(side, MAX_EXAMINED, mayBeTwin).map((other, distance) => ({ other, distance })))
    .sort((a, b) => a.distance - b.distance)
    .map(({ other }) => other)
    .filter(
      (other) =>
        nameOf(other) === nameOf(target) && (nameOf(target) !== '' || words !== '' || String(iconOf(other)) === icon),
    )
    .slice(0, MAX_TWINS);

  const isOther = (other: Element): boolean => !twins.includes(other) && isRendered(other);
  const neighbours = [before, after].flatMap((side) =>
    closest(side.slice(0, MAX_EXAMINED), NEIGHBOURS_EACH_SIDE, isOther),
  );
  const longWords = words.length < 60 ? (words.match(/\p{L}{4,}/gu) ?? []) : [];
  const isSimilar = (other: Element): boolean =>
    other.childElementCount < 4 &&
    longWords.some((word) => wordsIn(other).includes(word)) &&
    !neighbours.includes(other) &&
    isOther(other);
  const similar = longWords.length > 0 ? closest([...before, ...after], MAX_SIMILAR, isSimilar) : [];
  return [
    ...twins.map((twin) => describeElement(twin, testIdAttribute, 'look-alike')),
    ...[...neighbours, ...similar].map((other) =>
      wordsIn(other) === words && nameOf(other) === nameOf(target)
        ? describeElement(other, testIdAttribute, 'look-alike')
        : sketchElement(other, testIdAttribute),
    ),
  ];
}
