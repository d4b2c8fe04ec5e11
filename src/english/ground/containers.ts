import { isChrome, isOperable, lineOf, outermost, type ViewElement } from '../../model/view.js';
import { hasQuotation, isQuoted, shape } from '../read/quotes.js';
import { isColumnHeader } from './cells.js';
import { collectionsIn } from './collections.js';
import { FIT, fitElement, fitText, NEAR_KIND, wording } from './fit.js';
import type { Kind } from './kinds.js';
import { type Anchored, anchoredBy, type Scope, sectionOf, titleAround, type Waypoint } from './scopes.js';

type Container = Waypoint &
  Pick<Scope, 'path'> & { readonly score: number; readonly elements?: Scope['elements'] | undefined };

const NOUN_AND_NAME = [
  shape("(?<name>.+)'s? (?<noun>[a-z]+)"),
  shape('(?<noun>[a-z]+) (?:(?:for|from|of|by|number|named|called) )?(?<name>.+)'),
  shape('(?<name>.+) (?<noun>[a-z]+)'),
];

/** "order 1001" and "Ann's order", where the page calls its rows orders. */
export function entriesCalled(words: string, scope: Scope): Anchored[] {
  return NOUN_AND_NAME.flatMap((fits) => {
    const { noun, name } = fits(words) ?? {};
    const entries =
      noun && name && (isQuoted(name) || !hasQuotation(name))
        ? collectionsIn(scope.elements, noun).flatMap(({ members }) => members)
        : [];
    return entries.length > 0
      ? anchoredBy(wording(name ?? ''), scope).filter(({ item }) => item && entries.includes(item))
      : [];
  });
}

/** "the Billing section", "the Ada row" and "the cookie banner". */
export function containersNamed(name: string, kind: Kind, scope: Scope): Container[] {
  const sought = wording(name);
  const isOfKind = (element: ViewElement): boolean => kind.is(element) || kind.passesFor?.(element) === true;
  const byOwnName = scope.elements.filter(isOfKind).flatMap((element) => {
    const fit =
      fitElement(sought, element) ||
      (kind.id !== 'section' && !/^(?:row|card|list|table|menu)$/.test(kind.id)
        ? fitText(sought, element.text ?? '') && FIT.markup
        : FIT.none);
    return fit && !isOperable(element) ? [{ element, score: fit, path: scope.path }] : [];
  });
  const byText = anchoredBy(sought, scope).flatMap(({ anchor, fit, scopes }): Container[] => {
    const [elements, root] = [scopes[0]?.elements, scopes[0]?.path.at(-1)?.element];
    const title = titleAround(anchor);
    if (root && title && (kind.id === 'section' || (kind.id === 'card' && root.parent)))
      return [{ element: root, anchor, elements, score: fit, path: scope.path }];
    if (kind.id === 'section') return [];
    const around = lineOf(anchor).find(kind.is) ?? lineOf(anchor).find(isOfKind);
    if (
      around &&
      scope.elements.includes(around) &&
      (title || lineOf(anchor).some(isColumnHeader) || !/^(?:table|list|menu)$/.test(kind.id))
    )
      return [{ element: around, anchor, score: fit, path: scope.path }];
    const below = title && /^(?:table|list|form|menu)$/.test(kind.id) ? sectionOf(title).elements : [];
    return outermost(below.filter((element) => isOfKind(element) && (kind.id === 'menu' || !isChrome(element)))).map(
      (element) => ({ element, score: fit - NEAR_KIND, path: scope.path }),
    );
  });
  return [...byText, ...byOwnName];
}
