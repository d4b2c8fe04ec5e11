import { doubt, type Rule } from '../sought.js';
import { equivalent } from './context.js';

export const anotherColumn: Rule = ({ column }, { fingerprint }) =>
  !column || !fingerprint.column || equivalent(fingerprint.column, column) ? undefined : doubt('another-column');
