import { quote } from '../../english/engine.js';
import { pathPattern } from '../../secrets/path-pattern.js';
import { hasPrivateShape } from '../../secrets/shapes.js';
import { step } from '../explore/move.js';
import type { PlannedStep, Scenario } from '../explore/scenario.js';
import { isQuotable } from '../explore/screen.js';

/** The clicks that lead from the first page to another, each with what shows that it has landed. */
export type Way = readonly PlannedStep[];

/** A longer case is slow to run and to read. The nearest pages are kept. */
const MOST_PAGES = 20;
const MOST_RESULTS = 2;

const startsWith = (way: Way, start: Way): boolean => start.every(({ text }, at) => way[at]?.text === text);

/** The one case that opens every page that links alone lead to. `first` is the step that shows the first page. */
export function navigationCase(first: PlannedStep, start: URL, ways: readonly Way[]): Scenario | undefined {
  const nearest = ways.toSorted((a, b) => a.length - b.length).slice(0, MOST_PAGES);
  const longest = nearest.filter(
    (way) => !nearest.some((other) => other.length > way.length && startsWith(other, way)),
  );
  const address = start.pathname + start.search + start.hash;
  const isLasting = isQuotable(`a${address}`) && !hasPrivateShape(address) && !pathPattern(start.href).includes(':id');
  const back = (way: Way): PlannedStep[] =>
    isLasting ? [step(`Go to ${quote(address)}`)] : way.map(() => step('Go back'));
  const clicks = longest.flatMap((way, at) => [
    ...way.map(({ text, expected }) => ({ text, expected: expected.slice(0, MOST_RESULTS) })),
    ...(at < longest.length - 1 ? back(way) : []),
  ]);
  if (clicks.length === 0 && first.expected.length === 0) return undefined;
  return clicks.length > 0
    ? { group: 'Navigation', title: 'Open each page that a link leads to', steps: [first, ...clicks] }
    : { group: 'Navigation', title: 'See the first page', steps: [first], subject: { screen: start.pathname } };
}
