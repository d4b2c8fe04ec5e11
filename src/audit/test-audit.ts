import { type Audited, orderKey } from '../model/breakage.js';
import { plural } from '../model/plain-text.js';
import { causeIn } from '../runner/json-report.js';
import type { TestResult } from '../runner/test-results.js';
import { type Choice, chooseBreakages } from './choose-breakages.js';
import { missingCheck, whatBroke } from './explain.js';
import type { AuditedTest, Status, TriedBreakage } from './result.js';

/** Each breakage of a test takes a Playwright run, which all tests share. */
const MOST_BREAKAGES = 6;
/** A test that gives up too early would seem to notice, so it gets well over what it needed when green. */
const PATIENCE = { leastMs: 1_000, timesGreen: 3 };

const auditedIn = (result: TestResult | undefined): Audited[] =>
  result?.records.flatMap(({ audited }) => audited ?? []) ?? [];

/** One test under audit: what is left to break in it, and what came of the rest. */
export class TestAudit {
  readonly key: string;
  readonly patienceMs: number;
  readonly servesOthers: boolean;
  readonly #choices: readonly Choice[];
  readonly #unknownSteps: number;
  readonly #tried: TriedBreakage[] = [];
  #failure: string | undefined;

  /** `test` is its result with nothing broken. */
  constructor(readonly test: TestResult) {
    const audited = auditedIn(test);
    const steps = audited.flatMap((each) => each.steps).filter(({ phase }) => /^(?:body|beforeEach)$/.test(phase));
    const longestWaitMs = Math.max(0, ...audited.map((each) => each.longestWaitMs));
    this.key = test.records[0] ? orderKey(test.records[0]) : '';
    this.patienceMs = PATIENCE.leastMs + PATIENCE.timesGreen * longestWaitMs;
    this.servesOthers = audited.some(({ servesOthers }) => servesOthers);
    const needed = steps.filter(({ kind }) => kind !== 'absence' && kind !== 'probe');
    const hasMemory = needed.some(({ isKnown }) => isKnown);
    this.#unknownSteps = needed.filter(({ isKnown, kind }) => !isKnown && (kind === 'action' || !hasMemory)).length;
    const isGreen = test.status === 'passed' && !test.isKnownBug;
    this.#choices = isGreen && (hasMemory || needed.length === 0) ? chooseBreakages(steps) : [];
    if (test.status !== 'passed') this.#failure = `fails with nothing broken: ${causeIn(test.error ?? test.status)}`;
  }

  get next(): Choice | undefined {
    return this.#tried.length < MOST_BREAKAGES ? this.#choices[this.#tried.length] : undefined;
  }

  get hasNoticed(): boolean {
    return this.#tried.some(({ outcome }) => outcome === 'noticed');
  }

  noteBroken(choice: Choice, result: TestResult | undefined): void {
    const wasBroken = result?.status !== 'skipped' && auditedIn(result).some((each) => each.wasBroken);
    const outcome = !wasBroken ? 'not-broken' : result?.status === 'passed' ? 'unnoticed' : 'noticed';
    this.#tried.push({
      kind: choice.breakage.kind,
      broke: whatBroke(choice),
      at: choice.at.usedAt,
      outcome,
      missing: outcome === 'unnoticed' ? missingCheck(choice) : undefined,
    });
  }

  /** A test that no longer passes unbroken may have failed for that reason all along. */
  noteUnbroken(result: TestResult | undefined): void {
    if (result?.status !== 'passed')
      this.#failure = `passed at first, and not when run again with nothing broken: ${causeIn(result?.error ?? 'it did not run')}`;
  }

  judge(): AuditedTest {
    const { file, line, titles, project } = this.test;
    const [status, reason] = this.#status();
    const untried = this.#choices.length - this.#tried.length;
    return { file, line, title: titles.at(-1) ?? '', titles, project, status, reason, breakages: this.#tried, untried };
  }

  #status(): [Status, string] {
    const { status, isKnownBug, records } = this.test;
    const count = (outcome: TriedBreakage['outcome']): number =>
      this.#tried.filter((tried) => tried.outcome === outcome).length;
    const all = plural(this.#tried.length, 'breakage');
    if (status === 'skipped') return ['skipped', 'did not run'];
    if (isKnownBug) return ['skipped', 'is marked as a known bug'];
    if (count('unnoticed') > 0) return ['weak', `still passes under ${count('unnoticed')} of ${all}`];
    if (this.#failure) return ['failing', this.#failure];
    if (records.length === 0) return ['skipped', 'is tagged @no-heal, so nothing is known of its steps'];
    if (this.#unknownSteps > 0)
      return ['no-memory', `has no memory of ${plural(this.#unknownSteps, 'step')}. Run it once, then audit again`];
    if (this.#tried.length === 0) return ['nothing-to-break', 'has no control, write or value to break'];
    if (count('not-broken') > 0) return ['not-broken', `${count('not-broken')} of ${all} never took place`];
    return ['sound', `noticed ${all}`];
  }
}
