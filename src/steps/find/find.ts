import type { Frame } from '@playwright/test';
import { claimsOf, claimsOfKind, linksOf, type Segment } from '../../match/chain/segment.js';
import { asFirst, type Branch, branchesOf, splitAtFrames } from '../../match/chain/segments.js';
import { isSameElement, type Match, match } from '../../match/match.js';
import { sameText } from '../../match/names.js';
import type { Sought } from '../../match/sought.js';
import { type Chain, printChain } from '../../model/chain.js';
import type { Fingerprint, Screen, Sighting } from '../../model/fingerprint.js';
import type { StepUse } from '../../model/step.js';
import { brokenClaim } from './holds.js';
import { filled, type ReadOptions, masked, recognised } from '../../match/mask-facts.js';
import { countOf, enter, locate, nameFrame, type Place } from '../../locators/locate.js';
import { hooksInDocument } from './page-hooks.js';
import { oddnessOf } from '../../secrets/shapes.js';
import { printHook } from '../../model/hook.js';
import { callPage } from '../../browser/page-call.js';
import { revealed } from '../../match/reveal.js';

export interface Search {
  readonly frame: Frame;
  /** The locator that broke. Empty to search by the fingerprint alone. */
  readonly chain: Chain;
  /** As it is stored. */
  readonly fingerprint: Fingerprint;
  readonly use: StepUse;
  /** Choose among the locator's own matches, as when it has come to match several. */
  readonly among?: boolean | undefined;
  /** Search inside the locator's match, which has become the control's wrapper. */
  readonly inside?: boolean | undefined;
  /** Choose among the matches of this respelling of the links in the last frame. */
  readonly respelled?: Chain | undefined;
  /** The fingerprint is another test's. */
  readonly lookAlikesUnknown?: boolean | undefined;
}

export interface Finding {
  readonly place: Place;
  readonly branch: Branch;
  /** How many leading segments of the branch still match, and so bound the search. */
  readonly resolved: number;
  readonly sought: Sought;
  readonly screen: Screen;
  readonly match: Match;
  /** The links in the last frame, where they only had to be respelled. */
  readonly respelled?: Chain | undefined;
  /** It is for a test's step that no effect can prove. */
  readonly isCheck?: boolean | undefined;
  /** Why a check on what was found would say something else than it did. */
  readonly notRespelled?: string | undefined;
}

/** Looks once for a remembered element. Undefined where the page gave no answer. */
export async function find(search: Search, readOptions: ReadOptions): Promise<Finding | undefined> {
  const findings: Finding[] = [];
  for (const place of await placesFor(search)) {
    for (const branch of branchesOf(place.local).slice(
      0,
      search.among || search.inside || search.respelled ? 1 : undefined,
    )) {
      const finding = await findIn(place, branch, search, readOptions);
      if (finding) findings.push(finding);
    }
  }
  const merit = ({ match: result }: Finding): number =>
    result.outcome === 'found'
      ? 2 + Number(isSameElement(result.best)) + Number(result.best.doubts.length === 0)
      : (result.closest?.score ?? 0);
  const [best, next] = findings.sort((a, b) => merit(b) - merit(a));
  if (best?.match.outcome !== 'found' || next?.match.outcome !== 'found') return best;
  const isTie =
    merit(best) === merit(next) &&
    (search.use.collection || best.match.best.candidate.ref !== next.match.best.candidate.ref);
  return isTie
    ? {
        ...best,
        match: { outcome: 'unsure', reason: 'ambiguous', closest: best.match.best, ranked: best.match.ranked },
      }
    : best;
}

/** Where the frame's own locator broke, the frames that have its remembered title are searched. */
export async function placesFor({
  frame,
  chain,
  fingerprint,
}: Pick<Search, 'frame' | 'chain'> & { readonly fingerprint: Fingerprint | undefined }): Promise<Place[]> {
  const place = await enter(frame, chain);
  if (place) return [place];
  const { owners, local } = splitAtFrames(chain);
  const saysOnlyWhich = (segment: Segment): boolean =>
    claimsOf(segment).every(({ kind }) => kind === 'identifier' || kind === 'class');
  const [owner = []] = owners;
  // Nothing in the page itself can stand for an element in a frame, but the refusal should say so.
  const outside = frame.parentFrame() ? [] : [{ frame, entry: [], local }];
  if (owners.length !== 1 || !branchesOf(owner).flat().every(saysOnlyWhich)) return outside;
  const children = await Promise.all(
    frame.childFrames().map(async (child) => ({ child, named: await nameFrame(child) })),
  );
  const titled = children.flatMap(({ child, named }) =>
    named && sameText(named.name, revealed(fingerprint?.screen.frame ?? '', named.name))
      ? { frame: child, entry: named.entry, local }
      : [],
  );
  return titled.length > 0 ? titled : outside;
}

async function findIn(
  place: Place,
  branch: Branch,
  search: Search,
  readOptions: ReadOptions,
): Promise<Finding | undefined> {
  const { frame, local } = place;
  const matches = search.among || search.inside;
  const { resolved, count } = matches ? { resolved: branch.length, count: 0 } : await resolvedPart(frame, branch);
  const hint = filled(readOptions, search.fingerprint);
  const scope = search.respelled ?? (matches ? local : linksOf(branch.slice(0, resolved)));
  const where = search.among || search.respelled ? 'among' : resolved > 0 ? 'inside' : 'document';
  const request = { testIdAttribute: readOptions.testIdAttribute, hint, where } as const;
  const [seen, classesInCode] = await Promise.all([
    callPage(frame, 'search', request, scope.length > 0 ? locate(frame, scope) : undefined),
    search.respelled ? [] : classesInDocument(frame, branch.slice(resolved), search.use),
  ]);
  if (!seen) return undefined;

  const shown = masked(readOptions, {
    ...seen,
    screen: { ...seen.screen, frame: frame.parentFrame() ? 'frame' : undefined },
  });
  const [sighting, fingerprint] = [filled(readOptions, shown), recognised(readOptions, search.fingerprint, shown)];
  const plain = soughtIn({ branch, resolved, count, fingerprint, sighting, use: search.use }, readOptions);
  const sought: Sought = {
    ...plain,
    pinned: !!search.respelled || plain.pinned,
    respelled: search.respelled && true,
    lookAlikesUnknown: search.lookAlikesUnknown,
    classesInCode,
  };
  const result = match(sought, sighting);
  const finding = { place, branch, resolved, sought, screen: sighting.screen, match: result };
  if (result.outcome !== 'found' || search.respelled) return finding;
  const reason = await brokenClaim(frame, result.best.candidate, sought);
  return reason
    ? {
        ...finding,
        match: { outcome: 'none', reason, closest: { ...result.best, veto: reason }, ranked: result.ranked },
      }
    : finding;
}

interface Look extends Pick<Finding, 'branch' | 'resolved'>, Pick<Sought, 'fingerprint' | 'use'> {
  /** How many elements the resolved segments match. */
  readonly count: number;
  readonly sighting: Sighting;
}

export function soughtIn(
  { branch, resolved, count, fingerprint, sighting, use }: Look,
  readOptions: ReadOptions,
): Sought {
  const tookFirst = fingerprint.position && claimsOfKind(branch, 'position').length === 0;
  const broken = (tookFirst ? asFirst(branch) : branch).slice(resolved);
  const holders = sighting.candidates.filter(
    ({ item, role, name }) => item && role === fingerprint.role && name === fingerprint.name,
  );
  const picksOneItem = branch
    .slice(0, resolved)
    .flatMap(claimsOf)
    .some(({ kind }) => kind === 'text' || kind === 'position');
  return {
    fingerprint,
    use,
    broken,
    pinned: count === 1 && holders.length === 1 && picksOneItem,
    writtenInPath: fingerprint.screen.path.split('/').filter((part) => isWrittenWord(part, readOptions)),
    values: readOptions.live.madeUpIn(printChain(linksOf(broken))),
  };
}

/** An action's own class is not asked for: a restyled button leaves its old class in the styles, and has a proof. */
async function classesInDocument(frame: Frame, broken: Branch, { kind }: StepUse): Promise<string[]> {
  const names = claimsOfKind(kind === 'action' ? broken.slice(0, -1) : broken, 'class').map(({ name }) => name);
  const hooks = names.map((value) => ({ attribute: 'class', value }));
  const found = hooks.length > 0 ? await hooksInDocument(frame, hooks) : [];
  return hooks.filter((hook) => found.includes(printHook(hook))).map(({ value }) => value);
}

const isWrittenWord = (part: string, { live }: ReadOptions): boolean =>
  /^\p{L}+$/u.test(part) &&
  oddnessOf(part) === 0 &&
  [part, part.replace(/^./u, (first) => first.toUpperCase())].some((each) => live.isWritten(each));

/** Bare tags in the middle of a selector describe the old layout, and say nothing about where the element belongs. */
const constrains = (segment: Segment): boolean =>
  segment.endsLink === true ||
  claimsOf(segment).some((claim) => (claim.kind === 'identifier' ? claim.distinctive : claim.kind !== 'position'));

export async function resolvedPart(frame: Frame, branch: Branch): Promise<{ resolved: number; count: number }> {
  const firstSideways = branch.findIndex(({ sideways }) => sideways);
  const lastSideways = branch.findLastIndex(({ sideways }) => sideways);
  for (let resolved = branch.length - 1; resolved > 0; resolved--) {
    const containsTarget = firstSideways < 0 || resolved < firstSideways || resolved > lastSideways;
    const last = branch[resolved - 1];
    const count =
      last && containsTarget && constrains(last) ? await countOf(frame, linksOf(branch.slice(0, resolved))) : 0;
    if (count) return { resolved, count };
  }
  return { resolved: 0, count: 0 };
}
