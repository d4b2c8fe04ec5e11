import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isTemplate, type ResolvedAction, type ResolvedCheck } from '../../model/resolved-step.js';
import { sameText } from '../../match/names.js';
import { assertOn, type Dispatch, dispatch, type Spot } from '../browser/dispatch.js';
import { briefly } from '../browser/failure.js';
import { notePickedRow } from '../browser/picked-row.js';
import type { RouteContext } from '../browser/route-context.js';
import { saveDownload } from '../downloads.js';
import { type Answer, type Observation, observe, whyMissing } from '../browser/outputs.js';
import type { Output, Route, RouteStep } from '../route.js';
import { expectedEffect } from './expected-effect.js';
import { checkLanding, type Landed } from './landing.js';
import { type Halt, outage, signsIn, stopped } from '../browser/obstacles.js';
import { revealed } from '../../match/reveal.js';

const POLL_MS = 100;
const PUSH_MS = 1_500;
const WEB_PAGE = /^\s*<(?:!doctype html|html)/i;

export interface Acted {
  readonly halt?: Halt | undefined;
  /** Absent where the action failed. */
  readonly landed?: Landed | undefined;
  readonly answer?: Answer | undefined;
}

export async function replayAction(
  context: RouteContext,
  route: Route,
  index: number,
  step: RouteStep,
  stored: ResolvedAction,
  spot: Spot | undefined,
): Promise<Acted> {
  const { values, settings } = context;
  const { landing = { effect: {} } } = step;
  const call: ResolvedAction =
    stored.method === 'goto'
      ? { ...stored, args: [values.fillAddress(stored.args[0] as string)] }
      : {
          ...stored,
          locator: stored.locator && values.fillIn(stored.locator),
          args: stored.method === 'dragTo' ? values.fillIn(stored.args) : stored.args,
        };
  if (call.method === 'goto') values.noteAddress(call.args[0] as string);
  if (call.method === 'goto') settings.origins.check(call.args[0] as string);
  const mayAccept = (question: string): boolean =>
    sameText(values.fill(values.mask(question)), values.fill(revealed(landing.question ?? '', question)));
  const isWrite = !!landing.effect.writes?.length && !signsIn(route, index);
  if (spot && step.target) await notePickedRow(context, step.target, spot);
  let done: Dispatch;
  try {
    done = await dispatch(context, index, call, spot, { mayAccept, onlyReads: !isWrite });
  } catch (error) {
    if (call.method === 'selectOption' && /did not find some options/.test(String(error)) && call.args.some(isTemplate))
      return { halt: { status: 'not-found', reason: 'the list has no such option' } };
    return { halt: (call.method === 'goto' && !settings.origins.blocked ? outage : stopped)(briefly(error)) };
  }
  const landed = { landing, expected: expectedEffect(context, step), done, isWrite };
  if (call.dialog === 'accept' && done.question !== undefined && !mayAccept(done.question))
    return { landed, halt: stopped(`the page asked another question, "${done.question}", and got no for an answer`) };
  const halt = await checkLanding(context, call, spot, landed);
  const [download] = halt ? [] : done.downloads();
  // Whatever a late effect brings is still on its way.
  if (!halt && context.requests.awaited.length > 0) await context.settle();
  if (!download || !step.download) return { landed, halt };
  const failure = await download.failure();
  if (failure) return { landed, halt: outage(`the download broke off (${failure})`) };
  const answer = await saveDownload(settings.root, route.name, download);
  const isWrong =
    answer.bytes === 0 ||
    (answer.bytes < 1e6 && !/\.x?html?$/i.test(answer.file) && WEB_PAGE.test(readFileSync(answer.file, 'latin1')));
  return isWrong ? { landed, halt: stopped('the download is empty, or is a web page') } : { landed, answer };
}

export async function replayCheck(
  context: RouteContext,
  { kind, matcher, ...rest }: ResolvedCheck,
  spot: Spot | undefined,
): Promise<Halt | undefined> {
  try {
    await assertOn(context, { ...context.values.fillIn(rest), kind, matcher }, spot);
    return undefined;
  } catch (error) {
    return stopped(briefly(error));
  }
}

/** Waits for the answer to be there and to stand still, as a figure that counts up does not. Undefined if its element goes. */
export async function awaitAnswer(
  context: RouteContext,
  learnt: Output,
  spot: Spot,
): Promise<Observation | Halt | undefined> {
  const deadline = performance.now() + context.settings.timeout;
  let before: string | undefined;
  for (;;) {
    const seen = await observe(context, spot, learnt);
    if (!seen) return undefined;
    const [awaited] = context.requests.awaited;
    const now = JSON.stringify(seen.reading);
    const isLate = performance.now() > deadline && before !== undefined;
    // What still changes when the time is up is a live value, and as good as any.
    const reason =
      whyMissing(context, learnt, seen.output) ??
      (now === before || (isLate && context.network.hasPush) ? undefined : 'it keeps changing');
    if (!reason && !awaited) return seen;
    if (isLate) return awaited ? outage(`${awaited} got no answer`) : stopped(reason ?? '');
    before = now;
    await sleep(context.network.hasPush ? PUSH_MS : POLL_MS);
  }
}
