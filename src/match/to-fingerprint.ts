import type { Candidate, Fingerprint, Item, LookAlike, Position, Screen } from '../model/fingerprint.js';
import type { StepUse } from '../model/step.js';
import { claimsOfKind, type Segment } from './chain/segment.js';
import { mapTexts } from './map-texts.js';
import { ANY } from '../secrets/placeholders.js';

const MAX_SKETCH_TEXT = 60;

export interface Seen {
  readonly target: Candidate;
  readonly lookAlikes: readonly Candidate[];
  readonly screen: Screen;
  readonly prefixed?: readonly string[] | undefined;
}

/** What memory keeps of an element. Its texts are masked already, as are the `filters` that its locator wrote. */
export function toFingerprint(
  { target, lookAlikes, screen, prefixed }: Seen,
  use: StepUse,
  segments: readonly Segment[],
  filters: readonly string[],
): Fingerprint {
  const atWrittenEnds = (place: Position | undefined): Partial<Position> =>
    Object.fromEntries(claimsOfKind(segments, 'position').map(({ from }) => [from, place?.[from]]));
  const others = lookAlikes.map((other) => toLookAlike(other, use));
  return mapTexts(
    {
      ...lastingFacts(target),
      item: target.item && keyOf(target.item, filters),
      box: target.box,
      beside: target.beside,
      screen,
      // One fellow alone is no evidence that a prefix changed.
      prefixed: prefixed && prefixed.length > 1 ? prefixed : undefined,
      position: atWrittenEnds(target.position),
      rank: target.rank && atWrittenEnds(target.rank),
      lookAlikes: others.filter(
        (other, index) =>
          other.twin || others.findIndex((known) => JSON.stringify(known) === JSON.stringify(other)) === index,
      ),
    },
    (text) => text,
  );
}

/** In the order in which they are stored. */
const LASTING_FACTS =
  'tag role hostRole name text label icon attributes classes trail column sections dialog landmark near hidden collection'.split(
    ' ',
  ) as (keyof Candidate)[];

const lastingFacts = (facts: Candidate): LookAlike => ({
  tag: facts.tag,
  ...Object.fromEntries(LASTING_FACTS.map((name) => [name, facts[name]])),
});

function toLookAlike(other: Candidate, use: StepUse): LookAlike {
  if (other.box)
    return { ...lastingFacts(other), item: other.item && { texts: other.item.texts.slice(0, 2) }, twin: true };
  const { tag, role, name, text, label, icon, column, attributes = {}, collection } = other;
  if (collection) return { ...lastingFacts(other), twin: true };
  const wording = use.aboutText
    ? { text: text?.slice(0, MAX_SKETCH_TEXT * 2), label, column }
    : name
      ? { name }
      : text
        ? { text: text.slice(0, MAX_SKETCH_TEXT) }
        : { icon, label };
  const ids = Object.entries(attributes).filter(([attribute]) => attribute === 'id' || attribute === 'testId');
  return { tag, role, ...wording, attributes: Object.fromEntries(ids) };
}

/** The first text, the first with words, one that no sibling has, and those that the locator asked for. */
function keyOf({ texts, distinct, own }: Item, filters: readonly string[]): Item {
  const lasting = texts.filter((text) => !text.includes(ANY));
  const hasWords = (text: string): boolean => /\p{L}/u.test(text);
  const asked = lasting
    .filter((text) => filters.some((filter) => text.toLowerCase().includes(filter.toLowerCase())))
    .slice(0, 2);
  const key = [lasting[0], lasting.find(hasWords), ...asked];
  const telling = distinct?.filter((text) => lasting.includes(text));
  if (!telling) key.push(lasting[1]);
  else if (telling.length === 0) key.push(...lasting.slice(0, 4));
  else if (!telling.some((text) => key.includes(text))) key.push(telling.find(hasWords) ?? telling[0]);
  const vague = lasting.length === 0 || (telling?.length === 0 && lasting.length < texts.length);
  return {
    texts: lasting.filter((text, index) => key.includes(text) && lasting.indexOf(text) === index),
    own,
    vague: vague || undefined,
  };
}
