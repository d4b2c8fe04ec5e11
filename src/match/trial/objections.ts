// In a trial few things rule a candidate out. Each of these rules needs no memory.
import type { Reason } from '../../model/reasons.js';
import { claimsOfKind } from '../chain/segment.js';
import { compareNames, sameText } from '../names.js';
import { doubt, type Objection, veto } from '../sought.js';
import { senses } from '../vocabulary.js';
import { wordsIn } from './clues.js';
import { replacementFor, type Seen, type TrialSought, wordingsOf } from './evidence.js';
import { areOfOneFamily, declaredStateFor, isInOpenedPopup, widgetRoleOf } from './kinds.js';
import { hasAnywhere, hasOpposite, hasState } from './words.js';

type TrialRule = (seen: Seen, sought: TrialSought, all: readonly Seen[]) => Objection | undefined;

/** With these doubts, a passing trial would only show that the test had come to say less. */
export const UNTRIABLE: readonly Reason[] = ['value-missing', 'position-differs'];

const cannotAct: TrialRule = ({ candidate }, { use, fingerprint }) => {
  const { needs, kind } = use;
  const isWrongField = needs && needs !== 'pointer' && needs !== candidate.accepts;
  const mustShow = needs !== 'file' && !fingerprint.hidden && (!!needs || kind === 'presence');
  if (isWrongField || (needs && candidate.disabled) || (mustShow && candidate.hidden)) return veto('cannot-act');
  const isOutOfReach = (needs === 'pointer' || needs === 'tick') && candidate.isCovered;
  return isOutOfReach || (candidate.hidden && !fingerprint.hidden && needs !== 'file')
    ? doubt('cannot-act')
    : undefined;
};

/** The page has the words of all that is on it, and a click on it lands on whatever stands in its middle. */
const isWholePage: TrialRule = ({ candidate: { tag, role } }, { use, fingerprint }) =>
  use.kind === 'action' && (/^(?:html|body)$/.test(tag) || role === 'main') && tag !== fingerprint.tag
    ? veto('cannot-act')
    : undefined;

/** Only a field has a value or a tick. Its label answers for it, and is no second candidate. */
const hasNoValue: TrialRule = ({ candidate: { tag, accepts, control } }, { use: { action } }, all) => {
  const isAboutTick = action.endsWith('Checked');
  if (!isAboutTick && !/^(?:toHaveValues?|inputValue)$/.test(action)) return undefined;
  const isItsField = ({ candidate }: Seen): boolean =>
    candidate.tag !== 'label' && !!candidate.accepts && !candidate.hidden && candidate.name === control?.name;
  const isUnfit = (isAboutTick ? accepts !== 'tick' : !accepts) || (tag === 'label' && all.some(isItsField));
  return isUnfit ? veto('cannot-act') : undefined;
};

/** A picture has no text, and nor has a field or the box around one. */
const hasNoText: TrialRule = ({ candidate: { tag, role, text, control } }, { use: { action, aboutText } }) => {
  const isBoxOfField = !text && areOfOneFamily('textbox', control?.role);
  const isTextless = /^(?:svg|img|input)$/.test(tag) || role === 'img' || isBoxOfField;
  return aboutText && !/Accessible|Aria/i.test(action) && isTextless ? veto('cannot-act') : undefined;
};

/** A dialog's lone "Cancel" leaves things as they are, and "Keep the order" may say just that. */
export const onlyDismisses = ({ candidate }: Seen, { clues, fingerprint }: TrialSought): boolean =>
  candidate.dialog !== undefined && /^(?:cancel|close)$/.test(senses(clues.wording ?? fingerprint.name ?? '').join());

const conflictingWording: TrialRule = (seen, sought) => {
  const { wording } = sought.clues;
  const { name, text, control } = seen.candidate;
  const now = name || text || control?.name;
  const conflicts = !!wording && !!now && !keepsWording(seen, sought) && compareNames(wording, now) === 'conflicting';
  return conflicts ? veto('name-conflicts') : undefined;
};

/** `.toast-error` is not the toast of a success, nor `#buy` the button that sells. */
const oppositeHook: TrialRule = (seen, sought) => {
  const { hooks, texts, inside, near } = seen.phrases;
  const { words, states } = sought.clues;
  const isAction = sought.use.kind === 'action';
  // Memory knows what an action's element is called and does, whatever its hooks were.
  if (replacementFor(seen.candidate, sought) || (isAction && sought.hasMemory)) return undefined;
  const isOpposed = (word: string): boolean =>
    hasOpposite(word, states.includes(word) ? [...hooks, ...inside, ...near] : [...hooks, ...(isAction ? texts : [])]);
  return words.some(isOpposed) ? veto(isAction ? 'name-conflicts' : 'state-differs') : undefined;
};

/** Where something on the page has the state that the locator names, what lacks it is not meant. */
const lacksState: TrialRule = ({ candidate, phrases }, { clues }, all) => {
  const lacking = clues.states.filter((word) => !hasState(word, candidate, phrases));
  const isOnKin = (word: string): boolean =>
    all.some(
      (other) =>
        hasState(word, other.candidate, other.phrases) &&
        (other.candidate.tag === candidate.tag ||
          other.candidate.inside?.includes(candidate.ref) ||
          candidate.inside?.includes(other.candidate.ref)),
    );
  // A class with the word may only style the state. Where one of its kind declares it, that is the one.
  const isDeclaredByKin = (word: string): boolean =>
    !!candidate.role &&
    !declaredStateFor(word, candidate) &&
    all.some((other) => other.candidate.role === candidate.role && declaredStateFor(word, other.candidate));
  if (lacking.some(isOnKin) || clues.states.some(isDeclaredByKin)) return veto('state-differs');
  return lacking.length > 0 ? doubt('state-differs') : undefined;
};

/** `[data-date="2031-03-09"]` and `#order-17` name a record, but `#field-17` may be a build's counter. Memory has its own rules. */
const numberMissing: TrialRule = ({ candidate, phrases }, sought) => {
  const numbers = sought.clues.hooks
    .filter(({ attribute }) => attribute !== 'class')
    .flatMap(({ value }) => wordsIn(value).filter((word) => /\d/.test(word)));
  const isMissing = numbers.some((number) => !hasAnywhere(number, phrases));
  if (sought.hasMemory || !isMissing || replacementFor(candidate, sought)) return undefined;
  const mayBeAnother = !!candidate.item || phrases.texts.flat().some((word) => /\d/.test(word));
  const isRenumbered = phrases.hooks.some(
    (hook) => hook.some((word) => /\d/.test(word)) && hook.some((word) => sought.clues.words.includes(word)),
  );
  return (mayBeAnother || isRenumbered || sought.use.kind !== 'action' ? veto : doubt)('value-missing');
};

const elsewhereInList: TrialRule = ({ candidate: { position, rankInScope } }, { broken, hasMemory, use }) => {
  const isElsewhere = claimsOfKind(broken, 'position').some(
    ({ from, index = 0, link }) => !link && position?.[from] !== index && rankInScope?.[from] !== index,
  );
  return !hasMemory && !use.collection && isElsewhere ? veto('position-differs') : undefined;
};

const isHeaderRow: TrialRule = ({ candidate }, { clues, hasMemory }) => {
  const said = [...clues.words, ...clues.containerWords, ...clues.names.flat(), clues.role, clues.tag].join(' ');
  return !hasMemory && candidate.isHeader && !/head|\bth\b|sort/.test(said) ? doubt('another-item') : undefined;
};

/** A locator that names no row found a single element, so what every row has is unlikely to be it. */
const isInEveryRow: TrialRule = ({ candidate }, { broken, clues, hasMemory, use, isScoped }, all) => {
  const { item, role, name, column } = candidate;
  const namesRow =
    isScoped ||
    [...claimsOfKind(broken, 'position'), ...claimsOfKind(broken, 'text'), ...claimsOfKind(broken, 'state')].length >
      0 ||
    [...clues.words, ...clues.containerWords].some((word) => /\d/.test(word));
  const isCounterpart = ({ candidate: other }: Seen): boolean =>
    other.role === role && other.name === name && String(other.item?.texts) !== String(item?.texts);
  const isRepeated = !!item && !item.own && (!!column || (!!name && all.some(isCounterpart)));
  return !hasMemory && !use.collection && !namesRow && isRepeated ? doubt('another-item') : undefined;
};

/** A text field takes any text, and may not understand the one that a date field did. */
const isAnotherField: TrialRule = ({ candidate }, { fingerprint, use }) => {
  const [before = 'text', now = 'text'] = [fingerprint, candidate].map(({ attributes }) => attributes?.['type']);
  return use.needs === 'text' && /^(?:date|time|month|week)/.test(before) && before !== now
    ? doubt('state-differs')
    : undefined;
};

/** Nothing on a menu that has left its row says whose it is. */
const leftItsRecord: TrialRule = ({ candidate }, { fingerprint: { item, name, text } }) =>
  item?.texts.some((each) => each !== name && each !== text) && isInOpenedPopup(candidate)
    ? doubt('other-surroundings')
    : undefined;

const lacksWrittenRole: TrialRule = ({ candidate }, { clues: { role } }) => {
  const now = widgetRoleOf(candidate);
  return role && now && role !== now && !areOfOneFamily(role, now) ? doubt('role-differs') : undefined;
};

/** The caption of a value has the value's words, and is not the value. */
const isCaption: TrialRule = ({ candidate }, { use, clues, fingerprint }, all) => {
  const { text, tag, label } = candidate;
  // Any text stands before some other. One that has the remembered label is a value.
  if (label && label === fingerprint.label) return undefined;
  const labels =
    tag === 'label' || (!!text && all.some((other) => other.candidate.label === text && other.candidate.text));
  const isMeant = [...clues.words, clues.tag].some((word) => /^(?:label|title|caption|heading)$/.test(word ?? ''));
  return use.aboutText && labels && !isMeant ? doubt('role-differs') : undefined;
};

/** It still has all of the name or text that the locator gives. */
export function keepsWording({ candidate }: Seen, { clues: { wording } }: TrialSought): boolean {
  const holds = (text: string): boolean =>
    !!wording &&
    (sameText(text, wording) || ` ${wordsIn(text).join(' ')} `.includes(` ${wordsIn(wording).join(' ') || wording} `));
  return wordingsOf(candidate).some(holds);
}

export const TRIAL_RULES: readonly TrialRule[] = [
  conflictingWording,
  cannotAct,
  isWholePage,
  hasNoValue,
  hasNoText,
  oppositeHook,
  lacksState,
  numberMissing,
  elsewhereInList,
  isHeaderRow,
  isInEveryRow,
  isAnotherField,
  leftItsRecord,
  lacksWrittenRole,
  isCaption,
];
