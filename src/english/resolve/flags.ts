// "Ada is active", where Active is a column that says yes or no.
import { under, type ViewElement } from '../../model/view.js';
import { columnOf, shownIn } from '../ground/cells.js';
import { FIT, fitText, wording } from '../ground/fit.js';
import type { Waypoint } from '../ground/scopes.js';
import { type CheckOf, UnclearStep } from '../read/intent.js';
import { quote } from '../read/quotes.js';
import { assert } from './assert.js';
import { short } from './explain.js';
import { locate, withVisible } from './locate.js';
import { matches } from './patterns.js';
import type { StepContext } from './step-context.js';

const YES = { regex: '^\\s*(?:yes|true|on|[✓✔✅])\\s*$', flags: 'i' };
const NO = { regex: '^\\s*(?:no|false|off|[✗✘✖❌])\\s*$', flags: 'i' };

/** False if the row has no column of that name, or one that holds the word itself. */
export async function checkFlag(
  context: StepContext,
  row: ViewElement,
  path: readonly Waypoint[],
  { value, negated }: Pick<CheckOf<'text'>, 'value' | 'negated'>,
): Promise<boolean> {
  const isWord = (text = ''): boolean => fitText(wording(quote(value.text)), text) >= FIT.decorated;
  const cell = row.children.find((each) => isWord(columnOf(each)));
  const hasWord = (each: ViewElement): boolean => each.children.some((other) => other.column && isWord(other.text));
  if (!cell || row.parent?.children.some(hasWord)) return false;
  const box = under(cell).find(({ accepts }) => accepts === 'tick');
  const shown = shownIn(cell);
  if (box) await assert(context, 'toBeChecked', await locate(context.page, { element: box, path }), [], negated);
  else if (matches(YES, cell.text) || matches(NO, cell.text)) {
    const locator = withVisible(await locate(context.page, { element: cell, path }, true));
    await assert(context, 'toHaveText', locator, [negated ? NO : YES]);
  } else
    throw new UnclearStep(
      `${quote(value.text)} is a column, and its cell has no text that says yes or no. Give the value, as in: the ${quote(value.text)} of Ada is ${quote(short(shown) || 'Yes')}.`,
    );
  return true;
}
