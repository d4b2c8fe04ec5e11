import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { answeringDialogs } from '../../browser/dialogs.js';
import { sameText } from '../../match/names.js';
import { revealed } from '../../match/reveal.js';
import { plainText } from '../../model/plain-text.js';
import { digested } from '../../secrets/digest.js';
import { maskValues } from '../../secrets/masker.js';
import { ANY, LiveValues } from '../../secrets/placeholders.js';
import { itemAround, titleOf } from '../ground/items.js';
import type { Scope } from '../ground/scopes.js';
import { widgetAround } from '../../model/view.js';
import { UnclearStep } from '../read/intent.js';
import type { Step } from '../read/read-steps.js';
import type { ResolvedAction } from '../../model/resolved-step.js';

const POLL_MS = 20;

const ANSWER =
  /^(?:(accept|confirm|ok)|dismiss|cancel|reject|close)(?: it| (?:the|that) (?:\w+ )?(?:dialog|alert|confirm(?:ation)?|prompt|pop-?up|deletion)(?: \w+)?)?$/i;

/** How a step such as "accept the confirmation" would answer a dialog of the browser's own. */
export function answerIn(step: Step | undefined): ResolvedAction['dialog'] {
  const [intent] = step?.intents ?? [];
  const words =
    intent?.kind === 'perform'
      ? intent.target
      : intent?.kind === 'click'
        ? /^"?(ok|cancel)"?(?: (?:in|on) the .*)?$/i.exec(intent.target)?.[1]
        : undefined;
  const match = words === undefined ? null : ANSWER.exec(words);
  return match ? (match[1] ? 'accept' : 'dismiss') : undefined;
}

/** What the rows and cards on show say of their records, without the controls that they all have. */
export const recordTextsIn = ({ elements }: Scope): string[] =>
  elements.flatMap((element) => {
    const item = element.hasOwnText && itemAround(element);
    if (!item || (widgetAround(element) && titleOf(item) !== element)) return [];
    const own = element.children.reduce(
      (rest, { text }) => (text ? rest.replace(text, '\n') : rest),
      element.text ?? '',
    );
    return own.split('\n');
  });

/** The question without dates, ids and the `varying` texts, which differ from run to run. */
export function lastingPartOf(question: string, varying: readonly string[]): string {
  const values = varying.map((value) => ({ value, placeholder: ANY }));
  return new LiveValues(() => false).mask(maskValues(question, values, 'words').replace(/#\d+/g, ANY));
}

export class OtherQuestion extends UnclearStep {
  constructor(
    readonly question: string,
    readonly digest: string,
  ) {
    super(`the page asked another question, "${question}", and got no for an answer.`);
  }
}

const isSameQuestion = (digest: string, question: string): boolean =>
  digest === digested(question) || sameText(revealed(digest, question), question);

/** Runs `act` and gives its dialog the call's answer. Returns the digest of the question, if one was asked. */
export async function answerDialog(
  page: Page,
  { dialog: answer, question: remembered }: ResolvedAction,
  { lastingPart, timeout }: { readonly lastingPart: (question: string) => string; readonly timeout: number },
  act: () => Promise<void>,
): Promise<string | undefined> {
  const isFor =
    remembered === undefined ? undefined : (question: string) => isSameQuestion(remembered, lastingPart(question));
  const asked = await answeringDialogs(page, { answer, isFor }, async (soFar) => {
    await act();
    const until = performance.now() + timeout;
    while (isFor && soFar.length === 0 && performance.now() < until) await sleep(POLL_MS);
  });
  if (isFor && asked.length === 0) throw new UnclearStep('the browser used to ask a question here, and now does not.');
  const other = asked.some(({ wasAccepted }) => wasAccepted) ? undefined : asked.find(({ isAlert }) => !isAlert);
  if (other && isFor && answer === 'accept')
    throw new OtherQuestion(plainText(other.question), digested(lastingPart(other.question)));
  return asked[0] && digested(lastingPart(asked[0].question));
}
