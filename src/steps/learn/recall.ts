import { alignBySource, keyText, seriesOf } from '../../match/align.js';
import { identityText, isOutdated } from '../../match/merge-memory.js';
import { printChain } from '../../model/chain.js';
import type { Fingerprint } from '../../model/fingerprint.js';
import type { RememberedStep, RememberedTest, StepKey, TestIdentity } from '../../model/memory.js';
import type { Archive } from '../../store/archive.js';
import { readLayouts } from '../../store/cache.js';
import type { FormerProjects } from '../../store/former-projects.js';
import { fingerprintId } from '../../store/memory-format.js';
import { holdsTitles } from '../../store/test-source.js';

/** What memory knows about a step. */
export interface Recollection {
  readonly step: RememberedStep & { readonly fingerprint: Fingerprint };
  readonly test: RememberedTest;
  /** False where it is another test's memory, which can only lead to a proposal. */
  readonly isOwn: boolean;
}

/** One test's view of the project's memory. */
export class Recall {
  readonly test: RememberedTest | undefined;
  readonly #archive: Archive;
  readonly #spec: string;
  readonly #identity: TestIdentity;
  readonly #steps: ReadonlyMap<string, RememberedStep>;
  readonly #formerProjects: FormerProjects | undefined;
  readonly #taken: StepKey[] = [];
  /** The former selves that a step was recollected from. */
  readonly #drawnOn = new Set<RememberedTest>();

  constructor(archive: Archive, spec: string, identity: TestIdentity, formerProjects?: FormerProjects) {
    this.#formerProjects = formerProjects;
    this.#archive = archive;
    this.#spec = spec;
    this.#identity = identity;
    this.test = archive
      .testsOf(spec)
      .find((test) => test.variant === identity.variant && identityText(test) === identityText(identity));
    this.#steps = new Map(this.test?.steps.map((step) => [keyText(step), step]));
  }

  get isNewOrOutdated(): boolean {
    return this.test?.steps.some(isOutdated) ?? true;
  }

  /** The step under exactly this key. Each step of the test is asked for once, in order. */
  known(key: StepKey): RememberedStep | undefined {
    this.#taken.push(key);
    return this.#steps.get(keyText(key));
  }

  /** For a step whose locator is broken on the screen at `path`. */
  recollect(key: StepKey, path: string): Recollection | undefined {
    const own = this.test && (this.#align(key, this.test, path) ?? alignBySource(key, this.test.steps));
    if (own && this.test) return this.#recollection(own, this.test, true);
    const others = this.#archive.all().flatMap(({ file, tests }) => tests.map((test) => ({ file, test })));
    const formerSelves = others
      .filter(({ file, test }) => this.#isFormerSelf(file, test))
      .flatMap(({ test }) => this.#recollection(this.#align(key, test, path), test, true) ?? []);
    if (formerSelves.length > 0) {
      for (const { test } of formerSelves) this.#drawnOn.add(test);
      return agreed(formerSelves, true);
    }
    const usesLocator = (step: RememberedStep): boolean =>
      step.action === key.action &&
      step.fingerprint?.screen.path === path &&
      printChain(step.locator) === printChain(key.locator);
    return agreed(
      others.flatMap(({ test }) =>
        test.steps.filter(usesLocator).flatMap((step) => this.#recollection(step, test, false) ?? []),
      ),
      false,
    );
  }

  /** The variant whose memory of this test is left over from a renamed project. */
  get formerVariant(): string | undefined {
    const [former, ...others] = this.#underFormerProjects();
    return others.length === 0 && former && this.#formerProjects?.areGoneForGood ? former.variant : undefined;
  }

  /**
   * What the test takes over from before it or its project was renamed. A test that heals learns nothing from there on,
   * so that would be lost. Of several former selves, those that share most steps count, as far as they agree.
   */
  inherited(hasHealed: boolean): RememberedTest | undefined {
    const renamed = this.formerVariant === undefined ? [] : this.#underFormerProjects();
    const selves = [...new Set([...renamed, ...(hasHealed ? this.#drawnOn : [])])];
    const most = Math.max(...selves.map((test) => this.#sharedSteps(test)));
    const [first, ...others] = selves.filter((test) => this.#sharedSteps(test) === most);
    if (!first) return undefined;
    const isAgreed = (step: RememberedStep): boolean =>
      others.every(({ steps }) => steps.some((other) => JSON.stringify(other) === JSON.stringify(step)));
    return { ...first, steps: first.steps.filter(isAgreed) };
  }

  /** The steps with a fingerprint in this test, and then in the rest of its spec. */
  stepsNearby(): RememberedStep[] {
    const others = this.#archive
      .testsOf(this.#spec)
      .filter((test) => test !== this.test && test.variant === this.#identity.variant);
    return [this.test ?? [], others].flat().flatMap(({ steps }) => steps.filter(({ fingerprint }) => fingerprint));
  }

  /** A step that was added on another screen shifts the occurrences; the screen sets that right. */
  #align(key: StepKey, test: RememberedTest, path: string): RememberedStep | undefined {
    const series = test.steps.filter((step) => seriesOf(step) === seriesOf(key));
    const exact = series.find(({ occurrence }) => occurrence === key.occurrence);
    const [onScreen, ...more] = series.filter(({ fingerprint }) => fingerprint?.screen.path === path);
    const takenHere = this.#taken.filter((other) => seriesOf(other) === seriesOf(key)).length;
    const isShifted = exact ? !exact.optional : takenHere > series.length && series.length > 1;
    return isShifted && onScreen && more.length === 0 && onScreen.occurrence < key.occurrence ? onScreen : exact;
  }

  /** This test before it was renamed or moved: its source is gone, and it took the steps that this one has taken. */
  #isFormerSelf(file: string, test: RememberedTest): boolean {
    if (test.variant !== this.#identity.variant) return file === this.#spec && this.#isUnderFormerProject(test);
    if (test === this.test) return false;
    const sameTitle = test.titles.at(-1) === this.#identity.titles.at(-1);
    if (!sameTitle && (file !== this.#spec || test.computedTitle || test.titles.length === 0)) return false;
    return (
      this.#sharedSteps(test) * 2 >= this.#taken.length &&
      !holdsTitles(this.#archive.root, file, test.computedTitle ? [] : test.titles)
    );
  }

  #sharedSteps(test: RememberedTest): number {
    const keys = new Set(test.steps.map(keyText));
    return this.#taken.filter((key) => keys.has(keyText(key))).length;
  }

  #underFormerProjects(): RememberedTest[] {
    return this.test ? [] : this.#archive.testsOf(this.#spec).filter((test) => this.#isUnderFormerProject(test));
  }

  #isUnderFormerProject({ titles, variant }: RememberedTest): boolean {
    return (
      titles.join('\n') === this.#identity.titles.join('\n') &&
      !!this.#formerProjects?.includes(variant, this.#identity.variant)
    );
  }

  #recollection(known: RememberedStep | undefined, test: RememberedTest, isOwn: boolean): Recollection | undefined {
    const isHere = test === this.test;
    const step = known && isHere ? this.#archive.looks.latest({ ...this.#identity, file: this.#spec }, known) : known;
    if (!step?.fingerprint) return undefined;
    const layout = isHere
      ? readLayouts(this.#archive.root, this.#spec).get(fingerprintId(step.fingerprint))
      : undefined;
    return { step: { ...step, fingerprint: { ...step.fingerprint, ...layout } }, test, isOwn };
  }
}

/** Memories that disagree about the element are no memory. */
function agreed(recollections: readonly Recollection[], onEffect: boolean): Recollection | undefined {
  const gist = ({ step: { fingerprint, effect, optional } }: Recollection): string =>
    JSON.stringify([
      fingerprint.role,
      fingerprint.name,
      fingerprint.label,
      fingerprint.item,
      onEffect && [effect, optional],
    ]);
  return new Set(recollections.map(gist)).size === 1 ? recollections[0] : undefined;
}
