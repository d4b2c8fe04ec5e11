import type { Candidate, Grouping } from '../model/fingerprint.js';
import { classesOf } from './attributes.js';
import { describeElement } from './describe.js';
import { refOfGroup } from './refs.js';
import { roleOf } from './role.js';
import { columnOf, dialogAround, sectionsOf } from './sections.js';
import { textOf } from './text.js';
import { ancestorsOf, isRendered, parentOf, perLook } from './tree.js';

const SAMPLE_TEXTS = 5;
const MAX_LOOK_ALIKES = 4;

const pathOf: (element: Element) => string = perLook((element: Element): string => {
  const parent = parentOf(element);
  return `${parent ? pathOf(parent) : ''}>${element.localName}`;
});

const sectionOf = perLook(
  (element: Element): string => `${dialogAround(element) ? 'dialog' : ''}/${sectionsOf(element)[0] ?? ''}`,
);

/** The groups that an element belongs to under each rule, simplest rule first. */
const GROUP_KEYS: Readonly<Record<Grouping, (element: Element) => readonly unknown[]>> = {
  section: (element) => [`${pathOf(element)} ${sectionOf(element)} ${columnOf(element) ?? ''}`],
  path: (element) => [`${pathOf(element)} ${columnOf(element) ?? ''}`],
  parent: (element) => [element.parentNode],
  class: (element) => classesOf(element).map((name) => `${element.localName}.${name}`),
};

export function groupsOf(elements: readonly Element[], grouping: Grouping): Element[][] {
  const groups = new Map<unknown, Element[]>();
  for (const element of elements) {
    for (const key of GROUP_KEYS[grouping](element)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(element);
    }
  }
  const all = [...groups.values()];
  return grouping === 'class'
    ? all.filter((group, index) => all.findIndex((other) => sameMembers(group, other)) === index)
    : all;
}

export const sameMembers = (a: readonly Element[], b: readonly Element[]): boolean =>
  a.length === b.length && a.every((element, index) => element === b[index]);

/** A collection, by what its members share. */
export function describeGroup(members: readonly Element[], grouping: Grouping, testIdAttribute: string): Candidate {
  const first = members[0] as Element;
  const last = members.at(-1) as Element;
  const facts = describeElement(first, testIdAttribute, 'candidate');
  const lastFacts = describeElement(last, testIdAttribute, 'look-alike');
  const holder = ancestorsOf(first).find((ancestor) => ancestor.contains(last));
  const shared = <T>(a: readonly T[] = [], b: readonly T[] = []): T[] => a.filter((value) => b.includes(value));
  const outer = holder && describeElement(holder, testIdAttribute, 'look-alike');
  return {
    ref: refOfGroup(members),
    tag: facts.tag,
    role: facts.role,
    label: outer?.label,
    attributes: Object.fromEntries(
      Object.entries(facts.attributes ?? {}).filter(
        ([name, value]) => lastFacts.attributes?.[name] === value && (first !== last || name === 'testId'),
      ),
    ),
    classes: members.map(classesOf).reduce(shared),
    trail: facts.trail,
    item: outer?.item,
    column: facts.column === lastFacts.column ? facts.column : undefined,
    sections: shared(facts.sections, lastFacts.sections),
    dialog: facts.dialog,
    landmark: facts.landmark,
    hidden: !members.some(isRendered) || undefined,
    ancestorStates: facts.ancestorStates,
    collection: { grouping, texts: members.slice(0, SAMPLE_TEXTS).map(textOf) },
  };
}

/** Describes the members and the rival groups beside them, if some rule yields exactly these members. */
export function describeCollection(
  members: readonly Element[],
  everything: readonly Element[],
  testIdAttribute: string,
): { target: Candidate; lookAlikes: Candidate[] } | undefined {
  const [first] = members;
  if (!first) return undefined;
  const alike = everything.filter(
    (element) => element.localName === first.localName && roleOf(element) === roleOf(first),
  );
  const onPath = alike.filter((element) => pathOf(element) === pathOf(first));
  for (const grouping of Object.keys(GROUP_KEYS) as Grouping[]) {
    const groups = groupsOf(grouping === 'class' ? alike : onPath, grouping);
    if (!groups.some((group) => sameMembers(group, members))) continue;
    const others = roleOf(first) && grouping !== 'class' ? groupsOf(alike, grouping) : groups;
    const rivals = others.filter(
      (group) => !group.includes(first) && group.some((member) => onPath.includes(member) || grouping !== 'class'),
    );
    return {
      target: describeGroup(members, grouping, testIdAttribute),
      lookAlikes: rivals.slice(0, MAX_LOOK_ALIKES).map((group) => describeGroup(group, grouping, testIdAttribute)),
    };
  }
  return undefined;
}
