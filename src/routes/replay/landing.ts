import { setTimeout as sleep } from 'node:timers/promises';
import { isTemplate, type ResolvedAction } from '../../model/resolved-step.js';
import { ANY } from '../../secrets/placeholders.js';
import { isBackground, withoutBodies } from '../../match/writes.js';
import { type Effect, printRequest, type PageChange } from '../../model/effect.js';
import { awaitProof } from '../../steps/engine.js';
import { callPage } from '../../browser/page-call.js';
import type { Dispatch, Spot } from '../browser/dispatch.js';
import type { RouteContext } from '../browser/route-context.js';
import type { Landing } from '../route.js';
import { complaintsOn, type Halt, haltForStatus, stopped } from '../browser/obstacles.js';
import { revealed } from '../../match/reveal.js';
import { lettersAndDigits, withoutDigests } from '../../model/plain-text.js';

const POLL_MS = 50;

/** Other parameters make other bodies. */
export const expectedEffect = ({ values }: RouteContext, { effect }: Landing): Effect =>
  values.parameters.size > 0 ? withoutBodies(effect) : effect;

/** Waits until an action has done what it did when it was learnt, and says what is missing if it has not. */
export async function checkLanding(
  context: RouteContext,
  call: ResolvedAction,
  spot: Spot | undefined,
  landing: Landing,
  done: Dispatch,
): Promise<Halt | undefined> {
  const { timeout } = context.settings;
  const deadline = performance.now() + timeout;
  const refused = haltForStatus(context) ?? failedRequest(context, landing, done);
  if (refused) return refused;
  if (call.method !== 'goto' && call.method !== 'reload') {
    const remembered = { ...expectedEffect(context, landing), downloads: undefined };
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
  return (await cutShort(context, call, spot)) ?? newComplaint(context, landing);
}

/** A page whose data did not come may go on showing the last data that did. */
export function failedRequest({ requests }: RouteContext, { effect }: Landing, { window }: Dispatch): Halt | undefined {
  const { writes = [], failedReads = [] } = window.effect();
  const known = new Set([...requests.background, ...(effect.failedReads ?? []).map(printRequest)]);
  const failed = [...writes, ...failedReads].find((request) => request.error && !isBackground(request, known));
  if (!failed) return undefined;
  const reason = `${printRequest(failed)} ${failed.error === 'failed' ? 'failed' : `answered ${failed.error}`}`;
  return { status: failed.error === '4xx' ? 'stopped' : 'outage', reason };
}

export async function newComplaint(context: RouteContext, { complaints = [] }: Landing): Promise<Halt | undefined> {
  const now = await complaintsOn(context);
  const known = revealed(complaints, now);
  const complaint = now.find((text) => !known.includes(text));
  return complaint === undefined ? undefined : stopped(`the page says "${complaint}"`);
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
