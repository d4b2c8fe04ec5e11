import { isOperable } from '../../model/view.js';
import { columnOf } from '../ground/cells.js';
import type { Scope } from '../ground/scopes.js';
import type { Step } from '../read/read-steps.js';
import { isMeantAsCheck } from '../read/translation.js';
import { nameOf } from './explain.js';
import type { Guesser } from './guess.js';

const MAX_NAMES = 60;
const MAX_NAME_LENGTH = 60;

const INSTRUCTIONS = `Rewrite one sentence of a web test as one or more sentences in these forms, with names from the page in quotes.
Actions: click "NAME"; set "FIELD" to "VALUE"; select "OPTION" from "FIELD"; tick "NAME"; each may end with: in the row for "TEXT".
Checks: "TEXT" is shown; "TEXT" is not shown; "LABEL" is "VALUE"; the "COLUMN" of "ROW" is "VALUE"; the table has 3 rows; "NAME" is checked; "LABEL" is more than 5.
Keep its whole meaning. Take every value from the sentence, never from the page. If no form says the same, give no sentences.`;

const EXAMPLES = [
  {
    data: { names: ['Name', 'Stock'], columns: ['Name', 'Stock'], sentence: 'we are down to 4 hinges' },
    answer: { sentences: ['the "Stock" of "hinge" is "4"'] },
  },
  { data: { names: ['Save', 'Name'], columns: [], sentence: 'the layout looks right' }, answer: { sentences: [] } },
];

/** The model sees the page's names and never its values, so it cannot write a check to fit them. */
export async function translateByModel(
  guesser: Guesser,
  step: Step,
  { elements }: Scope,
): Promise<string[] | undefined> {
  // What has not been typed yet is not known to be a secret.
  if (
    !isMeantAsCheck(step) &&
    /pass(?:word|code|phrase)|secret|token|\b(?:key|pin|code)\b|(?:log|sign) ?in/i.test(step.text)
  )
    return undefined;
  const model = await guesser.languageModel();
  if (!model) return undefined;
  const { z } = await import('zod');
  const listed = (texts: readonly (string | undefined)[]): string[] =>
    [...new Set(texts.flatMap((text) => (text ? guesser.hide(text).slice(0, MAX_NAME_LENGTH) : [])))].slice(
      0,
      MAX_NAMES,
    );
  const isName = (element: Scope['elements'][number]): boolean =>
    isOperable(element) || element.level !== undefined || element.tag === 'dt';
  const { sentences } = await model.ask({
    instructions: INSTRUCTIONS,
    data: {
      names: listed(elements.filter(isName).map(nameOf)),
      columns: listed(elements.map(columnOf)),
      sentence: guesser.hide(step.text),
    },
    examples: EXAMPLES,
    schema: z.object({ sentences: z.array(z.string()) }),
  });
  return sentences.length > 0 ? sentences : undefined;
}
