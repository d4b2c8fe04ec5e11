import { cssSelectors, rankedLocators } from '../../match/ranked-locators.js';
import { link, type Chain, type Link, type Pattern } from '../../model/chain.js';
import type { Found } from '../ground/find.js';
import { peersOf } from '../ground/items.js';
import type { Waypoint } from '../ground/scopes.js';
import { labelIn } from '../ground/subjects.js';
import { holds, innermost, isField, isWidget, lineOf, under, type ViewElement } from '../ground/view.js';
import { containing, literal, matches } from './patterns.js';

export const byMake = (element: ViewElement): Chain[] => {
  const { testId } = element.attributes ?? {};
  return [
    ...(testId ? [[link('getByTestId', testId)]] : []),
    ...(element.role ? [[link('getByRole', element.role)]] : []),
    ...cssSelectors(element)
      .filter((selector) => !selector.startsWith('#') || peersOf(element).length < 2)
      .map((selector) => [link('locator', selector)]),
    ...(/^(?:div|span)$/.test(element.tag) ? [] : [[link('locator', element.tag)]]),
  ];
};

export function byAnchor({ element, said = '' }: Waypoint, anchor: ViewElement): Chain[] {
  const text = anchor.text ?? '';
  const saidText = containing(said);
  const holding = (chain: Link): Link => link('filter', { has: { chain: [chain] } });
  const filters = text
    ? [holding(link('getByText', text, { exact: true })), link('filter', { hasText: text })]
    : [holding(link('getByAltText', anchor.attributes?.alt ?? '', { exact: true }))];
  // Words around those that the sentence used, such as a date or a count, may be private, or different next time.
  if (said && text !== said && matches(saidText, text)) filters.unshift(holding(link('getByText', saidText)));
  const named =
    element.role && element.name && element.role !== 'row'
      ? [[link('getByRole', element.role, { name: element.name, exact: true })]]
      : [];
  const itself = element === anchor ? [[link('getByText', text, { exact: true })]] : [];
  const above = lineOf(anchor).indexOf(element);
  const fromAnchor =
    above > 0 ? [[link('getByText', text, { exact: true }), link('locator', Array(above).fill('..').join('/'))]] : [];
  return [
    ...named,
    ...itself,
    ...byMake(element).flatMap((make) => filters.map((filter) => [...make, filter])),
    ...fromAnchor,
  ];
}

export function byItself(
  { element, namedBy, said = '' }: Waypoint & Pick<Found, 'namedBy'>,
  withoutText: boolean,
): Chain[] {
  const { role, name = '', column, tag } = element;
  const options: Chain[] = [];
  if (column && withoutText && !column.includes('"')) {
    const header = `ancestor::table[1]//th[normalize-space()="${column}"]`;
    options.push([
      link('locator', `xpath=.//td[${header} and count(preceding-sibling::*)=count(${header}/preceding-sibling::*)]`),
    ]);
  }
  if (namedBy === element && !isWidget(element))
    options.push([link('getByText', { regex: `^\\s*${literal(labelIn(element.text))}`, flags: '' })]);
  else if (namedBy?.text && namedBy !== element) options.push(...besideLabel(element, namedBy));
  // A field that only stands beside its label is the one in the box that has the label.
  const box = element.label && lineOf(element).find(({ text }) => text?.includes(element.label ?? ''));
  if (box && box.parent && element.label)
    options.push(
      ...[...byMake(box), [link('locator', box.tag)]].map((make) => [
        ...make,
        link('filter', { hasText: element.label ?? '' }),
        link('locator', tag),
      ]),
    );
  const counted =
    role &&
    /\d/.test(name) &&
    !/\d/.test(said) &&
    /\p{L}/u.test(name) &&
    !isField(element) &&
    !element.level &&
    !element.column;
  if (counted) options.push([link('getByRole', role, { name: anyCount(name) })]);
  const keepsName =
    withoutText &&
    role &&
    name &&
    (name !== element.text || (said && !element.level && matches(containing(said), name))) &&
    !counted;
  if (keepsName) options.push([link('getByRole', role, { name, exact: true })]);
  // In a row that was chosen by its place, the link is whatever the row holds now.
  const ranked = rankedLocators(
    tag === 'label' || counted ? { ...element, name: undefined } : element,
    withoutText,
  ).filter(([first]) => !withoutText || !JSON.stringify(first?.args).includes('a[href'));
  const [plain, styled] = [
    ranked.filter(([first]) => first?.method !== 'locator'),
    ranked.filter(([first]) => first?.method === 'locator'),
  ];
  return [...options, ...plain, ...styled];
}

function besideLabel(value: ViewElement, label: ViewElement): Chain[] {
  const line = lineOf(innermost(under(label).filter(({ text }) => text === label.text))[0] ?? label);
  const levels = line.findIndex(({ parent }) => parent && holds(parent, value));
  const start = [
    link('getByText', label.text ?? '', { exact: true }),
    ...(levels > 0 ? [link('locator', Array(levels).fill('..').join('/'))] : []),
  ];
  const side = value.index > label.index ? ':scope + *' : 'xpath=preceding-sibling::*[1]';
  return [
    [...start, link('locator', side)],
    [...start, link('locator', side), link('locator', value.tag)],
  ];
}

export const anyCount = (name: string): Pattern => ({
  regex: `^${name
    .split(/\s*[([]?\d[\d.,]*\+?[)\]]?\s*/)
    .map((part) => literal(part).replace(/s$/, 's?'))
    .join('\\W*[\\d.,]*\\W*')}${/\d\W*\w+$/.test(name) ? 's?' : ''}$`,
  flags: '',
});
