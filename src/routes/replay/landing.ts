import { setTimeout as sleep } from 'node:timers/promises';
import { isTemplate, type ResolvedAction } from '../../model/resolved-step.js';
import { ANY } from '../../secrets/placeholders.js';
import { isBackground } from '../../match/writes.js';
import { type Effect, printRequest, type PageChange } from '../../model/effect.js';
import { awaitProof } from '../../steps/engine.js';
import { callPage } from '../../browser/page-call.js';
import type { Dispatch, Spot } from '../browser/dispatch.js';
import type { RouteContext } from '../browser/route-context.js';
import type { Landing } from '../route.js';
import { type Halt, haltForMissing, haltForStatus, stopped } from '../browser/obstacles.js';
import { haltForNotices, listen, rowErrorsOn } from '../browser/notices.js';
import { revealed } from '../../match/reveal.js';
import { lettersAndDigits, withoutDigests } from '../../model/plain-text.js';

const POLL_MS = 50;

/** An action that was made, with what it did when it was learnt. */
export interface Landed {
  readonly landing: Landing;
  readonly expected: Effect;
  readonly done: Dispatch;
  /** It changes data, as a sign-in does not. */
  readonly isWrite: boolean;
}

/** By these a site says that it has looked at the input, and done nothing. */
const REFUSING = new Set([400, 409, 422]);

/** Waits until an action has done what it did when it was learnt, and says what is missing if it has not. */
export async function checkLanding(
  context: RouteContext,
  call: ResolvedAction,
  spot: Spot | undefined,
  landed: Landed,
): Promise<Halt | undefined> {
  const early = await unusualNotice(context, { ...landed, isWrite: false });
  const failure = haltForStatus(context) ?? failedRequest(context, landed.landing, landed.done);
  if (early?.status === 'refused' && !failure) return early;
  const halt = await awaitEffect(context, call, spot, landed);
  const said = (await unusualNotice(context, landed)) ?? early;
  if (!halt || !said) return halt ?? said;
  // The page's own words say more than the effect that is missing.
  return { status: halt.status === 'stopped' ? said.status : halt.status, reason: `${said.reason}; ${halt.reason}` };
}

async function awaitEffect(
  context: RouteContext,
  call: ResolvedAction,
  spot: Spot | undefined,
  { landing, expected, done }: Landed,
): Promise<Halt | undefined> {
  const { timeout } = context.settings;
  const deadline = performance.now() + timeout;
  const failed = failedRequest(context, landing, done);
  const refused = failed?.status === 'refused' ? failed : (haltForStatus(context) ?? failed);
  if (refused) return refused;
  if (call.method !== 'goto' && call.method !== 'reload') {
    const remembered = { ...expected, downloads: undefined };
    const proof = await awaitProof(done.window, remembered, context.readOptions, {
      tolerance: { background: context.requests.background },
      patience: timeout,
    });
    if (proof.state !== 'proven') return failedRequest(context, landing, done) ?? stopped(withoutDigests(proof.detail));
  }
  for (let lack = lackIn(context, landing, done); lack; lack = lackIn(context, landing, done)) {
    if (performance.now() > deadline)
      return failedRequest(context, landing, done) ?? stopped(`it used to have ${lack}; this time it did not`);
    await sleep(POLL_MS);
    await done.window.look();
  }
  return cutShort(context, call, spot);
}

/** A page whose data did not come may go on showing the last data that did. */
export function failedRequest(
  context: RouteContext,
  { effect }: Landing,
  { window, exchanges }: Dispatch,
): Halt | undefined {
  const { requests } = context;
  const { writes = [], failedReads = [] } = window.effect();
  const known = new Set([...requests.background, ...(effect.failedReads ?? []).map(printRequest)]);
  const failed = [...writes, ...failedReads].find((request) => request.error && !isBackground(request, known));
  if (!failed) return undefined;
  const reason = `${printRequest(failed)} ${failed.error === 'failed' ? 'failed' : `answered ${failed.error}`}`;
  if (failed.error !== '4xx') return { status: 'outage', reason };
  const { request, status = 0 } =
    exchanges().find((each) => each.error && requests.nameOf(each.request) === printRequest(failed)) ?? {};
  if (writes.includes(failed) && REFUSING.has(status)) return { status: 'refused', reason };
  return haltForMissing(context, request?.url() ?? '', status) ?? stopped(reason);
}

export async function unusualNotice(
  context: RouteContext,
  { landing, done, isWrite }: Landed,
): Promise<Halt | undefined> {
  const hasMoved = context.values.pathOf(done.from) !== context.values.pathOf(context.page.url());
  const [said, inRows] = await Promise.all([listen(context), isWrite ? rowErrorsOn(context) : []]);
  return haltForNotices(landing, isWrite ? [...said, ...context.messagesSince] : said, inRows, { isWrite, hasMoved });
}

function lackIn(
  { values }: RouteContext,
  { effect, reads = [], carries = [], changesPage }: Landing,
  done: Dispatch,
): string | undefined {
  const observed = done.window.effect();
  if (reads.length > 0 && !reads.some((read) => done.reads().includes(read))) return `fetched ${reads[0]}`;
  const dropped = carries.find((name) => !done.carried().includes(name));
  if (dropped) return `sent the value of "${dropped}"`;
  if (changesPage && !isChange(observed.change)) return 'changed the page';
  // A file is numbered and dated anew each time.
  const kindOf = (name: string): string =>
    values
      .fill(name)
      .replaceAll(ANY, '')
      .replace(/[\d_\s-]+/g, '')
      .toLowerCase();
  const lost = revealed(effect.downloads, observed.downloads)?.find(
    (name) => !observed.downloads?.some((other) => kindOf(other) === kindOf(name)),
  );
  return lost && `downloaded ${withoutDigests(lost)}`;
}

/** A clock that ticks is no change. */
const isChange = ({ shown = [], hidden = [], reordered, states = [], field }: PageChange = {}): boolean =>
  [...shown, ...hidden].some((text) => !(text.includes(ANY) && shown.includes(text) && hidden.includes(text))) ||
  !!reordered ||
  !!field ||
  states.length > 0;

async function cutShort(
  { surroundings }: RouteContext,
  { method, args: [value] }: ResolvedAction,
  spot: Spot | undefined,
): Promise<Halt | undefined> {
  if (method !== 'fill' || !spot || value === undefined || !isTemplate(value)) return undefined;
  const field = await callPage(spot.frame, 'read', spot.ref);
  if (!field || field.isPassword) return undefined;

  const isShorter = lettersAndDigits(field.text).length < lettersAndDigits(surroundings.fillIn(value.template)).length;
  return isShorter ? stopped('the field did not take the whole value') : undefined;
}
