import { cssSelectors, rankedLocators } from '../../match/ranked-locators.js';
import { link, type Chain, type Link, type Pattern } from '../../model/chain.js';
import type { Found } from '../ground/find.js';
import { peersOf } from '../ground/items.js';
import type { Waypoint } from '../ground/scopes.js';
import { labelIn } from '../ground/subjects.js';
import { holds, innermost, isField, isWidget, lineOf, under, type Thing } from '../ground/view.js';
import { containing, literal, matches } from './patterns.js';

export const byMake = (thing: Thing): Chain[] => {
  const { testId } = thing.attributes ?? {};
  return [
    ...(testId ? [[link('getByTestId', testId)]] : []),
    ...(thing.role ? [[link('getByRole', thing.role)]] : []),
    ...cssSelectors(thing)
      .filter((selector) => !selector.startsWith('#') || peersOf(thing).length < 2)
      .map((selector) => [link('locator', selector)]),
    ...(/^(?:div|span)$/.test(thing.tag) ? [] : [[link('locator', thing.tag)]]),
  ];
};

export function byAnchor({ thing, said = '' }: Waypoint, anchor: Thing): Chain[] {
  const text = anchor.text ?? '';
  const saidText = containing(said);
  const holding = (chain: Link): Link => link('filter', { has: { chain: [chain] } });
  const filters = text
    ? [holding(link('getByText', text, { exact: true })), link('filter', { hasText: text })]
    : [holding(link('getByAltText', anchor.attributes?.alt ?? '', { exact: true }))];
  // Words around those that the sentence used, such as a date or a count, may be private, or different next time.
  if (said && text !== said && matches(saidText, text)) filters.unshift(holding(link('getByText', saidText)));
  const named =
    thing.role && thing.name && thing.role !== 'row'
      ? [[link('getByRole', thing.role, { name: thing.name, exact: true })]]
      : [];
  const itself = thing === anchor ? [[link('getByText', text, { exact: true })]] : [];
  const above = lineOf(anchor).indexOf(thing);
  const fromAnchor =
    above > 0 ? [[link('getByText', text, { exact: true }), link('locator', Array(above).fill('..').join('/'))]] : [];
  return [
    ...named,
    ...itself,
    ...byMake(thing).flatMap((make) => filters.map((filter) => [...make, filter])),
    ...fromAnchor,
  ];
}

export function byItself(
  { thing, namedBy, said = '' }: Waypoint & Pick<Found, 'namedBy'>,
  withoutText: boolean,
): Chain[] {
  const { role, name = '', column, tag } = thing;
  const options: Chain[] = [];
  if (column && withoutText && !column.includes('"')) {
    const header = `ancestor::table[1]//th[normalize-space()="${column}"]`;
    options.push([
      link('locator', `xpath=.//td[${header} and count(preceding-sibling::*)=count(${header}/preceding-sibling::*)]`),
    ]);
  }
  if (namedBy === thing && !isWidget(thing))
    options.push([link('getByText', { regex: `^\\s*${literal(labelIn(thing.text))}`, flags: '' })]);
  else if (namedBy?.text && namedBy !== thing) options.push(...besideLabel(thing, namedBy));
  // A field that only stands beside its label is the one in the box that has the label.
  const box = thing.label && lineOf(thing).find(({ text }) => text?.includes(thing.label ?? ''));
  if (box && box.parent && thing.label)
    options.push(
      ...[...byMake(box), [link('locator', box.tag)]].map((make) => [
        ...make,
        link('filter', { hasText: thing.label ?? '' }),
        link('locator', tag),
      ]),
    );
  const counted =
    role &&
    /\d/.test(name) &&
    !/\d/.test(said) &&
    /\p{L}/u.test(name) &&
    !isField(thing) &&
    !thing.level &&
    !thing.column;
  if (counted) options.push([link('getByRole', role, { name: anyCount(name) })]);
  const keepsName =
    withoutText &&
    role &&
    name &&
    (name !== thing.text || (said && !thing.level && matches(containing(said), name))) &&
    !counted;
  if (keepsName) options.push([link('getByRole', role, { name, exact: true })]);
  // In a row that was chosen by its place, the link is whatever the row holds now.
  const ranked = rankedLocators(tag === 'label' || counted ? { ...thing, name: undefined } : thing, withoutText).filter(
    ([first]) => !withoutText || !JSON.stringify(first?.args).includes('a[href'),
  );
  const [plain, styled] = [
    ranked.filter(([first]) => first?.method !== 'locator'),
    ranked.filter(([first]) => first?.method === 'locator'),
  ];
  return [...options, ...plain, ...styled];
}

function besideLabel(value: Thing, label: Thing): Chain[] {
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
