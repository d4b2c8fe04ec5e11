import type { Page } from '@playwright/test';
import type { Branch } from '../../match/chain/segments.js';
import { sameText } from '../../match/names.js';
import { wordingOf } from '../../match/similarity.js';
import { readsAsState } from '../../match/tokens.js';
import type { Candidate } from '../../model/fingerprint.js';
import type { RememberedStep } from '../../model/memory.js';
import { fingerprintId } from '../../store/memory-format.js';

/** What was on the page when an absence check found nothing, in case its locator heals later. */
export interface AbsenceSnapshot {
  readonly page: Page;
  readonly screen: string;
  readonly branch: Branch;
  /** For each remembered element: what would have failed the check. `'anything'` is for a match inside a container. */
  readonly seen: ReadonlyMap<string, readonly Candidate[] | 'anything'>;
}

export const snapshotKey = ({ fingerprint }: RememberedStep): string => (fingerprint ? fingerprintId(fingerprint) : '');

export const markupKeyOf = ({ tag, classes = [], attributes }: Candidate): string =>
  [tag, attributes?.['testId'] ?? attributes?.['id'] ?? [], classes.filter((name) => !readsAsState(name))]
    .flat()
    .join(' ');

export const wasInSnapshot = (seen: readonly Candidate[] | 'anything', element: Candidate): boolean =>
  seen === 'anything' ||
  seen.some(
    (other) =>
      other.ref === element.ref ||
      (markupKeyOf(other) === markupKeyOf(element) &&
        (markupKeyOf(other) !== other.tag || sameText(wordingOf(other), wordingOf(element)))),
  );
