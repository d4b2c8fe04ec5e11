import { keyText } from '../../match/align.js';
import { whyNotRespelled } from '../../match/hooks/lost-word.js';
import { redacted } from '../../match/mask-facts.js';
import { reasonAgainst } from '../../match/match.js';
import { isProvable } from '../../match/proof.js';
import { wordingOf } from '../../match/similarity.js';
import { printClues } from '../../match/trial/clues.js';
import type { Ranked } from '../../match/trial/ranked.js';
import { hasRenamedContainer, isPlacedByMarkup, isScreenAsRemembered, rewordedText } from '../../match/trial/screen.js';
import { withoutHiddenWords } from '../../match/trial/hidden-words.js';
import { printElementInContext } from '../../model/print-element.js';
import type { Trial, TrialCandidate } from '../../model/trial.js';
import { cautionFor } from '../../policy/caution.js';
import { contentHash } from '../../store/content-hash.js';
import { signatureOf } from '../heal/evidence.js';
import type { GuessRequest, HealableStep } from '../heal/healable-step.js';
import type { TrialSearch } from './search.js';
import { slotOf } from './slot.js';

const MAX_LISTED = 5;
/** Below this score, a candidate is not worth listing as one of the nearest. */
const WORTH_LISTING = 0.15;

export const candidateId = (step: HealableStep, { candidate }: Pick<Ranked, 'candidate'>): string =>
  contentHash(signatureOf(step, candidate) + step.readOptions.live.hide(printElementInContext(candidate)), 12);

/** The triable candidates, then the nearest of the others. */
export function listedIn({ ranked, choice }: TrialSearch): Ranked[] {
  const triable = choice.outcome === 'triable' ? choice.triable : [];
  return [...new Set([...triable, ...ranked.filter(({ score }) => score >= WORTH_LISTING)])].slice(0, MAX_LISTED);
}

/** For a text that quotes the locator's words one by one, in which no value can be recognised whole. */
const withoutValues = ({ readOptions, call }: HealableStep, text: string): string =>
  withoutHiddenWords(readOptions.live.redact(text), call.chain, redacted(readOptions, call.chain));

function describeCandidate(step: HealableStep, ranked: Ranked, isTriable: boolean): TrialCandidate {
  const { live } = step.readOptions;
  const { candidate, score, backing, evidence, doubts, veto, replacement } = ranked;
  return {
    id: candidateId(step, ranked),
    element: live.redact(printElementInContext(candidate)),
    score: Math.round(score * 100) / 100,
    backing,
    evidence: evidence.map((each) => withoutValues(step, each)),
    doubts,
    veto,
    isTriable,
    replacement,
  };
}

function cautionOf(
  { memory, assessment, isCheck }: GuessRequest,
  search: TrialSearch,
  chosen: Ranked,
): string | undefined {
  const { sought } = search.findingFor(chosen);
  const isOffered = assessment?.permission.element?.ref === chosen.candidate.ref;
  const notRespelled = isOffered ? assessment.finding.notRespelled : whyNotRespelled(chosen.candidate, sought);
  return cautionFor({
    isCheck,
    notRespelled: isCheck ? notRespelled : undefined,
    repeatedEffect: !!memory?.isOwn && isProvable(memory.step.effect),
    onlySetField: !!memory?.step.effect?.change?.field,
    sameRole: chosen.sameRole,
    oldName: wordingOf(sought.fingerprint),
    newName: wordingOf(chosen.candidate),
    doubts: search.choice.outcome === 'triable' && !search.choice.isClear ? ['ambiguous'] : chosen.doubts,
  });
}

function reasonOf({ memory, assessment }: GuessRequest, { choice }: TrialSearch, chosen?: Ranked): Trial['reason'] {
  const { permission } = assessment ?? {};
  if (!chosen) return choice.outcome === 'ambiguous' ? 'ambiguous' : 'no-candidate';
  if (!memory) return 'no-memory';
  if (permission?.decision === 'review' && permission.element.ref === chosen.candidate.ref) return permission.reason;
  return choice.outcome === 'triable' && !choice.isClear ? 'ambiguous' : reasonAgainst(chosen);
}

function screenIn(
  { testLog }: HealableStep,
  { memory }: GuessRequest,
  { sought, sighting, ranked }: TrialSearch,
): Trial['screen'] {
  if (!memory) return 'unknown';
  const own = memory.step.fingerprint;
  const others = memory.test.steps.flatMap(({ fingerprint, locator }) =>
    fingerprint?.screen.path === own.screen.path && locator !== memory.step.locator ? fingerprint : [],
  );
  const hasDrifted =
    testLog.heals.some(({ proven }) => proven) || hasRenamedContainer(ranked, sought) || isPlacedByMarkup(sought);
  return !hasDrifted && isScreenAsRemembered(sought.fingerprint, others, sighting) ? 'as-remembered' : 'changed';
}

/** What all trials of a step have in common. */
export const trialOf = (
  step: HealableStep,
): Pick<Trial, 'key' | 'slot' | 'kind' | 'action' | 'locator' | 'usedAt' | 'stopped'> => ({
  key: keyText(step.key),
  slot: slotOf(step),
  kind: step.call.use.kind,
  action: step.call.use.action,
  locator: redacted(step.readOptions, step.call.chain),
  usedAt: step.call.usedAt,
  stopped: [],
});

/** The record of one search. With a chosen candidate, its outcome is that of a step which goes well. */
export function describeTrial(step: HealableStep, request: GuessRequest, search: TrialSearch, chosen?: Ranked): Trial {
  const { live } = step.readOptions;
  const { sought, ranked, choice } = search;
  const listed = listedIn(search);
  const triable = choice.outcome === 'triable' ? choice.triable : [];
  const { text, collection } = chosen?.candidate ?? {};
  const actual = chosen ? (collection?.texts.join(', ') ?? text) : rewordedText(ranked, sought);
  const caution = chosen && cautionOf(request, search, chosen);
  return {
    ...trialOf(step),
    hasMemory: sought.hasMemory,
    sought: withoutValues(
      step,
      sought.hasMemory ? printElementInContext(sought.fingerprint) : printClues(sought.clues),
    ),
    candidates: listed.map((each) => describeCandidate(step, each, triable.includes(each))),
    pick: chosen && listed.indexOf(chosen),
    outcome: chosen ? 'passed' : choice.outcome === 'ambiguous' ? 'ambiguous' : 'no-candidate',
    reason: reasonOf(request, search, chosen),
    caution: caution && withoutValues(step, caution),
    actual: request.isCheck && actual ? live.redact(actual) : undefined,
    screen: screenIn(step, request, search),
  };
}
