import { renamings } from '../match/chain/marks.js';
import { claimsOfKind, filtersOf, linksOf, type Segment, testsIn } from '../match/chain/segment.js';
import type { ReadOptions } from '../match/mask-facts.js';
import { type Chain, distinctChains, link, type Link, optionsOf, printChain } from '../model/chain.js';
import type { Candidate, ElementFacts } from '../model/fingerprint.js';
import type { StepUse } from '../model/step.js';
import { byKind, css, elementLocators } from './element-locators.js';
import { generateLocators, type GenerateOptions, targetOf } from './generate.js';
import type { Place } from './locate.js';
import { fromOutline } from './scopes.js';

const MAX_CHOICES = 16;

/** A locator of a test that no longer finds its element. */
export interface BrokenLocator {
  readonly place: Place;
  readonly branch: readonly Segment[];
  /** How many leading segments of the branch still match. */
  readonly resolved: number;
  readonly sought: {
    readonly use: StepUse;
    readonly broken: readonly Segment[];
    /** Absent without memory. */
    readonly fingerprint?: ElementFacts | undefined;
  };
}

/** Keeps the links that still match, and the filters, positions and states that the test wrote. */
function optionsFor(locator: BrokenLocator, element: Candidate, { live }: ReadOptions) {
  const { branch, resolved, sought } = locator;
  const { use, broken } = sought;
  const target = broken.at(-1);
  const withoutText =
    use.aboutText === true || (use.kind !== 'action' && claimsOfKind(branch.slice(-1), 'text').length === 0);
  const single = use.collection ? undefined : target;
  const checksText = use.kind === 'presence' || use.aboutText;
  const narrowing = single ? [...(checksText ? testsIn(single, 'text') : []), ...testsIn(single, 'state')] : [];

  // A filtered container keeps its filter, which may hold a variable, and gets a new base. So does a filtered target.
  const filters = broken.slice(0, -1).findLast(({ refinements }) => refinements.length > 0)?.refinements;
  const outlines = [element.item?.outline ?? [], element.trail ?? []].flat();
  const containers = filters ? outlines.map(fromOutline).flatMap(byKind).slice(0, 6) : [];
  const own = (single ? elementLocators(element, withoutText) : byKind(element)).slice(0, 5);
  const tails = [single ? linksOf([single]) : target ? [target.base] : [], ...own.map((way) => [...way, ...narrowing])];
  const bases = single?.refinements.length ? [...byKind(element), css(element.tag)] : [];
  return {
    within: linksOf(branch.slice(0, Math.min(resolved, branch.length - 1))),
    preferred: [
      ...containers.flatMap((container) => tails.map((tail) => [...container, ...(filters ?? []), ...tail])),
      ...bases.map((base) => [...base, ...(single ? filtersOf(single) : [])]),
    ],
    narrowing,
    withoutText,
    // A locator is committed, so one that quotes private data comes last.
    costOf: (chain: Chain): number => {
      const printed = printChain(chain.filter((each) => !linksOf(broken).includes(each) && !narrowing.includes(each)));
      return live.holdsSecret(printed) ? Infinity : Number(live.holdsData(printed));
    },
  } satisfies GenerateOptions;
}

/** With the links that lead into its frame, and a collection's filters. */
function completed({ place, sought: { use, broken } }: BrokenLocator, chain: Chain): Chain {
  const target = broken.at(-1);
  return [...place.entry, ...chain, ...(use.collection && target ? filtersOf(target) : [])];
}

/** The locator that should stand in the test. `earlier` is what worked last time. */
export async function bestReplacement(
  locator: BrokenLocator,
  element: Candidate,
  readOptions: ReadOptions,
  earlier?: Chain,
): Promise<Chain | undefined> {
  const { within, costOf, ...options } = optionsFor(locator, element, readOptions);
  const isEarlier = (chain: Chain): boolean =>
    printChain(earlier ?? []) === printChain(completed(locator, [...within, ...chain]));
  const ranked = { ...options, within, costOf: (chain: Chain) => (isEarlier(chain) ? -1 : costOf(chain)) };
  const [best] = await generateLocators(targetOf(locator.place.frame, element), ranked);
  return best && completed(locator, best);
}

/** The same link as a selector, for a place in the source that only takes text. */
function asSelector(made: Link, testIdAttribute: string): Link {
  const [subject] = made.args;
  const { name } = optionsOf(made);
  if (typeof subject !== 'string' || made.at) return made;
  if (made.method === 'getByTestId') return link('locator', `[${testIdAttribute}=${JSON.stringify(subject)}]`);
  return made.method === 'getByRole' && typeof name === 'string'
    ? link('locator', `role=${subject}[name=${JSON.stringify(name)}]`)
    : made;
}

/** A repair needs a choice: one place in the source may serve several elements, hold a variable, or be a constant. */
export async function allReplacements(
  locator: BrokenLocator,
  element: Candidate,
  readOptions: ReadOptions,
): Promise<Chain[]> {
  const { place, sought } = locator;
  const target = targetOf(place.frame, element);
  const confirmed = async (chains: readonly Chain[]): Promise<Chain[]> => {
    const answers = await Promise.all(chains.map((chain) => target.compare(chain)));
    return chains.filter((_, index) => answers[index]?.others === 0);
  };
  const { text } = element;
  const isWorded =
    sought.use.kind === 'presence' && text && !text.includes('{{') && !readOptions.live.holdsSecret(text);
  const options = optionsFor(locator, element, readOptions);
  const generated = await generateLocators(target, { ...options, limit: MAX_CHOICES });
  const spellings = [...generated, ...(isWorded ? [[link('getByText', text, { exact: true })]] : [])].flatMap(
    (chain) => [chain, chain.map((made) => asSelector(made, readOptions.testIdAttribute))],
  );
  const [found, renamed] = await Promise.all([
    confirmed(distinctChains(spellings)),
    confirmed(sought.fingerprint ? renamings(place.local, sought.fingerprint, element) : []),
  ]);
  return [...found.map((chain) => completed(locator, chain)), ...renamed.map((chain) => [...place.entry, ...chain])];
}
