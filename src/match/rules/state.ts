// A class or a data attribute in a locator may name a state. No word says so: only what became of it does.
import type { ElementFacts } from '../../model/fingerprint.js';
import type { Hook } from '../../model/hook.js';
import { claimsOfKind, linksOf, type Segment } from '../chain/segment.js';
import { wordsOfName } from '../hooks/words.js';
import { hooksIn } from '../hooks/written-hooks.js';
import { compareNames } from '../names.js';
import { doubt, type Rule } from '../sought.js';
import { stableClass } from '../tokens.js';

const RECORD_TAG = /^(?:li|tr|article)\b/;

const classesIn = (segments: readonly Segment[]): string[] =>
  claimsOfKind(segments, 'class').flatMap(({ name }) => stableClass(name) ?? []);

const hooksOf = ({ classes = [], attributes = {} }: ElementFacts): string[] => [
  ...classes,
  ...Object.entries(attributes).flatMap(([name, value]) =>
    /^(?:id|testId|data-.*)$/.test(name) ? `${name}=${value}` : [],
  ),
];

/** Where a locator names two classes of one element and only one is gone, that one is a state. */
export const oneOfTwoClassesGone: Rule = ({ classes = [], ancestorStates = [] }, { broken, respelled }) => {
  const isHalfGone = (segment: Segment): boolean => {
    const present = segment === broken.at(-1) ? classes : [...classes, ...ancestorStates];
    return new Set(classesIn([segment]).map((name) => present.includes(name))).size > 1;
  };
  return !respelled && broken.some(isHalfGone) ? doubt('state-differs') : undefined;
};

/** A class that others of its kind still have was not renamed. */
export const classStaysOnOthers: Rule = (candidate, { broken, respelled }, { candidates }) => {
  const lost = classesIn(broken.slice(-1)).filter((name) => !candidate.classes?.includes(name));
  const stays = candidates.some(
    ({ tag, role, classes }) =>
      tag === candidate.tag && role === candidate.role && lost.some((name) => classes?.includes(name)),
  );
  return !respelled && stays ? doubt('state-differs') : undefined;
};

/** The row of `tr.overdue` is no longer overdue if the page's code still knows that class. */
export const recordLeftItsClass: Rule = (
  { ancestorStates = [] },
  { fingerprint, broken, respelled, classesInCode },
) => {
  const ofRecords = (fingerprint.trail ?? [])
    .filter((outline) => RECORD_TAG.test(outline))
    .flatMap((outline) => outline.split('.').slice(1));
  const hasLeft = (name: string): boolean =>
    ofRecords.includes(name) && !!classesInCode?.includes(name) && !ancestorStates.includes(name);
  return !respelled && classesIn(broken.slice(0, -1)).some(hasLeft) ? doubt('state-differs') : undefined;
};

/** `slot-9` became `slot-10`. An id is left out, since libraries number theirs. */
export const testIdRenumbered: Rule = ({ attributes = {} }, { broken, respelled, values = [] }) => {
  const now = attributes['testId'] ?? '';
  const withoutNumbers = (text: string): string => text.replace(/\{\{[^}]*\}\}/g, '0').replace(/[\d:.T-]*\d/g, '#');
  const isRenumbered = ({ attribute, value }: Hook): boolean =>
    attribute !== 'id' && attribute !== 'class' && value !== now && withoutNumbers(value) === withoutNumbers(now);
  // A number that the test made up is judged as a live value.
  const isJudged = !respelled && values.length === 0;
  return isJudged && hooksIn(linksOf(broken.slice(-1)), 'testId').some(isRenumbered)
    ? doubt('state-differs')
    : undefined;
};

/** `.unread` became `.read`. */
export const hookTurnedOpposite: Rule = (candidate, { fingerprint, broken, respelled }) => {
  if (respelled) return undefined;
  const [before, now] = [hooksOf(fingerprint), hooksOf(candidate)];
  const written = JSON.stringify(broken.at(-1)?.base.args ?? []);
  const inWords = (hook: string): string => wordsOfName(hook.replace(/^.*=|\d+/g, '')).join(' ');
  const lost = before.filter((hook) => !now.includes(hook) && written.includes(hook.replace(/^.*=/, '')));
  const gained = now.filter((hook) => !before.includes(hook));
  return lost.some((old) => gained.some((next) => compareNames(inWords(old), inWords(next)) === 'conflicting'))
    ? doubt('state-differs')
    : undefined;
};

/** A class that was replaced was a name. One that was merely dropped may have been a state. */
export const classDropped: Rule = (candidate, { fingerprint, broken, respelled }) => {
  const before = hooksOf(fingerprint);
  const isLost = (name: string): boolean => before.includes(name) && !candidate.classes?.includes(name);
  const droppedHere =
    classesIn(broken.slice(-1)).some(isLost) && hooksOf(candidate).every((hook) => before.includes(hook));
  const droppedAbove = (fingerprint.trail ?? []).some((outline, level) => {
    const [tag = '', ...classes] = outline.split('.');
    const [tagNow, ...classesNow] = candidate.trail?.[level]?.split('.') ?? [];
    const isItemOrKept = RECORD_TAG.test(tag) || classesNow.length > 0;
    const wasWritten = classesIn(broken.slice(0, -1)).some(
      (name) => classes.includes(name) && !candidate.ancestorStates?.includes(name),
    );
    return tag === tagNow && isItemOrKept && wasWritten && classesNow.every((name) => classes.includes(name));
  });
  return !respelled && (droppedHere || droppedAbove) ? doubt('class-dropped') : undefined;
};

/** The value of `[data-date="…"]` may move to another attribute or show in the name, but may not change or go. */
export const dataDiffers: Rule = (candidate, { broken, respelled }) => {
  const { attributes = {}, classes = [], name = '', ancestorStates = [], trail = [], item } = candidate;
  const own = [...Object.values(attributes), ...classes, name];
  const around = [...own, ...ancestorStates, ...trail, ...(item?.texts ?? []), ...(candidate.sections ?? [])];
  const isUntrue = (segment: Segment): boolean =>
    claimsOfKind([segment], 'data').some((claim) => {
      const isOwn = segment === broken.at(-1);
      const present = isOwn ? attributes[claim.name] : undefined;
      if (present !== undefined) return !present.includes(claim.value);
      const said = (isOwn ? own : around).flatMap(wordsOfName);
      return !wordsOfName(claim.value).every((word) => said.includes(word));
    });
  return !respelled && broken.some(isUntrue) ? doubt('state-differs') : undefined;
};
