import { type Argument, isPattern, optionsOf } from '../model/chain.js';
import type { Trial } from '../model/trial.js';
import type { TestResult } from '../runner/test-results.js';
import { failedTrialOf, observedOf, refusalOf, unprovenHealOf } from './run-facts.js';

/** A check failed on a subject that is there. Both values are as Playwright prints them, and absent for lists and objects. */
export interface WrongValue {
  readonly expected?: string | undefined;
  readonly received?: string | undefined;
}

const NOT_FOUND = /element\(s\) not found|strict mode violation/;
const COMPARES = /^(?:Expected[^:\n]*:|Received[^:\n]*:|- Expected)/m;
/** What these expect is markup or looks, which a redesign changes as it does a locator. */
const EXPECTS_MARKUP = /^(?:toHave(?:Class|CSS|Id|Screenshot)|toContainClass|toMatch\w*Snapshot)$/;
/** What a locator gives that finds nothing. */
const NOTHING = /^(?:0|false|null|undefined|\[\])$/;

/** The count that failed is right for what a user is shown. */
export function countsHiddenCopies(run: TestResult): boolean {
  const { shownCount, error = '' } = observedOf(run) ?? {};
  return shownCount !== undefined && /^Expected: *(\d+)$/m.exec(error)?.[1] === String(shownCount);
}

export function wrongValueIn(run: TestResult): WrongValue | undefined {
  const { stuck, steps = [], error = run.error?.split('\n')[0] ?? '' } = observedOf(run) ?? {};
  const [expected, received] = ['Expected', 'Received'].map(
    (label) => new RegExp(`^${label}[^:\\n]*: *(.+)`, 'm').exec(error)?.[1],
  );
  const trial = failedTrialOf(run);
  if (trial?.actual !== undefined && trial.kind === 'presence') return replacedText(trial, trial.actual);
  const isRefound = trial ? trial.outcome === 'check-failed' : unprovenHealOf(run) !== undefined;
  if (!isRefound && (trial || refusalOf(run))) return undefined;
  if (countsHiddenCopies(run)) return undefined;
  if (stuck?.kind === 'action' || NOT_FOUND.test(error) || !COMPARES.test(error)) return undefined;
  const matcher = /^(?:Error: )?expect\(.*?\)\.(\w+)/m.exec(error)?.[1] ?? '';
  if (EXPECTS_MARKUP.test(matcher) || /^Error: expect.*toHaveAttribute[^]*attribute "class"/.test(error))
    return undefined;
  const last = stuck ?? steps.at(-1);
  const mayHaveMissed = stuck ? stuck.action === 'toHaveCount' : last !== undefined && last.kind !== 'action';
  const foundNothing = (mayHaveMissed && NOTHING.test(received ?? '')) || (last && /^\+ Array \[\]/m.test(error));
  return foundNothing && !isRefound ? undefined : { expected, received };
}

/** A presence check says in its locator what it expects. */
function replacedText({ locator }: Trial, actual: string): WrongValue {
  const written = locator.flatMap((link): Argument[] => {
    const { name, hasText } = optionsOf(link);
    return link.method === 'getByText' ? link.args.slice(0, 1) : [name ?? hasText].filter((text) => text !== undefined);
  });
  const text = written.at(-1);
  return { expected: isPattern(text) ? `/${text.regex}/` : JSON.stringify(text), received: JSON.stringify(actual) };
}

/** The text or number that Playwright printed. Undefined for a pattern, a state, or what runs over several lines. */
export function valueOf(printed: string | undefined): string | number | undefined {
  if (printed && /^-?\d+(?:\.\d+)?$/.test(printed)) return Number(printed);
  return /^"((?:[^"\\]|\\["\\])*)"$/.exec(printed ?? '')?.[1]?.replace(/\\(.)/g, '$1');
}
