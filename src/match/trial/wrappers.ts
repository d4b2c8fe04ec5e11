// A widget is built from nested elements, of which one stands for it in a trial.
import type { Reason } from '../../model/reasons.js';
import { areNested } from '../rules/context.js';
import { TEST_ID, wordsIn } from './clues.js';
import type { TrialSought } from './evidence.js';
import { isKindWord } from './kinds.js';
import type { Ranked } from './ranked.js';

/** Of an element and its wrappers, the one with a role is what a person would name. */
const ROLE_MERIT = 0.05;
/** These vetoes say nothing about what is around the element or inside it. */
const ONLY_ITSELF: readonly Reason[] = ['cannot-act', 'state-differs'];
const WHOLES = /^(?:alert|status|option|menuitem|tab|button|link|heading)$/;

const inPlaceOf = ({ score, backing, isPlausible }: Ranked, whole: Ranked): Ranked => ({
  ...whole,
  score,
  backing,
  isPlausible,
});

/** Of an element and its wrappers, the likeliest stands for all. If that is ruled out as another element, so are they. */
export function withoutWrappers(ranked: readonly Ranked[], { clues, use, hasMemory }: TrialSought): Ranked[] {
  const merit = ({ score, veto, candidate: { role, inside = [], collection } }: Ranked): number =>
    score -
    (veto && ONLY_ITSELF.includes(veto) ? 1 : 0) +
    (role ? ROLE_MERIT : 0) +
    (collection ? 0 : inside.length / 1000);
  const kept: Ranked[] = [];
  for (const each of ranked.toSorted((a, b) => merit(b) - merit(a))) {
    // A region that happens to hold a vetoed element must not hide it.
    const isSameWidget = (other: Ranked): boolean =>
      areNested(other.candidate, each.candidate) && (!each.veto || other.score >= each.score / 2);
    if (!kept.some(isSameWidget)) kept.push(each);
  }
  // A bare box inside an alert, or around an option or a switch, is an accident of the library's markup.
  const withRole = (bare: Ranked): Ranked => {
    const { role, text, control, attributes = {}, classes = [] } = bare.candidate;
    const hooks = [...Object.values(attributes), ...classes].flatMap(wordsIn);
    const hasOwnHook = attributes[TEST_ID] || clues.words.some((word) => !isKindWord(word) && hooks.includes(word));
    const isItsWhole = ({ candidate, veto }: Ranked): boolean =>
      !veto &&
      !candidate.isCovered &&
      areNested(candidate, bare.candidate) &&
      (control ? candidate.role === control.role : WHOLES.test(candidate.role ?? '') && candidate.text === text) &&
      (!use.aboutText || candidate.text === text);
    const whole = !role && !hasOwnHook && !bare.veto && !bare.replacement && ranked.find(isItsWhole);
    return whole ? inPlaceOf(bare, whole) : bare;
  };
  // A badge in a link is not what a person clicks. A part whose words its control lacks, as a tab's cross, may be.
  const withHost = (part: Ranked): Ranked => {
    const { hostRole, inside = [] } = part.candidate;
    const isItsHost = ({ candidate, veto, backing }: Ranked): boolean =>
      !veto && backing !== 'guess' && candidate.role === hostRole && inside.includes(candidate.ref);
    const host =
      hostRole && use.needs === 'pointer' && !hasMemory && !part.veto && !part.replacement && ranked.find(isItsHost);
    return host ? { ...host, score: part.score } : part;
  };
  // A test id that was renamed still stands on the widget, and not on one of its parts.
  const withTestId = (part: Ranked): Ranked => {
    const { attributes = {}, inside = [], text } = part.candidate;
    const isItsWidget = ({ candidate, veto }: Ranked): boolean =>
      !veto &&
      !!candidate.attributes?.[TEST_ID] &&
      !!candidate.hooksInside?.length &&
      inside.includes(candidate.ref) &&
      (candidate.text === text || !!use.partial);
    const lacksTestId = !attributes[TEST_ID] && clues.hooks.some(({ attribute }) => attribute === TEST_ID);
    const widget = lacksTestId && use.aboutText && !hasMemory && !part.veto && ranked.find(isItsWidget);
    return widget ? inPlaceOf(part, widget) : part;
  };
  const wholes = kept
    .map(withRole)
    .map(withHost)
    .map(withTestId)
    .sort((a, b) => b.score - a.score);
  return wholes.filter((each, index) => wholes.findIndex(({ candidate }) => candidate === each.candidate) === index);
}
