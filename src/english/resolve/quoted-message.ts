// Checks such as: an error "Already exists" is shown.
import { link, type Pattern } from '../../model/chain.js';
import { innermost, lineOf, widgetAround, type ViewElement } from '../../model/view.js';
import { columnOf, isColumnHeader } from '../ground/cells.js';
import { isInNotice } from '../ground/collections.js';
import { isTone, type Tone, toneMarkup, TONES } from '../ground/kinds.js';
import { Contradicted, type Extent, type Phrase, type Written } from '../read/intent.js';
import { mask, quote } from '../read/quotes.js';
import { assertShown } from './assert.js';
import { describe } from './explain.js';
import { expectedText, matches } from './patterns.js';
import type { StepContext } from './step-context.js';

/** People call a warning an error and an error a warning, but neither a success. */
const OPPOSITE: Readonly<Record<Tone, Tone>> = { error: 'success', warning: 'success', success: 'error' };

/** How far above its text a message may wear its tone. */
const REACH = ['', ' > *', ' > * > *'];

export const toneIn = (phrase: Phrase): Tone | undefined => mask(phrase).toLowerCase().split(/\W+/).find(isTone);

const markedAs = (tone: Tone): string => TONES[tone].markup.map((word) => `[class*=${word} i]`).join(', ');

/** A form keeps the class of its last outcome, so its class says nothing about each text in it. */
function notOppositeTo(tone: Tone): string {
  const box = `:is(${markedAs(OPPOSITE[tone])}):not(${markedAs(tone)}, body, main, form)`;
  return `:is(${markedAs(tone)}, :not(${REACH.map((path) => box + path).join(', ')}))`;
}

/** A record's value, a column's header or a control only has the words. */
function canBe(tone: Tone, element: ViewElement): boolean {
  if (isInNotice(element) || element.red || toneMarkup(element, tone)) return true;
  const column = columnOf(element);
  if (column) return column.toLowerCase().includes(tone);
  return !lineOf(element).some(isColumnHeader) && !widgetAround(element);
}

/** A message that nothing marks as one is known by its words, unless the page marks them as something else. */
export async function checkQuotedMessage(
  context: StepContext,
  tone: Tone,
  value: Written,
  extent: Extent,
): Promise<void> {
  const patternFor = (element?: ViewElement): Pattern => expectedText(value, extent, { ignoreCase: element?.recased });
  const canBeMessage = (element: ViewElement): boolean => canBe(tone, element);
  const showing = (elements: readonly ViewElement[]): ViewElement[] =>
    innermost(elements.filter((element) => matches(patternFor(element), element.text)));
  const { found, scope } = await context.until(({ elements }) => showing(elements).find(canBeMessage));
  const [other] = showing(scope.elements);
  if (!found && other) throw new Contradicted(`the page shows ${describe(other)}, which is no ${tone} message.`);
  // On another day, these words could be in that other place alone.
  if (!showing(scope.elements).every(canBeMessage)) context.doAfresh('reading');
  context.mention(quote(value.text));
  await assertShown(context, [
    ...(found?.view.frame ?? []),
    link('getByText', patternFor(found)),
    link('and', { chain: [link('locator', notOppositeTo(tone))] }),
  ]);
}
