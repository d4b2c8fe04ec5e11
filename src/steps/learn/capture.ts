import { claimsOfKind } from '../../match/chain/segment.js';
import { asFirst, branchesOf, membersOf } from '../../match/chain/segments.js';
import { prefixesOf } from '../../match/hooks/words.js';
import { hooksIn } from '../../match/hooks/written-hooks.js';
import { toFingerprint } from '../../match/to-fingerprint.js';
import type { Chain } from '../../model/chain.js';
import type { Contents } from '../../model/contents.js';
import type { Candidate, Fingerprint } from '../../model/fingerprint.js';
import type { Description, WatchRequest } from '../../model/page-api.js';
import type { StepUse } from '../../model/step.js';
import { type ReadOptions, masked } from '../../match/mask-facts.js';
import { countOf, locate, nameFrame, type Place } from '../../locators/locate.js';
import { callPage } from '../../browser/page-call.js';

/** Is told what the page holds, in the round trip of a capture. */
export interface ContentsReader {
  readonly id: string;
  note(contents: Contents): void;
}

export interface CaptureOptions {
  readonly takesFirst?: boolean | undefined;
  readonly mustShow?: boolean | undefined;
  /** Also start to watch what the step changes, in the same round trip. */
  readonly watch?: WatchRequest | undefined;
  readonly reader?: ContentsReader | undefined;
}

export interface Capture extends Pick<Description, 'count' | 'ended' | 'fields'> {
  /** With placeholders for live values, ready to be stored. */
  readonly fingerprint?: Fingerprint | undefined;
}

const withoutIndex = (chain: Chain): Chain => chain.filter(({ method }) => !/^(?:first|last|nth)$/.test(method));

/** Whether an index counts elements that the position among items and twins leaves out. */
function needsRank(
  { position, name, role }: Candidate,
  matches: number | undefined,
  use: StepUse,
  hasText: boolean,
): boolean {
  if (hasText) return matches !== 1 && matches !== (position && position.fromStart + position.fromEnd + 1);
  // A `first()` on the only match of a button or field is a habit, and says nothing about other controls.
  return matches !== 1 || use.kind !== 'action' || !name || role === 'link';
}

/** Takes the fingerprint of what a locator matches now. It does not wait. */
export async function capture(
  place: Place,
  use: StepUse,
  readOptions: ReadOptions,
  options: CaptureOptions = {},
): Promise<Capture | undefined> {
  const segments = branchesOf(place.local).flat();
  const elements = locate(place.frame, use.collection ? membersOf(place.local) : place.local);
  const as = use.collection ? 'collection' : 'element';
  const request = {
    testIdAttribute: readOptions.testIdAttribute,
    as,
    first: options.takesFirst,
    mustShow: options.mustShow,
    ranked: claimsOfKind(segments, 'position').length > 0,
    watch: options.watch,
    reader: options.reader?.id,
    prefixes: use.kind === 'action' ? undefined : prefixesOf(hooksIn(place.local, readOptions.testIdAttribute)),
  } as const;
  const isIndexed = withoutIndex(place.local).length < place.local.length;
  const [description, owner, matches] = await Promise.all([
    callPage(place.frame, 'describe', request, elements),
    nameFrame(place.frame),
    isIndexed ? countOf(place.frame, withoutIndex(place.local)) : undefined,
  ]);
  if (description?.contents) options.reader?.note(description.contents);
  if (!description?.target) return description;
  const { target, lookAlikes, screen, count, ended, fields, prefixed } = description;
  const filters = claimsOfKind(segments, 'text')
    .map(({ written }) => readOptions.live.mask(written))
    .filter(Boolean);
  const takesFirstOfMany = count > 1 && !use.collection;
  const isRanked = needsRank(target, takesFirstOfMany ? count : matches, use, filters.length > 0);
  const seen = masked(readOptions, {
    target: { ...target, rank: isRanked ? target.rank : undefined },
    lookAlikes,
    screen: { ...screen, frame: owner?.name },
    prefixed,
  });
  return {
    count,
    ended,
    fields,
    fingerprint: toFingerprint(seen, use, takesFirstOfMany ? asFirst(segments) : segments, filters),
  };
}
