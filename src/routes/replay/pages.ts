import { setTimeout as sleep } from 'node:timers/promises';
import { callPage } from '../../browser/page-call.js';
import { rowsBefore, withPage } from '../../match/pages.js';
import { dispatch, type Spot, useOf } from '../browser/dispatch.js';
import { briefly } from '../browser/failure.js';
import { locateTarget } from '../browser/locate-target.js';
import { haltForStatus } from '../browser/obstacles.js';
import { type Answer, answerOf, type Observation, observe, whyDifferent } from '../browser/outputs.js';
import type { RouteContext } from '../browser/route-context.js';
import type { Output, Target } from '../route.js';
import { furtherRows } from './further-rows.js';
import { withOnlyExpectedWrites } from './repair.js';

export const MOST_PAGES = 20;
const POLL_MS = 100;
/** A shorter list does not fill a screen, so scrolling brings no more of it. */
const SCROLLED_ROWS = 10;

type Rows = readonly (readonly string[])[];

export interface WholeAnswer {
  readonly answer: Answer;
  /** Why the answer is not the whole list. */
  readonly partial?: string | undefined;
}

export interface ListRead {
  readonly index: number;
  readonly target: Target;
  readonly output: Output;
  /** Later steps need the page as it is. */
  readonly mustStay: boolean;
}

/** Clicks a pager's control, and lets no write leave. Returns why that failed, if it did. */
export async function turnPage(context: RouteContext, index: number, control: Spot): Promise<string | undefined> {
  const click = (): Promise<string | undefined> =>
    dispatch(context, index, { kind: 'action', method: 'click', args: [] }, control, { onlyReads: true }).then(
      () => undefined,
      briefly,
    );
  const trouble = (await withOnlyExpectedWrites(context, {}, control, click)) ?? haltForStatus(context);
  return typeof trouble === 'object' ? trouble.reason : trouble;
}

/** A list's further pages may have another path than its first. */
export const onTurnedPage = ({ values, page }: RouteContext, { fingerprint, ...target }: Target): Target => ({
  ...target,
  fingerprint: { ...fingerprint, screen: { ...fingerprint.screen, path: values.pathOf(page.url()) } },
});

const rowsOf = (answer: Answer): Rows => (typeof answer === 'object' && 'rows' in answer ? answer.rows : []);

/** The answer with the rows of the table's further pages, or else with the reason why it lacks some. */
export async function wholeAnswer(
  context: RouteContext,
  read: ListRead,
  first: Spot,
  seen: Observation,
): Promise<WholeAnswer> {
  const answer = answerOf(context, read.output, seen);
  const { table, entries, declaredRows = 0 } = seen.reading;
  if (!table && !entries) return { answer };
  let [spot, shown, all] = [first, rowsOf(answer), rowsOf(answer)];
  let earlier: string | undefined;
  const result = (partial: string | undefined): WholeAnswer => ({
    answer: typeof answer === 'object' ? { ...answer, rows: all } : answer,
    partial: partial && `"${read.output.name}" has ${table ? all.length : entries} rows of a longer list: ${partial}`,
  });
  for (let page = 1; ; page++) {
    const state = { rows: table ? shown.length : (entries ?? 0), page, read: all.length };
    const parts = (await callPage(spot.frame, 'pagerOf', spot.ref)) ?? [];
    if (page === 1) earlier = rowsBefore(parts, state);
    const more = furtherRows(parts, state);
    if (more) {
      if (!table || more.next === undefined) return result(more.sign);
      if (read.mustStay) return result(`${more.sign}, and pages are turned only in a route's last step`);
      if (page === MOST_PAGES) return result(`${more.sign}, and a run reads at most ${MOST_PAGES} pages`);
      const failure = await turnPage(context, read.index, { ...spot, ref: more.next });
      if (failure) return result(`the next page did not open (${failure})`);
    } else if (table && shown.length >= SCROLLED_ROWS) {
      await callPage(spot.frame, 'scrollToEnd', spot.ref);
      await sleep(POLL_MS);
      await context.settle();
    } else break;
    const next = await changedRows(context, read, shown, more ? context.settings.timeout : 0);
    if (!next && more) return result(`${more.sign}, but the next page did not come`);
    if (!next) break;
    const joined = withPage(all, shown, next.rows);
    if (!more && joined.length === all.length + next.rows.length) return result('it draws only the rows in view');
    [spot, shown, all] = [next.spot, next.rows, joined];
    if (page === MOST_PAGES) return result(`a run scrolls at most ${MOST_PAGES} times`);
  }
  return result(earlier ?? (declaredRows > all.length ? `the table says that it has ${declaredRows}` : undefined));
}

/** The same table, once it stands still with other rows in it. */
async function changedRows(
  context: RouteContext,
  { target, output }: ListRead,
  before: Rows,
  patience: number,
): Promise<{ readonly spot: Spot; readonly rows: Rows } | undefined> {
  const deadline = performance.now() + patience;
  let last = '';
  for (;;) {
    const { spot } = await locateTarget(context, onTurnedPage(context, target), useOf(undefined), true);
    const seen = spot && (await observe(context, spot, output));
    const rows = seen && !whyDifferent(context, output, seen.output) ? rowsOf(answerOf(context, output, seen)) : [];
    const now = JSON.stringify(rows);
    const isNew = rows.length > 0 && now !== JSON.stringify(before);
    if (spot && isNew && now === last && context.requests.awaited.length === 0) return { spot, rows };
    if (performance.now() > deadline + (isNew ? context.settings.timeout : 0)) return undefined;
    last = now;
    await sleep(POLL_MS);
  }
}
