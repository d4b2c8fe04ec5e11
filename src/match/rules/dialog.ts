import { related } from '../names.js';
import { doubt, type Rule } from '../sought.js';
import { equivalent, hasNoNamesake } from './context.js';

export const anotherDialog: Rule = (candidate, sought, sighting) => {
  const [before, now] = [sought.fingerprint.dialog, candidate.dialog];
  if (before === undefined || now === undefined) return before === now ? undefined : doubt('another-dialog');
  if (!before || equivalent(before, now)) return undefined;
  // A dialog's title says what its buttons do, so a word more may be another question.
  const saysLess = !now || (related(before, now) && now.length < before.length);
  return saysLess && hasNoNamesake(candidate, sought, sighting) ? undefined : doubt('another-dialog');
};
