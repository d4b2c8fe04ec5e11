import { wordsOf } from '../../match/names.js';
import { type Check, type Intent, isCheck } from './intent.js';
import { quotationsIn } from './quotes.js';
import { readSteps, type Step } from './read-steps.js';
import { NUMBER, numberOf, variablesIn } from './values.js';

const MAX_SENTENCES = 4;
const DENIAL =
  /\b(?:not|no|never|none|nothing|nowhere|without|gone|hidden|absent|missing|removed|empty|closed|disappear\w*|vanish\w*|disabled|un[a-z]+ed|differ\w*)\b|n['’]t\b/i;

export const isMeantAsCheck = ({ intents, isMeantAsCheck: isMeant }: Step): boolean => isMeant ?? intents.some(isCheck);

const innerChecks = (check: Check): Check[] => (check.kind === 'each' ? innerChecks(check.check) : [check]);

/** What an intent expects or types, as against the words that find its element. */
function valuesOf(intent: Intent): string[] {
  if (intent.kind === 'each') return valuesOf(intent.check);
  if (intent.kind === 'property')
    return quotationsIn(intent.pair).length > 0
      ? quotationsIn(intent.pair).slice(-1)
      : intent.pair.split(' ').slice(-1);
  if (intent.kind === 'presence') return quotationsIn(intent.target).slice(0, 1);
  if (intent.kind === 'compare') return [intent.to, intent.by].flatMap((each) => each?.match(/\d[\d.,]*/g) ?? []);
  return 'value' in intent ? [intent.value.text] : [];
}

const numbersIn = (text: string): number[] => (text.match(new RegExp(`\\b${NUMBER}\\b`, 'gi')) ?? []).map(numberOf);

/** Why the sentences may not stand for the step, if they may not. They can name its elements anew, but not what it expects. */
export function objectionTo(step: Step, sentences: readonly string[]): string | undefined {
  const steps = readSteps(sentences.map((text) => ({ text, line: step.line })));
  const [all, intents] = [sentences.join(' '), steps.flatMap((each) => each.intents)];
  const unreadable = steps.find(({ problem }) => problem);
  if (unreadable) return `"${unreadable.text}" cannot be read either: ${unreadable.problem}`;
  if (steps.length === 0 || steps.length > MAX_SENTENCES) return `a translation has one to ${MAX_SENTENCES} steps.`;
  if (intents.some((intent) => isCheck(intent) !== isMeantAsCheck(step)))
    return 'a check has to stay a check, and an action an action.';
  if (steps.some(({ condition }) => condition) || all.includes('`'))
    return 'a translation cannot add a condition or a locator.';
  const has = (text: string, value: string): boolean =>
    ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(value).join(' ')} `);
  const added = [...intents.flatMap(valuesOf), ...variablesIn(all)].find((value) => !has(step.text, value));
  if (added !== undefined) return `"${added}" is not in the original, which alone says what is expected or typed.`;
  const lost =
    quotationsIn(step.text).find((value) => !has(all, value)) ??
    numbersIn(step.text).find((value) => !numbersIn(all).includes(value));
  if (lost !== undefined) return `it leaves out "${lost}".`;
  const checks = intents.filter(isCheck).flatMap(innerChecks);
  const isLack = (check: Check): boolean =>
    (check.kind === 'count' ? check.count === 0 : check.kind === 'state' && check.state === 'empty') !== check.negated;
  if (
    checks.some((check) => check.kind === 'count' && check.count > 1) &&
    numbersIn(all).some((value) => !numbersIn(step.text).includes(value))
  )
    return 'its count is not in the original.';
  const denies = DENIAL.test(quotationsIn(step.text).reduce((text, quoted) => text.replace(quoted, ''), step.text));
  return checks.length > 0 && checks.some(isLack) !== denies
    ? 'one of the two denies something, and the other does not.'
    : undefined;
}

/** The step under its own words, asking for what the sentences ask for. */
export function translated(step: Step, sentences: readonly string[]): Step {
  const intents = readSteps(sentences.map((text) => ({ text, line: step.line }))).flatMap((each) => each.intents);
  return { ...step, intents, problem: undefined, translation: sentences.join('. ') };
}
