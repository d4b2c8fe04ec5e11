// What a run can add to a pager's words: where its unnamed arrows stand, and how many rows have been read.
import { type ListState, type MoreRows, rowsAfter } from '../../match/pages.js';
import type { PagerPart } from '../../model/route-api.js';

export interface Progress extends ListState {
  /** How many rows have been read, those on show included. */
  readonly read: number;
}

/** "14 of 44" does not say which 14. They are the last once 44 have been read. */
function hasReadAll(parts: readonly PagerPart[], { rows, page, read }: Progress): boolean {
  const figuresIn = (text: string): string => String(text.replace(/(?<=\d)[,.\s](?=\d{3}\b)/g, '').match(/\d+/g));
  return page > 1 && read > rows && parts.some(({ text }) => figuresIn(text) === `${rows},${read}`);
}

/**
 * Arrows come in mirrored pairs, so the one that leads on is the first of the second half. On the first page the first
 * half must be disabled: otherwise the arrows may be "next" and "last", and the run would skip pages.
 */
function arrowAhead(arrows: readonly PagerPart[], page: number): PagerPart | undefined {
  const half = arrows.length / 2;
  const isMirrored = (half === 1 || half === 2) && (page > 1 || !arrows.slice(0, half).some((each) => each.isOperable));
  return isMirrored ? arrows[half] : undefined;
}

export function furtherRows(parts: readonly PagerPart[], progress: Progress): MoreRows | undefined {
  if (hasReadAll(parts, progress)) return undefined;
  const said = rowsAfter(parts, progress);
  const namesNext = parts.some((part) => rowsAfter([{ ...part, isOperable: true }], progress)?.next !== undefined);
  if (namesNext || said?.next !== undefined) return said;
  const arrows = parts.filter(({ text, isInPager }) => isInPager && text === '');
  const asNext = (arrow: PagerPart | undefined): MoreRows | undefined =>
    rowsAfter(
      parts.map((part) => (part === arrow ? { ...part, isNext: true } : part)),
      progress,
    );
  const ahead = arrowAhead(arrows, progress.page);
  if (ahead) return asNext(ahead);
  const unsure = said ?? asNext(arrows.find(({ isOperable }) => isOperable));
  return unsure && { sign: unsure.sign };
}
