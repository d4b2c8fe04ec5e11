import { isColumnHeader, quote, tableAround } from '../../english/engine.js';
import { isOperable, under, type ViewElement } from '../../model/view.js';
import { clickMove, isPressable } from '../explore/controls.js';
import { type Move, observed, step } from '../explore/move.js';
import { isQuotable, routeOf, type Screen } from '../explore/screen.js';
import { DeadEnd, type Walk } from '../explore/walk.js';
import type { Finding, Offer } from './lead.js';
import { kindListedOn } from './record-kind.js';
import { rowsOn, titleColumnOf } from './record-list.js';

const titlesOn = (screen: Screen): string[] => rowsOn(screen).map(({ title }) => title);

/** Two records that have changed places. A check of any other two would pass without the sorting. */
export function swapped(before: readonly string[], after: readonly string[]): [string, string] | undefined {
  const known = after.filter((title) => before.includes(title));
  for (const [at, early] of known.entries()) {
    const late = known.slice(at + 1).findLast((title) => before.indexOf(title) < before.indexOf(early));
    if (late) return [early, late];
  }
  return undefined;
}

function headerMove(header: ViewElement, screen: Screen): Move {
  const control = under(header).find((part) => isPressable(part) && part.text === header.text);
  const steps = [step(`Click the ${quote(header.text ?? '')} column header`)];
  return { ...clickMove(control ?? header, screen), kind: 'use', steps, control: header.text };
}

/** The list may be in that order already, and then a second click turns it round. */
async function sortBy(walk: Walk, move: Move, lasting: readonly string[], group: string): Promise<Finding> {
  const screen = walk.screen.url.pathname;
  for (let clicks = 0; clicks < 2; clicks++) {
    await walk.make(move);
    const pair = swapped(
      titlesOn(walk.before).filter((title) => lasting.includes(title)),
      titlesOn(walk.screen),
    );
    if (pair && (await walk.expect(observed(`${quote(pair[0])} comes before ${quote(pair[1])}`))))
      return {
        scenario: { group, title: move.title, steps: walk.trail.steps, subject: { screen, control: move.control } },
      };
  }
  throw new DeadEnd('it changed no order that a test could check');
}

/** Sorts by the column of the titles, or else by the first that takes a click. */
export function sortOffers(screen: Screen): Offer[] {
  const [row] = rowsOn(screen);
  const table = row && tableAround(row.element);
  const headers = (table ? under(table) : []).filter(
    (each) =>
      isColumnHeader(each) && isQuotable(each.text) && under(each).some((part) => isOperable(part) && !part.accepts),
  );
  const header = headers.find(({ text }) => row && text === titleColumnOf(row)) ?? headers[0];
  const titles = titlesOn(screen);
  if (!header || titles.length < 2) return [];
  const { all, group } = kindListedOn(screen);
  const move = { ...headerMove(header, screen), title: `Sort ${all} by ${quote(header.text ?? '')}` };
  const key = `sort ${routeOf(screen.url)}`;
  return [{ key, title: move.title, journey: 'sort', move, follow: (walk) => sortBy(walk, move, titles, group) }];
}
