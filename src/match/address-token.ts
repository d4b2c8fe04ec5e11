import type { Screen } from '../model/fingerprint.js';
import type { RememberedStep } from '../model/memory.js';
import { mapTexts } from './map-texts.js';
import { sameText } from './names.js';
import { revealed } from './reveal.js';

/** A shorter part of an address is a word, such as `new` or `edit`. */
const TOKEN_LENGTH = 6;

/** The one part of the address that is new in this run, on a screen that is otherwise the same. */
export function changedToken(before: Screen, now: Screen): { readonly old: string; readonly next: string } | undefined {
  const [olds, nexts] = [before.path.split('/'), now.path.split('/')];
  const [at = -1, ...others] = olds.flatMap((part, index) => (part === nexts[index] ? [] : index));
  const [old, next] = [olds[at], nexts[at]];
  if (!old || !next || others.length > 0 || olds.length !== nexts.length) return undefined;
  const titlesOf = ({ heading = '', headings = [] }: Screen): string => [heading, ...headings].join(' ');
  const isSameScreen = sameText(revealed(titlesOf(before), titlesOf(now)), titlesOf(now));
  // Words differ in length and end an address. A token is made anew to one length, or is known by its shape at times.
  const isLikeToken = (part: string): boolean => part === ':id' || part.length >= TOKEN_LENGTH;
  const hasSameForm = old.length === next.length || [old, next].includes(':id');
  const isInside = at < olds.length - 1 && before.heading !== undefined;
  return isSameScreen && isLikeToken(old) && isLikeToken(next) && (hasSameForm || isInside) ? { old, next } : undefined;
}

/** The step with this run's token in the addresses that it sends to and goes to. */
export function withPresentToken<Step extends RememberedStep>(step: Step, now: Screen): Step {
  const token = step.fingerprint && changedToken(step.fingerprint.screen, now);
  if (!token || !step.effect) return step;
  const swap = (text: string): string =>
    text.startsWith('/')
      ? text
          .split('/')
          .map((part) => (part === token.old ? token.next : part))
          .join('/')
      : text;
  return { ...step, effect: mapTexts(step.effect, swap) };
}
