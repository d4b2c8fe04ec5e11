import type { NameRelation } from '../match/names.js';
import type { MendwrightOptions } from '../model/options.js';
import type { Patch } from '../model/patch.js';

export type Decision = 'automatic' | 'review' | 'blocked';

export type ChangeKind = Patch['kind'];

export interface LocatorChange {
  readonly kind: 'locator';
  /** `'subject'` is the element that an assertion or a read is about. */
  readonly use: 'action' | 'subject';
  /** What says that both locators mean one element. `'source'` is their own text, in a diff. */
  readonly basis: 'memory' | 'source' | 'model' | 'none';
  readonly name: 'identical' | NameRelation;
  readonly sameRole: boolean;
  /** Anything else that keeps it from being certain, as a sentence fragment. */
  readonly doubt?: string | undefined;
  /** Why a subject's new locator is more than another spelling of the old one, as a sentence fragment. */
  readonly notRespelled?: string | undefined;
}

interface AssertionChange {
  readonly kind: 'assertion';
  /** `'weaker'` covers a check that was removed, negated or given another expected value. */
  readonly direction: 'stronger' | 'weaker' | 'unknown';
}

interface WaitChange {
  readonly kind: 'wait';
  readonly direction: 'longer' | 'shorter';
}

export type Change =
  | LocatorChange
  | AssertionChange
  | WaitChange
  | { readonly kind: 'skip' | 'data' | 'flow' | 'config' };

export interface Ruling {
  readonly decision: Decision;
  readonly reason: string;
}

const automatic = (reason: string): Ruling => ({ decision: 'automatic', reason });
const review = (reason: string): Ruling => ({ decision: 'review', reason });

/** The one policy. Run-time healing, repair, the diff review and agents' edits all ask it. */
export function decide(change: Change, options: MendwrightOptions = {}): Ruling {
  switch (change.kind) {
    case 'locator':
      return decideLocator(change, options);
    case 'assertion':
      if (change.direction === 'stronger') return automatic('the test checks more than before');
      if (change.direction === 'unknown') return review('what the test checks could not be resolved');
      return { decision: 'blocked', reason: 'only a person may change what a test checks' };
    case 'wait':
      return change.direction === 'shorter' ? automatic('the test waits less') : review('the test waits longer');
    case 'skip':
      return review('a test that does not run may hide a bug');
    case 'data':
      return review('the test data changed');
    case 'flow':
      return review('the steps changed');
    case 'config':
      return review('the configuration changed');
  }
}

function decideLocator(change: LocatorChange, options: MendwrightOptions): Ruling {
  if (change.basis === 'model') return review('a model chose the element');
  if (change.basis === 'none') return review('this test has no memory of the element');
  if (change.use === 'subject' && change.notRespelled) return review(change.notRespelled);
  if (change.name === 'conflicting') return review('the name has another meaning');
  if (change.name === 'different') return review('the name is different');
  if (!change.sameRole) return review('the role is different');
  if (change.doubt) return review(change.doubt);
  if (change.name === 'equivalent' && options.names === 'exact')
    return review("the name changed, and names is 'exact'");
  if (change.use === 'subject' && options.assertionSubjects === false) return review('assertionSubjects is false');
  if (change.use === 'subject' && change.basis === 'source') return review('nothing shows that it is the same one');
  const name = change.name === 'identical' ? 'same name' : 'equivalent name';
  return automatic(change.basis === 'memory' ? `same role, ${name}, same context` : `same role, ${name}`);
}

const SEVERITY: readonly Decision[] = ['automatic', 'review', 'blocked'];

export const strictest = (decisions: readonly Decision[]): Decision =>
  SEVERITY.findLast((decision) => decisions.includes(decision)) ?? 'automatic';
