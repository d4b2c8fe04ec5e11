// What the test wrote in its locator still holds. Claims that Playwright can test itself are tested in the page.
import type { Candidate } from '../../model/fingerprint.js';
import { claimsOfKind } from '../chain/segment.js';
import { compareNames, wordsOf } from '../names.js';
import { doubt, type Rule, veto } from '../sought.js';

export const roleLost: Rule = ({ role, ariaHidden }, { broken }) =>
  (!role || ariaHidden) && claimsOfKind(broken.slice(-1), 'role').length > 0 ? doubt('role-lost') : undefined;

export const positionDiffers: Rule = ({ position }, { fingerprint, broken, use, respelled }) => {
  // Playwright itself has counted among the matches of a respelled locator.
  if (respelled) return undefined;
  if (use.collection)
    return claimsOfKind(broken, 'position').some((claim) => claim.link) ? doubt('position-differs') : undefined;
  const moved = claimsOfKind(broken, 'position').some(({ from }) => position?.[from] !== fingerprint.position?.[from]);
  return moved ? veto('position-differs') : undefined;
};

/** `.card h3` with `first()` counts over every card, even where they form no list, or several. */
export const rankDiffers: Rule = ({ rank, rankInScope, item }, { fingerprint, broken, respelled }) => {
  if (respelled) return undefined;
  const moved = claimsOfKind(broken, 'position').some(({ from, index, link }) => {
    const isAmongSiblings = link && item && fingerprint.item;
    const isAsWritten = index !== undefined && rankInScope?.[from] === index;
    return !isAmongSiblings && !isAsWritten && rank?.[from] !== fingerprint.rank?.[from];
  });
  return moved ? veto('position-differs') : undefined;
};

export const unreadableSelector: Rule = (_, { broken, respelled }) =>
  !respelled && claimsOfKind(broken, 'opaque').length > 0 ? doubt('unidentifiable') : undefined;

const everythingSaidBy = (candidate: Candidate): string =>
  [
    candidate.name,
    candidate.text,
    candidate.label,
    candidate.dialog,
    ...Object.values(candidate.attributes ?? {}),
    candidate.classes,
    candidate.trail,
    candidate.item?.outline,
    candidate.item?.texts,
    candidate.sections,
    candidate.near,
  ]
    .flat()
    .join(' ');

/** `#order-${id}` means this run's order, not the one that looks as the remembered order did. */
export const liveValueMissing: Rule = (candidate, { values = [], fingerprint, respelled }) => {
  if (respelled) return undefined;
  const said = ` ${wordsOf(everythingSaidBy(candidate)).join(' ')} `;
  const isNamedBy = (value: string): boolean =>
    compareNames(value, fingerprint.name ?? fingerprint.text ?? '') === 'equivalent';
  return values.some((value) => !isNamedBy(value) && !said.includes(` ${wordsOf(value).join(' ')} `))
    ? doubt('value-missing')
    : undefined;
};

/** Under a partial matcher, the text that the matcher does not look at is all that identifies the subject. */
export const restDiffers: Rule = (candidate, { fingerprint, use }) => {
  const { partial } = use;
  if (!partial) return undefined;
  const textsOf = (facts: Candidate | typeof fingerprint): readonly string[] =>
    facts.collection?.texts ?? [facts.text ?? ''];
  const without = (text: string): string =>
    partial.reduce<string>(
      (rest, part) => (typeof part === 'string' ? rest.replace(part.toLowerCase(), ' ') : rest),
      partial
        .reduce<string>((rest, part) => (typeof part === 'string' ? rest : rest.replace(part, ' ')), text)
        .toLowerCase(),
    );
  const [before, now] = [textsOf(fingerprint).join(' '), textsOf(candidate).join(' ')];
  const relation = compareNames(without(before), without(now));
  // Where the expected part is missing altogether, the check is left to fail by itself.
  const failsAnyway =
    without(now) === now.toLowerCase() &&
    without(before) !== before.toLowerCase() &&
    !partial.some(
      (part) =>
        typeof part === 'string' &&
        now.replaceAll(' ', '').toLowerCase().includes(part.replaceAll(' ', '').toLowerCase()),
    );
  if (relation === 'equivalent' || failsAnyway) return undefined;
  return relation === 'conflicting' ? veto('rest-differs') : doubt('rest-differs');
};
