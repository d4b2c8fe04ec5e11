import { type Intent, isCheck, type Phrase } from '../read/intent.js';
import { withoutPurpose } from '../read/purpose.js';
import type { Step } from '../read/read-steps.js';
import { resolveAction } from './actions.js';
import { resolveCheck } from './checks.js';
import type { StepContext } from './step-context.js';

export const resolveIntent = (context: StepContext, intent: Intent): Promise<void> =>
  isCheck(intent) ? resolveCheck(context, intent) : resolveAction(context, intent);

/** An action's element is sought in the sentence's place first, and last without its purpose. A check has to use every word. */
export function contextFor(context: StepContext, { within }: Step, intent: Intent): StepContext {
  if (isCheck(intent)) return context;
  const wordings = (phrase: Phrase): Phrase[] =>
    [phrase, (intent.kind !== 'perform' && withoutPurpose(phrase)) || []]
      .flat()
      .flatMap((each) =>
        within && !phrase.endsWith(within.replace(/^\S+ /, '')) ? [`${each} ${within}`, each] : each,
      );
  return Object.assign(Object.create(context) as StepContext, {
    spellOut: (phrase: Phrase) => wordings(phrase).flatMap((each) => context.spellOut(each)),
  });
}
