import { wordsOfName } from '../match/hooks/words.js';
import type { ElementFacts } from '../model/fingerprint.js';
import type { ClassUse, LocatorEvidence, LocatorEvidenceRequest } from '../model/locator-evidence.js';
import { attributesOf, classesOf } from './attributes.js';
import { styleRules } from './hooks.js';
import { elementsOf } from './refs.js';
import { nameOf, roleOf } from './role.js';
import { ancestorsOf, elementsUnder, is } from './tree.js';

const MAX_ANCESTORS = 10;
const MAX_FAMILY = 60;
/** A name that comes from the content, as a row's or a cell's does, changes with the data. */
const TITLED = '[aria-label], [aria-labelledby], fieldset, table';

export function locatorEvidence({ ref, testIdAttribute, attributes }: LocatorEvidenceRequest): LocatorEvidence | null {
  const members = elementsOf(ref);
  const [element] = members;
  if (!element) return null;
  const ancestors = ancestorsOf(element).slice(0, MAX_ANCESTORS);
  const factsOf = (ancestor: Element): ElementFacts => ({
    tag: ancestor.localName,
    role: roleOf(ancestor),
    name: is(ancestor, TITLED) ? nameOf(ancestor) : undefined,
    attributes: attributesOf(ancestor, testIdAttribute),
    classes: classesOf(ancestor),
  });
  const shared = attributes.flatMap((name) => {
    const value = element.getAttribute(name);
    return value && members.every((member) => member.getAttribute(name) === value) ? [[name, value] as const] : [];
  });
  return {
    ancestors: ancestors.map(factsOf),
    attributes: Object.fromEntries(shared),
    classes: usesOf([element, ...ancestors].flatMap(classesOf)),
  };
}

function usesOf(names: readonly string[]): Record<string, ClassUse> {
  const classed = elementsUnder(document).filter(({ classList }) => classList.length > 0);
  const holders = new Map<string, Element[]>();
  for (const element of classed)
    for (const name of classesOf(element)) (holders.get(name) ?? holders.set(name, []).get(name))?.push(element);
  const firstWords = new Map([...holders.keys()].map((name) => [name, wordsOfName(name)[0]]));
  const text = new Set(wordsOfName(document.body?.innerText ?? ''));
  const wanted = new Map(names.map((name) => [`.${name}`, [] as string[]]));
  for (const rule of styleRules())
    for (const selector of rule.selectorText.split(', '))
      wanted.get(selector)?.push(...rule.style.cssText.split(/;\s*/).filter(Boolean));
  const useOf = (name: string): ClassUse => {
    const word = firstWords.get(name);
    const family = [...holders.keys()].filter((other) => firstWords.get(other) === word);
    return {
      tags: new Set(holders.get(name)?.map(({ localName }) => localName)).size,
      family: family.slice(0, MAX_FAMILY),
      familyShare: new Set(family.flatMap((other) => holders.get(other) ?? [])).size / Math.max(classed.length, 1),
      isInText: text.has(word ?? ''),
      declarations: wanted.get(`.${name}`) ?? [],
    };
  };
  return Object.fromEntries([...new Set(names)].map((name) => [name, useOf(name)]));
}
