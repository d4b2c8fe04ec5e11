import type { Chain } from '../../model/chain.js';
import { best, find, firstFound, type Found, type Need } from '../ground/find.js';
import { FIT } from '../ground/fit.js';
import type { Scope } from '../ground/scopes.js';
import { holds, isWidget, lineOf, openDialog, type ViewElement } from '../../model/view.js';
import type { Phrase } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { ambiguity, NothingFits } from './explain.js';
import { locate } from './locate.js';
import type { StepContext } from './step-context.js';

/** An open dialog is where the user is, so a synonym in it beats the very word behind it. */
const IN_DIALOG = 2.5;

export const dialogFirst = (need: Need): Need => Object.assign(withBonus(need), { readsColumns: need.readsColumns });

const withBonus =
  (need: Need): Need =>
  (found, by) =>
    need(found, by).map((each) => {
      const inDialog =
        by.fit >= FIT.part &&
        !each.among &&
        lineOf(each.element).some((outer) => outer.isDialog && outer === openDialog(outer.view));
      return inDialog ? { ...each, score: each.score + IN_DIALOG } : each;
    });

const formOf = (element: ViewElement | undefined): ViewElement | undefined =>
  element && lineOf(element).find(({ tag }) => tag === 'form');

/** Each narrows a tie without guessing. */
const TIE_BREAKERS: readonly ((tied: readonly Found[]) => readonly Found[])[] = [
  function oneInsideTheOther(tied) {
    const isWrapper = ({ element }: Found): boolean =>
      tied.some(
        ({ element: other }) =>
          other !== element &&
          (isWidget(other) === isWidget(element)
            ? holds(element, other)
            : isWidget(other) && (holds(element, other) || holds(other, element))),
      );
    return tied.filter((found) => !isWrapper(found));
  },
  function linksToOnePlace(tied) {
    return tied.every(({ element }) => element.href && element.href === tied[0]?.element.href)
      ? tied.slice(0, 1)
      : tied;
  },
  function inTheFormBeingFilled(tied) {
    const form = formOf(tied[0]?.element.view.elements.findLast((element) => element.focused && element.accepts));
    return tied.filter(({ element }) => form && formOf(element) === form && !element.accepts);
  },
];

export function narrowed(found: readonly Found[]): readonly Found[] {
  if (found.some(({ rival }) => rival)) return found;
  return TIE_BREAKERS.reduce(
    (tied, narrow) => (tied.length > 1 && narrow(tied).length > 0 ? narrow(tied) : tied),
    found,
  );
}

const findBest = (phrase: Phrase, scope: Scope, need: Need): readonly Found[] =>
  narrowed(best(find(phrase, scope, dialogFirst(need))));

/** What the first of a phrase's spellings finds. */
export const findAny = (context: StepContext, phrase: Phrase, scope: Scope, need: Need): Found[] =>
  firstFound(context.spellOut(phrase), (spelled) => findBest(spelled, scope, need));

export const some = <T>(list: readonly T[]): readonly T[] | undefined => (list.length > 0 ? list : undefined);

/** The one element, or an error that lists the several. */
export function only(found: readonly Found[], phrase: Phrase, scope: Scope, need: Need): Found {
  if (found.length > 1) throw ambiguity(phrase, found, (wording) => findBest(wording, scope, need));
  return found[0] as Found;
}

/** The locator in backticks, or one for the element that the words describe. */
export async function locatorFor(context: StepContext, phrase: Phrase, need: Need): Promise<Chain> {
  const given = readLocator(phrase);
  if (given) return given;
  const { found, scope } = await context.until((now) => some(findAny(context, phrase, now, need)));
  if (!found) throw new NothingFits(phrase, scope, need);
  return locate(context.page, only(found, phrase, scope, need));
}
