import { setTimeout as sleep } from 'node:timers/promises';
import { isTemplate, type ResolvedAction } from '../../english/resolved-step.js';
import { ANY } from '../../secrets/placeholders.js';
import { isBackground, withoutBodies } from '../../match/writes.js';
import { type Effect, printRequest, type PageChange } from '../../model/effect.js';
import { awaitProof } from '../../steps/prove/await-proof.js';
import { callPage } from '../../browser/page-call.js';
import { bare, type Dispatch, type Spot } from '../browser/dispatch.js';
import type { Stage } from '../browser/stage.js';
import type { Landing } from '../route.js';
import { complaintsOn, type Halt, haltForStatus } from '../browser/obstacles.js';
import { revealed } from '../../match/reveal.js';
import { withoutDigests } from '../../model/plain-text.js';

const POLL_MS = 50;

const stopped = (reason: string): Halt => ({ status: 'stopped', reason });

/** Other parameters make other bodies. */
export const expectedEffect = ({ values }: Stage, { effect }: Landing): Effect =>
  values.parameters.size > 0 ? withoutBodies(effect) : effect;

/** Waits until an action has done what it did when it was learnt, and says what is missing if it has not. */
export async function checkLanding(
  stage: Stage,
  call: ResolvedAction,
  spot: Spot | undefined,
  landing: Landing,
  done: Dispatch,
): Promise<Halt | undefined> {
  const { timeout } = stage.settings;
  const deadline = performance.now() + timeout;
  const refused = haltForStatus(stage) ?? failedRequest(stage, landing, done);
  if (refused) return refused;
  if (call.method !== 'goto' && call.method !== 'reload') {
    const remembered = { ...expectedEffect(stage, landing), downloads: undefined };
    const proof = await awaitProof(done.window, remembered, stage.readOptions, {
      tolerance: { background: stage.background },
      patience: timeout,
    });
    if (proof.state !== 'proven') return failedRequest(stage, landing, done) ?? stopped(withoutDigests(proof.detail));
  }
  for (let lack = lackIn(stage, landing, done); lack; lack = lackIn(stage, landing, done)) {
    if (performance.now() > deadline)
      return failedRequest(stage, landing, done) ?? stopped(`it used to have ${lack}; this time it did not`);
    await sleep(POLL_MS);
    await done.window.look();
  }
  return (await cutShort(stage, call, spot)) ?? newComplaint(stage, landing);
}

/** A page whose data did not come may go on showing the last data that did. */
export function failedRequest({ background }: Stage, { effect }: Landing, { window }: Dispatch): Halt | undefined {
  const { writes = [], failedReads = [] } = window.effect();
  const known = new Set([...background, ...(effect.failedReads ?? []).map(printRequest)]);
  const failed = [...writes, ...failedReads].find((request) => request.error && !isBackground(request, known));
  if (!failed) return undefined;
  const reason = `${printRequest(failed)} ${failed.error === 'failed' ? 'failed' : `answered ${failed.error}`}`;
  return { status: failed.error === '4xx' ? 'stopped' : 'outage', reason };
}

export async function newComplaint(stage: Stage, { complaints = [] }: Landing): Promise<Halt | undefined> {
  const now = await complaintsOn(stage);
  const known = revealed(complaints, now);
  const complaint = now.find((text) => !known.includes(text));
  return complaint === undefined ? undefined : stopped(`the page says "${complaint}"`);
}

function lackIn(
  { values }: Stage,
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
  { surroundings }: Stage,
  { method, args: [value] }: ResolvedAction,
  spot: Spot | undefined,
): Promise<Halt | undefined> {
  if (method !== 'fill' || !spot || value === undefined || !isTemplate(value)) return undefined;
  const field = await callPage(spot.frame, 'read', spot.ref);
  if (!field || field.isPassword) return undefined;

  const isShorter = bare(field.text).length < bare(surroundings.fillIn(value.template)).length;
  return isShorter ? stopped('the field did not take the whole value') : undefined;
}
