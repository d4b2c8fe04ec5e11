// Nothing in a GET shows whether it changes data. So a healed step must first send what it used to, and may then read on.
import type { Effect } from '../model/effect.js';

export const KEPT_READS = 4;

/** A GET of a healed step that has sent nothing of what it used to. */
export interface Read {
  readonly digest: number;
  /** It loads a document into a page or a popup. */
  readonly leavesPage: boolean;
  /** Its path pattern, unless it has a query. */
  readonly barePath?: string | undefined;
  /** The page has asked for it before without harm, or a field that was just filled may still. */
  readonly isFamiliar: boolean;
}

/** `own` shows that the step does what it did. */
export function judgeRead(read: Read, remembered: Effect): 'own' | 'harmless' | 'unexpected' {
  const { firstReads, navigations = [], popups = [], downloads = [] } = remembered;
  const places = [...navigations, ...popups];
  if (firstReads?.includes(read.digest) || (read.leavesPage && places.includes(read.barePath ?? ''))) return 'own';
  // Older memory knows only where a step ended up, and a redirect may lead there from anywhere.
  const couldNotKnow = !firstReads && (!read.leavesPage || places.length + downloads.length > 0);
  return read.isFamiliar || couldNotKnow ? 'harmless' : 'unexpected';
}

/** The path without the parts that the page's own address has, since those may be a token of this run. */
export function apartFrom(pagePath: string, path: string): string {
  const own = pagePath.split('/');
  return path
    .split('/')
    .map((part) => (part && own.includes(part) ? '~' : part))
    .join('/');
}
