import type { Fingerprint } from '../../model/fingerprint.js';
import type { WideSighting } from '../../model/wide-search.js';
import { claimsOfKind } from '../chain/segment.js';
import { sameText } from '../names.js';
import { textSimilarity } from '../similarity.js';
import type { TrialSought } from './evidence.js';
import type { Ranked } from './ranked.js';
import { coverageAround, phrasesOf } from './words.js';

/** Closed dialogs and menus take their classes along, so not all of them need be left. */
const KEPT_CLASSES = 0.5;
const REWORDED = 0.35;
const KEPT_CONTAINER_WORDS = 0.35;

export const classesIn = ({ classes = [], trail = [] }: Partial<Fingerprint>): string[] => [
  ...classes,
  ...trail.flatMap((outline) => outline.split('.').slice(1)),
];

/** Whether the address, the headings and the markup are as they were. `others` are the test's other steps on this screen. */
export function isScreenAsRemembered(
  { screen, lookAlikes = [] }: Fingerprint,
  others: readonly Fingerprint[],
  { screen: now, classes = [] }: WideSighting,
): boolean {
  const headings = [now.heading ?? [], now.headings ?? []].flat();
  const keepsHeading = !screen.heading || headings.some((heading) => sameText(heading, screen.heading ?? ''));
  const before = [...new Set([...lookAlikes, ...others].flatMap(classesIn))];
  const kept = before.filter((name) => classes.includes(name));
  return screen.path === now.path && keepsHeading && kept.length >= KEPT_CLASSES * before.length;
}

/** The name or text that the locator gives is still shown, in a container that is called much as the lost one was. */
export function hasRenamedContainer(ranked: readonly Ranked[], { clues }: TrialSought): boolean {
  const { wording, containerWords, containerTexts } = clues;
  // A container with a text or a number is a record, and its neighbours are called as it was.
  const isRecord = containerTexts.length > 0 || containerWords.some((word) => /\d/.test(word));
  const isInIt = ({ candidate, keepsWording, veto }: Ranked): boolean =>
    keepsWording &&
    !candidate.hidden &&
    veto !== 'look-alike' &&
    coverageAround(containerWords, phrasesOf(candidate, [])) >= KEPT_CONTAINER_WORDS;
  return !!wording && !isRecord && ranked.some(isInIt);
}

/** The locator's position was not the element's place among its like. It counted wrappers, which come and go unseen. */
export const isPlacedByMarkup = ({ broken, fingerprint: { position, rank } }: TrialSought): boolean =>
  claimsOfKind(broken, 'position').some(
    ({ from, index = 0, link }) => !link && index > 0 && position?.[from] !== index && rank?.[from] !== index,
  );

/** The text that took the place of the one in a check's locator: it shares words with it, and is new or of the same make. */
export function rewordedText(
  ranked: readonly Ranked[],
  { clues, fingerprint, hasMemory }: TrialSought,
): string | undefined {
  const isSuccessor = ({ candidate, veto, replacement }: Ranked): boolean => {
    const { text = '', tag, role, isNew, hidden } = candidate;
    const isOfSameMake = hasMemory && tag === fingerprint.tag && role === fingerprint.role;
    const isReworded = textSimilarity(clues.wording ?? '', text) >= REWORDED && (!!isNew || isOfSameMake);
    return veto === 'text-differs' && !hidden && (!!replacement || isReworded);
  };
  return ranked.find(isSuccessor)?.candidate.text;
}
