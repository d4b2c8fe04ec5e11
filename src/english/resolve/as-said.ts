import { besideLabel, byColumn, byRoleAndName } from '../../locators/element-locators.js';
import type { GenerateOptions } from '../../locators/generate.js';
import { type Chain, link, printChain } from '../../model/chain.js';
import { withoutPrivateShapes } from '../../secrets/public-prose.js';
import type { Found } from '../ground/find.js';
import type { Waypoint } from '../ground/scopes.js';
import { labelIn } from '../ground/subjects.js';
import { holds, innermost, isField, isWidget, lineOf, under, type ViewElement } from '../../model/view.js';
import { anyCount, containing, literal, matches } from './patterns.js';

/** Asks for a locator that says what the sentence said. */
export function asSaid(to: Waypoint & Pick<Found, 'namedBy'>, withoutText: boolean): GenerateOptions {
  const { element, anchor, namedBy, said = '' } = to;
  // Remembered steps and generated tests are committed, so what is private and not in the sentence comes last.
  const costOf = (chain: Chain): number =>
    Number(withoutPrivateShapes(printChain(chain), (found) => said.includes(found)) !== printChain(chain));
  if (anchor) {
    const { text, attributes } = anchor;
    const links = [link(text ? 'getByText' : 'getByAltText', text ?? attributes?.alt ?? '', { exact: true })];
    // Words around those that the sentence used, such as a date or a count, may be private, or different next time.
    if (said && text !== said && matches(containing(said), text)) links.unshift(link('getByText', containing(said)));
    return { costOf, anchor: { links, text, depth: lineOf(anchor).indexOf(element) } };
  }
  const { role, name = '', level, column } = element;
  const preferred = [...(withoutText ? byColumn(element) : []), ...(namedBy ? byNamingText(element, namedBy) : [])];
  const hasCount = /\d/.test(name) && /\p{L}/u.test(name) && !/\d/.test(said) && !isField(element) && !level && !column;
  const isNameSaid = name !== element.text || (said && !level && matches(containing(said), name));
  if (role && hasCount) preferred.push([link('getByRole', role, { name: anyCount(name) })]);
  else if (withoutText && isNameSaid) preferred.push(...byRoleAndName(element));
  return { costOf, preferred, withoutText };
}

function byNamingText(value: ViewElement, label: ViewElement): Chain[] {
  if (label === value)
    return isWidget(value) ? [] : [[link('getByText', { regex: `^\\s*${literal(labelIn(value.text))}`, flags: '' })]];
  const line = lineOf(innermost(under(label).filter(({ text }) => text === label.text))[0] ?? label);
  const levels = line.findIndex(({ parent }) => parent && holds(parent, value));
  return besideLabel({ ...value, label: label.text }, levels, value.index > label.index ? 'after' : 'before');
}
