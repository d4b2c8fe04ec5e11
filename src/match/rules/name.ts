import { likenessOf } from '../identity.js';
import { type Rule, veto } from '../sought.js';

export const conflictingName: Rule = (candidate, sought) =>
  likenessOf(sought.fingerprint, candidate, sought) === 'conflicting' ? veto('name-conflicts') : undefined;
