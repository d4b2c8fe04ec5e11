/** Why a step was not healed. The codes are stable; more may be added. */
export const REASONS = {
  'no-candidate': 'nothing like it is on the page',
  'no-memory': 'only another test remembers this locator',
  optional: 'a passing test once found this element absent',
  'look-alike': 'it is a look-alike, which was on the page beside the remembered element',
  'name-conflicts': 'the name has another meaning',
  'name-differs': 'the name is different',
  'role-lost': 'it no longer has the role that the locator names',
  'role-differs': 'the role is different',
  'cannot-act': 'it cannot take the action',
  'another-language': 'the page is in another language',
  'another-screen': 'this is another screen',
  'another-frame': 'it is in another frame',
  'another-dialog': 'it is in another dialog',
  'another-item': 'it is in another row or card',
  'item-reworded': 'its row or card has other words than the remembered one, and may be another record',
  'another-column': 'it is in another column',
  'another-section': 'it is in another section',
  'other-surroundings': 'the text that used to surround it is gone',
  'position-differs': 'it is not at the position that the locator names',
  'state-differs': 'what the locator says about it is no longer true',
  'field-renamed': 'its form now sends it under another name',
  'text-differs': 'the text that the locator checks is not there',
  'not-respelled': 'a check heals only where its locator is merely respelled',
  'class-dropped': 'a class in the locator was dropped, so it may have been a state',
  'hook-swapped': 'it has no name, and its hook now has another word',
  'link-differs': 'it leads to another address',
  'rest-differs': 'the rest of its text changed',
  'value-missing': 'it does not show the value that the locator was built from',
  unidentifiable: 'too little identifies it',
  'identity-elsewhere': "another element now has the remembered element's id",
  ambiguous: 'several elements fit equally well',
  'no-effect': 'the step has no remembered effect to prove a heal by',
  'effect-differs': 'it changes the page in another way than before',
  'needs-review': 'the policy asks for a review',
  'absence-untrue': 'it was there when an earlier check in this test said that it was absent',
  'absence-unknown': 'an earlier check in this test said that it was absent, and that can no longer be known',
  'check-dead': 'a negative check names a hook that the page no longer has, so it cannot fail',
  rejected: 'a person rejected this heal',
  'too-late': 'it was not certain before the deadline',
  suggested: 'MENDWRIGHT=suggest heals nothing',
} as const;

export type Reason = keyof typeof REASONS;

/** In words, which are more particular than the code's own where a step has them. */
export const whyRefused = ({
  reason,
  detail,
}: {
  readonly reason: Reason;
  readonly detail?: string | undefined;
}): string => detail ?? REASONS[reason];
