import type { Frame } from '@playwright/test';
import { claimsOf, testsIn } from '../../match/chain/segment.js';
import type { Sought } from '../../match/sought.js';
import { type Chain, link } from '../../model/chain.js';
import type { Candidate } from '../../model/fingerprint.js';
import type { Relatives } from '../../model/page-api.js';
import type { Reason } from '../../model/reasons.js';
import { countOf } from '../../locators/locate.js';
import { Mark } from '../../locators/mark.js';

/** Lets Playwright test what the locator says against the candidate, and returns what is no longer true. */
export async function brokenClaim(
  frame: Frame,
  candidate: Candidate,
  { broken, use, fingerprint }: Sought,
): Promise<Reason | undefined> {
  const mark = new Mark(frame);
  let isMarked = false;
  const passes = async (relatives: Relatives, tests: Chain): Promise<boolean> => {
    if (tests.length === 0) return true;
    isMarked = true;
    return (
      (await mark.put([candidate.ref], relatives)) > 0 && ((await countOf(frame, [...mark.chain, ...tests])) ?? 0) > 0
    );
  };
  /** Another row must not lend this one its text or state. */
  const passesAbove = async (tests: Chain, isNegative: boolean): Promise<boolean> => {
    if (isNegative) return passes('item', tests);
    return (
      (await passes('within-item', tests)) || (!(await passes('other-items', tests)) && passes('ancestors', tests))
    );
  };
  try {
    const target = broken.at(-1);
    // A collection's filters are not tested but applied, when the step runs.
    if (target && !use.collection) {
      if (!(await passes('self', testsIn(target, 'state')))) return 'state-differs';
      const textIsChecked = use.kind === 'presence' || use.aboutText || fingerprint.item?.own;
      if (textIsChecked && !(await passes('self', testsIn(target, 'text')))) return 'text-differs';
      for (const claim of claimsOf(target)) {
        const binds = claim.kind === 'conjunct' && (await countOf(frame, claim.chain)) !== 0;
        if (binds && !(await passes('self', [link('and', { chain: claim.chain })]))) return 'state-differs';
      }
    }
    for (const [index, segment] of broken.slice(0, -1).entries()) {
      const tests = [...testsIn(segment, 'text'), ...testsIn(segment, 'state')];
      if (broken.slice(index + 1).some(({ sideways }) => sideways)) {
        // The segment may stand beside the target, so the target's surroundings must hold it.
        if (!(await passesAbove(tests.length > 0 ? [link('locator', '*'), ...tests] : [], false)))
          return 'other-surroundings';
      } else if (
        !(await passesAbove(
          tests,
          claimsOf(segment).some((claim) => claim.kind === 'state' && claim.negative),
        ))
      ) {
        return testsIn(segment, 'text').length > 0 ? 'another-item' : 'state-differs';
      }
    }
    return undefined;
  } finally {
    if (isMarked) mark.remove();
  }
}
