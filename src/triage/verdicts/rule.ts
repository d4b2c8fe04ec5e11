import type { Failure } from '../../model/triage.js';
import type { TestFacts } from '../test-facts.js';

/** `cause` is in words here, and equal for failures that have one. */
export type Diagnosis = Pick<Failure, 'verdict' | 'confidence' | 'summary' | 'cause' | 'advice'>;

/** Gives a verdict where it sees its own kind of evidence. */
export type Rule = (facts: TestFacts) => Diagnosis | undefined;
