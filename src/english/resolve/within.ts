import { type Chain, link, type Pattern } from '../../model/chain.js';
import { isField, under, type ViewElement } from '../../model/view.js';
import { NOTHING } from '../ground/collections.js';
import { assert, assertNone, assertShown } from './assert.js';
import { locate, withVisible } from './locate.js';
import { matches, withChosen } from './patterns.js';
import type { StepContext } from './step-context.js';

/** A list may fill its only row with "No results for drill". */
export const NOT_A_NOTICE = link('filter', {
  hasNotText: { regex: NOTHING.source.replaceAll('\\p{L}', '[a-z]'), flags: 'i' },
});

export const holdsValues = (box: ViewElement): boolean =>
  under(box).some((part) => part !== box && (part.options ?? (isField(part) && part.value)));

const fieldShowing = (box: ViewElement, text: Pattern): ViewElement | undefined =>
  under(box).find((part) => isField(part) && !!part.value && matches(text, part.value));

export const showsWithin = (box: ViewElement, text: Pattern): boolean =>
  under(box).some((part) => matches(text, part.text) && (part.hasOwnText || part.level)) ||
  fieldShowing(box, text) !== undefined;

/** Asserts on what a box shows: its texts and the values of its fields, but no option that is not chosen. */
export async function assertWithin(
  context: StepContext,
  box: ViewElement,
  base: Chain,
  { text, said, negated }: { text: Pattern; said: string; negated: boolean },
): Promise<void> {
  const field = fieldShowing(box, text);
  const inInput = async (input: ViewElement): Promise<void> =>
    assert(
      context,
      'toHaveValue',
      await locate(context.page, { element: input, path: [{ element: box }] }),
      [text],
      negated,
    );
  const isInput = field && /^(?:input|textarea)$/.test(field.tag);
  if (!negated && !under(box).some((part) => matches(text, part.text)) && field) {
    // An input's locator does not repeat how its box was found.
    if (isInput) context.doAfresh('reading');
    return isInput ? inInput(field) : assertShown(context, [...base, ...withChosen(text)]);
  }
  if (!negated)
    return assertShown(context, [...base, link('getByText', text), ...(NOTHING.test(said) ? [] : [NOT_A_NOTICE])]);
  await assertShown(context, base);
  await assertNone(context, withVisible([...base, link('getByText', text)]));
  if (under(box).some(({ options }) => options)) await assertNone(context, withVisible([...base, ...withChosen(text)]));
  if (isInput) await inInput(field);
  if (under(box).some(({ accepts }) => accepts === 'text')) context.doAfresh('reading');
}
