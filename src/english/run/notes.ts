import { escapePattern } from '../../model/escape-pattern.js';
import { isCheck, UnclearStep } from '../read/intent.js';
import { mask, quote } from '../read/quotes.js';
import { readSteps, type Step } from '../read/read-steps.js';
import { REMEMBERED, variablesIn } from '../read/values.js';
import type { StepContext } from '../resolve/step-context.js';

/** The step with each value that an earlier one noted, such as "the remembered total", written out. */
export function withNotes(step: Step, notes: StepContext['notes']): Step {
  if (step.intents.some(({ kind }) => kind === 'note')) return step;
  const values = new Map(
    [...notes].flatMap(([name, { text }]) => [[name.toLowerCase(), text] as const, ['value', text] as const]),
  );
  const names =
    [...values.keys()]
      .sort((a, b) => b.length - a.length)
      .map(escapePattern)
      .join('|') || '(?!)';
  const reference = new RegExp(
    `${REMEMBERED.source}(${names})\\b|\\{\\{\\s*(${names})\\s*\\}\\}|\\$\\{?(${names})\\b\\}?`,
    'gi',
  );
  const masked = mask(step.text);
  const text = step.text.replace(
    reference,
    (found: string, inWords?: string, braced?: string, variable?: string, at = 0) => {
      const value = values.get((inWords ?? braced ?? variable ?? '').toLowerCase()) ?? '';
      const isInQuotes = masked[at as number] !== found[0];
      if (inWords && isInQuotes) return found;
      // A page must not get to name a variable, or to end the quotation.
      if (variablesIn(value).length > 0 || value.endsWith('\\') || (isInQuotes && /["“”'‘’`]/.test(value)))
        throw new UnclearStep('the remembered value has signs that would be read as part of the step.');
      return isInQuotes ? value : quote(value);
    },
  );
  if (REMEMBERED.test(mask(text)))
    throw new UnclearStep(
      `no earlier step remembered that.${notes.size > 0 ? ` These are known: ${[...notes.keys()].join(', ')}.` : ' Add one, such as: remember the total.'}`,
    );
  if (text === step.text) return step;
  const [read, ...others] = readSteps([
    { text, line: step.line, expected: step.isMeantAsCheck ?? step.intents.some(isCheck) },
  ]);
  if (!read || others.length > 0) throw new UnclearStep('it cannot be read with the remembered value in it.');
  return { ...read, text: step.text, within: step.within, condition: step.condition };
}
