import { callPage } from '../../browser/page-call.js';
import {
  alarmsAmong,
  complains,
  gistOf,
  type Occasion,
  unusualAmong,
  unusualInRows,
  type UsualNotices,
} from '../../match/notices.js';
import { newRowErrors } from '../../match/row-errors.js';
import type { Notice, Row } from '../../model/route-api.js';
import { digested } from '../../secrets/digest.js';
import type { Landing } from '../route.js';
import type { RouteContext, Said } from './route-context.js';

const MOST_QUOTED = 3;

/** `before` leaves out the plain texts that were there before an action. */
export async function noticesOn({ page, values }: RouteContext, before: readonly Notice[] = []): Promise<Said[]> {
  return ((await callPage(page.mainFrame(), 'notices', null)) ?? [])
    .map((notice) => ({ ...notice, text: values.mask(notice.text), verbatim: notice.text }))
    .filter(({ kind, text }) => kind !== 'remark' || !before.some((earlier) => earlier.text === text));
}

/** What the page says after the last action. Its new messages are kept, since a toast does not wait to be read. */
export async function listen(context: RouteContext): Promise<Said[]> {
  const now = await noticesOn(context, context.noticesBefore);
  const known = [...context.noticesBefore, ...context.messagesSince];
  const fresh = now.filter(
    ({ kind, text }) => (kind === 'message' || kind === 'error') && !known.some((earlier) => earlier.text === text),
  );
  context.messagesSince = [...context.messagesSince, ...fresh];
  return now;
}

export const rowsOn = async ({ page }: RouteContext): Promise<Row[]> =>
  (await callPage(page.mainFrame(), 'rows', null)) ?? [];

/** The errors that have come up in rows since the last action. */
export const rowErrorsOn = async (context: RouteContext): Promise<Said[]> =>
  newRowErrors(context.rowsBefore, await rowsOn(context)).map((notice) => ({
    ...notice,
    text: context.values.mask(notice.text),
    verbatim: notice.text,
  }));

const gists = (texts: readonly string[]): string[] => [...new Set(texts.map(gistOf).filter(Boolean))];

/** Adds what the rows say now to what is usual after a write. */
export async function withUsualRows(context: RouteContext, usual: UsualNotices): Promise<UsualNotices> {
  const now = gists((await rowErrorsOn(context)).map(({ text }) => text));
  return { ...usual, inRows: { texts: [...new Set([...(usual.inRows?.texts ?? []), ...now])] } };
}

/** `passing` are the texts that the action showed, some of which may have gone again. */
export function usualNotices(now: readonly Notice[], passing: readonly string[], isWrite: boolean): UsualNotices {
  const ofKind = (isRemark: boolean): string[] =>
    now.flatMap(({ kind, text }) => ((kind === 'remark') === isRemark ? text : []));
  return {
    texts: gists([...ofKind(false), ...(isWrite ? passing : [])]),
    remarks: isWrite ? { texts: gists(ofKind(true)) } : undefined,
  };
}

/** The first routes kept only the notices that were worded as errors, so no other can be called unusual for them. */
function alarmsFor({ notices, complaints = [] }: Landing, now: readonly Said[], occasion: Occasion): Said[] {
  const isNew = ({ text }: Notice): boolean => !complaints.some((known) => digested(known) === digested(text));
  return notices
    ? alarmsAmong(now, notices, occasion)
    : now.filter(
        (notice) => notice.kind === 'refusal' || (notice.kind === 'error' && complains(notice.text) && isNew(notice)),
      );
}

export function haltForNotices(
  landing: Landing,
  now: readonly Said[],
  inRows: readonly Said[],
  occasion: Occasion,
): { readonly status: 'refused' | 'stopped'; readonly reason: string } | undefined {
  const alarms = [
    ...alarmsFor(landing, now, occasion),
    ...(landing.notices ? unusualInRows(inRows, landing.notices) : []),
  ];
  const quoted = [...new Set(alarms.map(({ verbatim }) => `"${verbatim}"`))].slice(0, MOST_QUOTED);
  if (quoted.length === 0) return undefined;
  return {
    status: alarms[0]?.kind === 'refusal' ? 'refused' : 'stopped',
    reason: `the page says ${quoted.join(', ')}`,
  };
}

/** The page's word that it has nothing to show, if it did not say the same while the route was learnt. */
export async function newlyEmpty(context: RouteContext, landing: Landing | undefined): Promise<string | undefined> {
  const unusual = landing?.notices && unusualAmong(await noticesOn(context), landing.notices);
  return unusual?.find(({ kind }) => kind === 'empty')?.verbatim;
}
