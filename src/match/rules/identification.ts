// Elements that have no name to be known by: nameless boxes, values without a label, and collections.
import type { Candidate, ElementFacts } from '../../model/fingerprint.js';
import { captionOf } from '../identity.js';
import { sameText } from '../names.js';
import { identifiersOf, textSimilarity, wordingOf } from '../similarity.js';
import { doubt, isKnownByPlace, type Rule, type Sought } from '../sought.js';
import { tokensOf } from '../tokens.js';

/** Words that end an identifier without saying what the thing is. */
export const SCAFFOLDING =
  /^(?:root|container|wrapper|wrap|box|panel|el|element|inner|outer|new|next|ui|control|component|css|sc)$/;
const SAME_MEMBER = 0.5;

const hooksOf = (facts: ElementFacts): string[] => identifiersOf(facts).split(' ').filter(Boolean);

/** The word that says what the thing is: `chart` in `sales-chart` and in `Chart_root`. */
const headOf = (hook: string): string | undefined =>
  tokensOf(hook)
    .findLast((word) => !SCAFFOLDING.test(word))
    ?.replace(/s$/, '');

/** The author still calls it the same thing: no hook is lost, or a lost one has a successor with the same head. */
function keepsItsHooks(fingerprint: ElementFacts, candidate: Candidate): boolean {
  const [before, now] = [hooksOf(fingerprint), hooksOf(candidate)];
  const keepsOwn = ['id', 'testId', 'name'].some(
    (name) => fingerprint.attributes?.[name] && fingerprint.attributes[name] === candidate.attributes?.[name],
  );
  const lostHeads = before.filter((hook) => !now.includes(hook)).map(headOf);
  if (keepsOwn || (before.length > 0 && lostHeads.length === 0)) return true;
  return now.some((hook) => !before.includes(hook) && headOf(hook) !== undefined && lostHeads.includes(headOf(hook)));
}

export const unidentifiable: Rule = (candidate, sought) => {
  const identify = sought.fingerprint.collection
    ? identifiesCollection
    : isKnownByPlace(sought)
      ? identifiesValue
      : identifiesElement;
  return sought.respelled || identify(candidate, sought) ? undefined : doubt('unidentifiable');
};

function identifiesElement(candidate: Candidate, { fingerprint, use }: Sought): boolean {
  const { icon, label, column, role, item } = fingerprint;
  const isOnlyOfItsRole = role !== undefined && (item !== undefined || (use.needs !== 'pointer' && role !== 'img'));
  return (
    !!(wordingOf(fingerprint) || icon || label || column) || isOnlyOfItsRole || keepsItsHooks(fingerprint, candidate)
  );
}

/** A wrong subject fails a check of its whole text. A pattern or a read would take another element's text as the truth. */
const checksWholeText = ({ use }: Sought): boolean =>
  use.kind === 'check' &&
  use.aboutText === true &&
  !use.partial?.some((part) => typeof part !== 'string') &&
  !/aria|empty/i.test(use.action);

function identifiesValue(candidate: Candidate, sought: Sought): boolean {
  const { fingerprint } = sought;
  return (
    !!(captionOf(fingerprint) ?? fingerprint.column) ||
    /^(?:status|alert|heading|timer)$/.test(fingerprint.role ?? '') ||
    checksWholeText(sought) ||
    (!!fingerprint.text && sameText(fingerprint.text, candidate.text ?? '')) ||
    keepsItsHooks(fingerprint, candidate)
  );
}

function identifiesCollection(candidate: Candidate, sought: Sought): boolean {
  const { fingerprint } = sought;
  const members = fingerprint.collection?.texts.filter(Boolean) ?? [];
  const keepsMember = members.some((text) =>
    candidate.collection?.texts.some((other) => textSimilarity(text, other) >= SAME_MEMBER),
  );
  const keepsHooks = keepsItsHooks(fingerprint, candidate);
  // Without a word or a column in common, a class may stand for any subset.
  const isDelimited = fingerprint.collection?.grouping !== 'class' || keepsHooks || !!fingerprint.column;
  if (checksWholeText(sought)) return isDelimited;
  return keepsHooks || (keepsMember && (isDelimited || String(members) === String(candidate.collection?.texts)));
}
