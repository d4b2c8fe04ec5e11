import type { Frame } from '@playwright/test';
import type { Chain } from '../../model/chain.js';
import { UserError } from '../../model/user-error.js';
import { entryTo } from '../../locators/locate.js';
import { callPage } from '../../browser/page-call.js';
import type { Spot } from './dispatch.js';

interface Named {
  readonly frame: Frame;
  readonly ref: number;
  readonly identity: string | null | undefined;
}

/** The short names by which an agent points at elements. No name is ever given twice. */
export class Refs {
  readonly #named = new Map<string, Named>();
  readonly #names = new Map<string, string>();
  #count = 0;

  constructor(private readonly prefix = 'e') {}

  async name(frame: Frame, elements: readonly { readonly ref: number }[]): Promise<string[]> {
    const refs = elements.map(({ ref }) => ref);
    const identities = await callPage(frame, 'identify', refs);
    return refs.map((ref, index) => {
      const identity = identities?.[index];
      const name = this.#names.get(`${ref} ${identity}`) ?? `${this.prefix}${++this.#count}`;
      this.#names.set(`${ref} ${identity}`, name);
      this.#named.set(name, { frame, ref, identity });
      return name;
    });
  }

  /** `advice` says where fresh refs are to be had. */
  async spotOf(name: string, advice: string): Promise<Spot> {
    if (!/^[a-z]+\d+$/.test(name)) throw new UserError(`"${name}" is not a ref. Selectors are not taken. ${advice}`);
    const { frame, ref = 0, identity } = this.#named.get(name) ?? {};
    const [now] = (frame && (await callPage(frame, 'identify', [ref]))) ?? [];
    const entry = frame && now && now === identity ? await wayInto(frame) : undefined;
    if (!frame || !entry)
      throw new UserError(`the ref ${name} is stale: its element is gone or has changed. ${advice}`);
    return { frame, entry, ref };
  }

  /** The page's number for the element, which may be gone by now. */
  numberOf(name: string): number | undefined {
    return this.#named.get(name)?.ref;
  }

  forget(): void {
    this.#named.clear();
    this.#names.clear();
  }
}

async function wayInto(frame: Frame): Promise<Chain | undefined> {
  const parent = frame.parentFrame();
  const [outer, entry] = parent ? await Promise.all([wayInto(parent), entryTo(frame, true)]) : [[], []];
  return outer && entry && [...outer, ...entry];
}
