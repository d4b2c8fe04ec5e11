import { compareNames } from '../../match/names.js';
import type { LocatorChange } from '../../policy/decide.js';
import { fieldsOf, stringOf, within, type Fact } from '../../source/fact.js';
import { linksOf, type SourceLink } from '../../source/locator.js';
import type { Observation } from '../findings/finding.js';
import { sitesOfNew } from './differences.js';

export type Likeness = Pick<LocatorChange, 'name' | 'sameRole' | 'doubt' | 'notRespelled'>;

/** What memory says of two locators in one test: how alike their elements are, if it knows the old one. */
export type Recall = (before: Fact, after: Fact) => Likeness | undefined;

const TEXT_IN_SELECTOR =
  /(?::(?:has-)?text(?:-is|-matches)?\(|text\s*=\s*|text\(\)\s*[=,]\s*|\(\.?\)?\s*[=,]\s*|\[(?:aria-label|title|alt|placeholder)\W?=|^role=.*\[name=)("[^"]*"|'[^']*'|[^)\]]+)/g;
const POSITIONS = ['first', 'last', 'nth'];
const NAMED_BY_ARGUMENT = ['getByText', 'getByLabel', 'getByPlaceholder', 'getByAltText', 'getByTitle'];

const textOf = ({ method, args }: SourceLink): string => `${method}(${args.map(({ text }) => text).join(', ')})`;

const optionsOf = ({ method, args }: SourceLink): Map<string, Fact> => fieldsOf(args[method === 'filter' ? 0 : 1]);

function nameOf(link: SourceLink): Fact | undefined {
  if (NAMED_BY_ARGUMENT.includes(link.method)) return link.args[0];
  return optionsOf(link).get(link.method === 'filter' ? 'hasText' : 'name');
}

const isTarget = ({ method }: SourceLink): boolean => method === 'locator' || method.startsWith('getBy');

/** The texts that a locator looks for. `own` leaves out those of its scopes. */
export function textsIn(locator: Fact, own = false): string[] {
  const { links } = linksOf(locator);
  return links.slice(own ? Math.max(links.findLastIndex(isTarget), 0) : 0).flatMap((link) => {
    const nested = link.args.flatMap((arg) => [arg, ...fieldsOf(arg).values()]).filter(({ form }) => form === 'link');
    const name = nameOf(link) ?? optionsOf(link).get('hasNotText');
    const selector = link.method === 'locator' ? within(...link.args.slice(0, 1)).map(stringOf) : [];
    const inSelector = Array.from(selector.join('').matchAll(TEXT_IN_SELECTOR), ([, text = '']) =>
      text.replace(/^["']|["']$/g, ''),
    );
    const dynamic =
      inSelector.length > 0 && link.args[0]?.form === 'template'
        ? link.args[0].parts.filter(({ form }) => form !== 'literal').map(({ text }) => text)
        : [];
    const texts = [...(name ? [stringOf(name) ?? name.text] : []), ...inSelector, ...dynamic];
    return [...texts.map((text) => text.trim().replace(/\s+/g, ' ')), ...nested.flatMap((inner) => textsIn(inner))];
  });
}

/** How many filters and options a locator puts on its element itself, apart from `exact`. */
export function ownTraits(locator: Fact): number {
  const { links } = linksOf(locator);
  const own = links.slice(Math.max(links.findLastIndex(isTarget), 0));
  return own.flatMap((link) => [link.method, ...optionsOf(link).keys()]).filter((name) => name !== 'exact').length;
}

const selectorOf = ({ method, args }: SourceLink): string => (method === 'locator' && args[0]?.text) || '';

const isPosition = (link: SourceLink): boolean =>
  POSITIONS.includes(link.method) || /\bnth=|:(nth-|first-|last-)|\[(\d+|last\(\))\]/.test(selectorOf(link));

/** Case means nothing in a name that need not match exactly. */
function matchesSame(before: SourceLink, after: SourceLink): boolean {
  const isLoose = stringOf(nameOf(before)) !== undefined && !optionsOf(before).has('exact');
  return isLoose ? textOf(before).toLowerCase() === textOf(after).toLowerCase() : textOf(before) === textOf(after);
}

export function isSameLocator(before: Fact, after: Fact): boolean {
  const [old, now] = [linksOf(before), linksOf(after)];
  return (
    old.root.text === now.root.text &&
    old.links.length === now.links.length &&
    old.links.every((link, index) => now.links[index] !== undefined && matchesSame(link, now.links[index]))
  );
}

/** How a link compares with the one that took its place. Undefined where they are not of one kind. */
function compareLinks(before: SourceLink, after: SourceLink): Likeness | undefined {
  if (textOf(before) === textOf(after)) return { name: 'identical', sameRole: true };
  const [oldName, newName] = [nameOf(before), nameOf(after)];
  const isRole = before.method === 'getByRole';
  if (before.method !== after.method || (!oldName && !isRole)) return undefined;
  const [oldOptions, newOptions] = [optionsOf(before), optionsOf(after)];
  const isLost = ([key, value]: readonly [string, Fact]): boolean =>
    !['name', 'hasText'].includes(key) && newOptions.get(key)?.text !== value.text;
  const [lost] =
    [...oldOptions].find((option) => isLost(option) && !(option[0] === 'whole' && newOptions.has('exact'))) ?? [];
  const isWider = newOptions.has('includeHidden') && !oldOptions.has('includeHidden');
  const isOpaque = [before, after].some(({ args }) => args[1] && args[1].form !== 'object') || newOptions.has('...');
  // An attribute's value is matched letter for letter, so another one is another element.
  const isOtherValue = oldName?.text !== newName?.text && [oldName, newName].some((name) => name?.isAttribute);
  const [oldText, newText] = [stringOf(oldName), stringOf(newName)];
  const renamed =
    oldText !== undefined && newText !== undefined && !isOtherValue
      ? compareNames(oldText, newText, { written: oldText })
      : 'different';
  return {
    name: oldName?.text === newName?.text || !oldName ? 'identical' : renamed,
    sameRole: !isRole || before.args[0]?.text === after.args[0]?.text,
    doubt: lost
      ? `\`${lost}\` was dropped or changed`
      : isWider
        ? 'hidden elements now match'
        : isOpaque
          ? 'its options could not be resolved'
          : undefined,
  };
}

const RELATIONS: readonly Likeness['name'][] = ['identical', 'equivalent', 'different', 'conflicting'];

/** Compares two locators by their own text. `narrower` is set where the new one can only match less. */
export function likenessOf(before: Fact, after: Fact, takesFirst = false): Likeness & { readonly narrower: boolean } {
  const [old, now] = [linksOf(before), linksOf(after)];
  const added = [...now.links];
  const matched: Likeness[] = [];
  const dropped: SourceLink[] = [];
  const [oldTarget, newTarget] = [old.links.findLast(isTarget), now.links.findLast(isTarget)];
  let from = 0;
  for (const link of old.links) {
    const fits = (other: SourceLink, index: number): boolean =>
      index >= from && (other === newTarget) === (link === oldTarget) && compareLinks(link, other) !== undefined;
    const same = now.links.findIndex((other, index) => fits(other, index) && textOf(other) === textOf(link));
    const index = same < 0 ? now.links.findIndex(fits) : same;
    const partner = now.links[index];
    const likeness = partner && compareLinks(link, partner);
    if (!likeness) dropped.push(link);
    else {
      matched.push(likeness);
      added.splice(added.indexOf(partner), 1);
      from = index + 1;
    }
  }
  const name = RELATIONS.findLast((relation) => matched.some((link) => link.name === relation)) ?? 'identical';
  const sameRole = matched.every((link) => link.sameRole);
  const lastPosition = old.links.findLastIndex(({ method }) => POSITIONS.includes(method));
  const counted = takesFirst ? old.links : old.links.slice(0, Math.max(lastPosition, 0));
  const isRecounted =
    counted.some((link, index) => !now.links[index] || !matchesSame(link, now.links[index])) ||
    (counted.length > 0 && added.some((link) => link === now.links[counted.length]));
  const doubt =
    structuralDoubt(old.root.text === now.root.text, dropped, added, oldTarget) ??
    matched.find((link) => link.doubt)?.doubt ??
    (isRecounted ? 'its position now counts among other elements' : undefined);
  return { name, sameRole, doubt, narrower: name === 'identical' && sameRole && !doubt };
}

function structuralDoubt(
  sameRoot: boolean,
  dropped: readonly SourceLink[],
  added: readonly SourceLink[],
  target: SourceLink | undefined,
): string | undefined {
  const position = added.find(isPosition);
  // Without `first` or `last`, strict mode asks for the only match.
  const lost = dropped.find(({ method }) => !['first', 'last'].includes(method) || added.length > 0);
  if (target && dropped.includes(target)) return 'it is found in another way';
  if (position)
    return dropped.some(isPosition)
      ? 'its position changed'
      : `${isTarget(position) ? 'a position' : `\`${position.method}\``} was added, which hides a second match`;
  if (lost) return isTarget(lost) ? 'a scope was dropped or changed' : `\`${lost.method}\` was dropped or changed`;
  if (!sameRoot) return 'it starts from another page, frame or element';
  const widening = added.find((link) => !isTarget(link) && !['filter', 'and', 'visible'].includes(link.method));
  if (widening) return `\`${widening.method}\` was added`;
  const asksVisibility = (link: SourceLink): boolean =>
    link.method === 'visible' || optionsOf(link).has('visible') || /:visible\b|\bvisible=/.test(selectorOf(link));
  return added.some(asksVisibility) ? 'a filter on visibility hides a second match' : undefined;
}

export const noLongerStrict = (use: LocatorChange['use']): Observation => ({
  change: {
    kind: 'locator',
    use,
    basis: 'source',
    name: 'identical',
    sameRole: true,
    doubt: 'it takes the first of several matches',
  },
  message: 'The step may use another element',
});

export function compareLocators(
  before: Fact,
  after: Fact,
  usedAs: LocatorChange['use'],
  recall: Recall,
  takesFirst = false,
): Observation {
  const { narrower: _, ...written } = likenessOf(before, after, takesFirst);
  // One that matches just what it did, as after a change of case, leaves a check as it was.
  const use = isSameLocator(before, after) ? 'action' : usedAs;
  const isCertain = use === 'action' && !written.doubt && written.sameRole && RELATIONS.indexOf(written.name) < 2;
  const remembered = isCertain ? undefined : recall(before, after);
  const message = use === 'action' ? 'The step may act on another element' : 'The check may look at another element';
  const isLocator = before.form === 'link' && after.form === 'link';
  const likeness = remembered ?? (isLocator ? written : { ...written, doubt: 'its target could not be resolved' });
  return {
    change: { kind: 'locator', use, basis: remembered ? 'memory' : 'source', ...likeness },
    message,
    sites: sitesOfNew([before], [after]),
  };
}
