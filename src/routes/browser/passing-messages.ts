// A toast may be gone before the page has settled, and long before an agent asks for it.
import { setTimeout as sleep } from 'node:timers/promises';
import { gistOf } from '../../match/notices.js';
import { digested } from '../../secrets/digest.js';
import { wordPattern } from '../../secrets/masker.js';
import type { Output } from '../route.js';
import { listen } from './notices.js';
import type { RouteContext, Said } from './route-context.js';

const POLL_MS = 150;

/** Waits for the page to settle, and listens to it once `hasWritten`. What it says while a request is out is only progress. */
export async function settleListening(context: RouteContext, hasWritten: () => boolean): Promise<void> {
  const settled = context.settle().then(() => true);
  while (!(await Promise.race([settled, sleep(POLL_MS, false)])))
    if (hasWritten() && context.requests.awaited.length === 0) await listen(context);
}

/** The message that the last action brought up in this element, if it goes by itself. */
export async function passedMessage(context: RouteContext, ref: number | undefined): Promise<Said | undefined> {
  const message = context.messagesSince.findLast((each) => each.ref === ref);
  if (!message) return undefined;
  await context.settleFully();
  return (await listen(context)).some((each) => each.ref === ref) ? undefined : message;
}

const parametersIn = ({ values }: RouteContext, { verbatim }: Said): string[] =>
  [...values.parameters].flatMap(([name, value]) =>
    !values.faint.has(name) && wordPattern(value).test(verbatim) ? name : [],
  );

export const passingOutput = (context: RouteContext, name: string, message: Said): Output => ({
  name,
  isMessage: true,
  passing: gistOf(message.text),
  writtenBy: context.lastAction,
  shows: parametersIn(context, message),
  addressHolds: [],
  choices: {},
});

/** The only message of the last action that is worded as the learnt one, and names the same parameters. */
export async function awaitMessage(context: RouteContext, { passing = '', shows }: Output): Promise<Said | undefined> {
  const deadline = performance.now() + context.settings.timeout;
  for (;;) {
    await listen(context);
    const [only, other] = context.messagesSince.filter(
      (each) =>
        digested(gistOf(each.text)) === digested(passing) &&
        shows.every((name) => parametersIn(context, each).includes(name)),
    );
    if (only || context.isGone || performance.now() > deadline) return other ? undefined : only;
    await sleep(POLL_MS);
  }
}
