import type { Chain } from '../../model/chain.js';
import { isChrome, lineOf, mainHeading, under, type ViewElement } from '../../model/view.js';
import { best, find, type Found, placesOf } from '../ground/find.js';
import { FIT, fitElement, wording } from '../ground/fit.js';
import { toPress, toType } from '../ground/needs.js';
import type { Scope } from '../ground/scopes.js';
import type { Phrase, Written } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { NothingFits } from './explain.js';
import { act, all, argumentOf, isSearchField, PATIENCE_FOR_FIELD } from './fields.js';
import { locate } from './locate.js';
import type { StepContext } from './step-context.js';
import { findAny, narrowed, only, some } from './target.js';

/** A field that calls itself a filter comes after one that calls itself a search, and a menu's own filter last. */
function searchFields(scope: Scope): readonly Found[] | undefined {
  const fields = all(scope, isSearchField);
  const isMenuFilter = ({ element }: Found): boolean =>
    isChrome(element) && fitElement(wording('filter'), element) > FIT.none;
  const searches = some(fields.filter((field) => !isMenuFilter(field))) ?? fields;
  const heading = mainHeading(scope.elements);
  const isOnSearchScreen = heading && fitElement(wording('search'), heading) > FIT.none;
  return some(searches.filter(({ element }) => isOnSearchScreen && element.index > heading.index)) ?? some(searches);
}

export async function search(context: StepContext, value: Written, target: Phrase | undefined): Promise<void> {
  const read = (scope: Scope): readonly Found[] | undefined => {
    if (!target) return searchFields(scope) ?? some(find('the filter field', scope, toType));
    const places = context
      .spellOut(target)
      .flatMap((place) => placesOf(place, scope))
      .flatMap(({ scopes }) => scopes);
    // A table's own search box stands beside it.
    const around = places.slice(0, 1).flatMap(({ path }) =>
      lineOf(path.at(-1)?.element ?? (scope.elements[0] as ViewElement))
        .slice(0, 5)
        .map((box) => ({ elements: under(box), path: [] })),
    );
    return (
      some(findAny(context, target, scope, toType)) ??
      [...places, ...around].map((place) => some(all(place, isSearchField))).find(Boolean)
    );
  };
  let locator = target ? readLocator(target) : undefined;
  let button: Chain | undefined;
  if (!locator) {
    const early = await context.until(read, PATIENCE_FOR_FIELD);
    const [opener, ...others] = early.found
      ? []
      : narrowed(best(find('search', early.scope, (found, by) => (by.fit === FIT.part ? [] : toPress(found, by)))));
    if (opener && others.length === 0) await act(context, 'click', await locate(context.page, opener));
    const { found, scope } = early.found ? early : await context.until(read);
    if (!found) throw new NothingFits(target ?? 'the search field', scope, toType);
    const field = only(found, target ?? 'the search field', scope, toType);
    locator = await locate(context.page, field);
    const beside = searchButton(field.element);
    button = beside && (await locate(context.page, { element: beside, path: [] }));
  }
  await act(context, 'fill', locator, argumentOf(value));
  await (button ? act(context, 'click', button) : act(context, 'press', locator, 'Enter'));
  context.mention(value.text);
}

/** Outside a form, Enter may do nothing. */
function searchButton(field: ViewElement): ViewElement | undefined {
  if (lineOf(field).some(({ tag }) => tag === 'form')) return undefined;
  const isButton = (element: ViewElement): boolean =>
    element.role === 'button' && ['search', 'go'].some((name) => fitElement(wording(name), element) >= FIT.synonym);
  return field.view.elements.slice(field.end, field.end + 4).find(isButton);
}
