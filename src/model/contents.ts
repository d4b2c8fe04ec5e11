import type { Hook } from './hook.js';

/** What a page holds that a locator could name other than by a hook. It may be private, and is never stored. */
export interface Contents {
  /** The page's text as a whole and in pieces, and the texts of naming attributes. */
  readonly texts: readonly string[];
  readonly roles: readonly { readonly role: string; readonly name: string }[];
  readonly tags: readonly string[];
  /** Addresses and other attribute values. */
  readonly values: readonly Hook[];
}
