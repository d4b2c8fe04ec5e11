// A hook is all that says what a control without a name is for.
import type { Candidate, ElementFacts, Fingerprint } from '../../model/fingerprint.js';
import type { Hook } from '../../model/hook.js';
import { linksOf } from '../chain/segment.js';
import { prefixOf, valueWords } from '../hooks/words.js';
import { hooksIn } from '../hooks/written-hooks.js';
import { sharesId } from '../identity.js';
import { sameIcon, wordingOf } from '../similarity.js';
import { doubt, type Rule } from '../sought.js';
import { SCAFFOLDING } from './identification.js';

/** A prefix is no word once it has changed on this many other classes. */
const SEVERAL = 2;

const hooksOn = ({ classes = [], attributes = {} }: ElementFacts): Hook[] => [
  ...classes.map((value) => ({ attribute: 'class', value })),
  ...Object.entries(attributes).flatMap(([attribute, value]) =>
    /^(?:type|href)$/.test(attribute) ? [] : { attribute, value },
  ),
];

const classesAbove = ({ trail = [] }: ElementFacts): string[] => trail.flatMap((each) => each.split('.').slice(1));

/** `ant-switch` became `acme-switch`, and so it went with the classes around it. */
function onlyPrefixChanged(old: Hook, next: Hook, before: ElementFacts, now: ElementFacts): boolean {
  const [from, to] = [prefixOf(old), prefixOf(next)];
  if (!from || !to || from === to) return false;
  const successorOf = (name: string): string => (name.startsWith(from) ? to + name.slice(from.length) : '');
  const fellows = new Set(classesAbove(before).filter((name) => classesAbove(now).includes(successorOf(name))));
  return successorOf(old.value) === next.value && fellows.size >= SEVERAL;
}

/** `#approve-btn` became `#reject-btn`. */
export const hookWordSwapped: Rule = (candidate, { fingerprint, broken, use, respelled }) => {
  const isNamed = !!wordingOf(fingerprint) || (!!candidate.accepts && !!(fingerprint.label ?? fingerprint.column));
  if (use.kind !== 'action' || respelled || isNamed || sharesId(fingerprint, candidate)) return undefined;
  const [before, now] = [hooksOn(fingerprint), hooksOn(candidate)];
  const gained = now.filter(({ value }) => !before.some((old) => old.value === value));
  // Where an icon or a kind of input says what it is, a wholly new name is a redesign's.
  const isBlank = !fingerprint.icon && !candidate.accepts;
  const isSwapped = (old: Hook): boolean => {
    const words = valueWords(old);
    const successors = gained.filter((next) => {
      const own = valueWords(next).filter((word) => !SCAFFOLDING.test(word));
      return own.some((word) => !words.includes(word)) && (isBlank || own.some((word) => words.includes(word)));
    });
    return (
      successors.length > 0 &&
      !words.every((word) => now.flatMap(valueWords).includes(word)) &&
      !successors.some((next) => onlyPrefixChanged(old, next, fingerprint, candidate))
    );
  };
  const written = hooksIn(linksOf(broken.slice(-1)), 'testId').filter(({ negated }) => !negated);
  return written.some(isSwapped) ? doubt('hook-swapped') : undefined;
};

/** It has the remembered icon, which no other control of its record had. */
export const keepsOwnIcon = ({ icon }: Candidate, remembered: Fingerprint): boolean =>
  sameIcon(remembered.icon, icon) &&
  !remembered.lookAlikes?.some(
    (other) => sameIcon(other.icon, icon) && String(other.item?.texts) === String(remembered.item?.texts),
  );
