import type { Frame, Locator } from '@playwright/test';
import { splitAtFrames } from '../match/chain/segments.js';
import { type Argument, type Chain, isNestedChain, isPattern, link } from '../model/chain.js';
import { ask } from '../browser/page-call.js';

export const LOCATOR_METHODS: readonly string[] = [
  ...['Role', 'Text', 'Label', 'Placeholder', 'AltText', 'Title', 'TestId'].map((kind) => `getBy${kind}`),
  ...'locator filter visible first last nth and or within describe frameLocator contentFrame owner'.split(' '),
];

/** A stored argument as Playwright takes it. */
export function revive(frame: Frame, argument: Argument): unknown {
  if (typeof argument !== 'object') return argument;
  if (isPattern(argument)) return new RegExp(argument.regex, argument.flags);
  if (isNestedChain(argument)) return locate(frame, argument.chain);
  return Object.fromEntries(Object.entries(argument).map(([name, value]) => [name, revive(frame, value)]));
}

/** The Playwright locator that a chain describes. */
export function locate(frame: Frame, chain: Chain): Locator {
  return chain.reduce<object>((parent, { method, args }) => {
    // A chain can come from a stored file, which must not be able to name just any method.
    if (!LOCATOR_METHODS.includes(method)) throw new Error(`"${method}" does not make a locator`);
    return (Reflect.get(parent, method) as (...args: unknown[]) => object).apply(
      parent,
      args.map((each) => revive(frame, each)),
    );
  }, frame) as Locator;
}

/** Undefined where the page gave no answer. */
export const countOf = (frame: Frame, chain: Chain): Promise<number | undefined> => ask(locate(frame, chain).count());

/** Without the copies that a widget keeps out of sight, such as those by which it measures its size. */
export const shownCountOf = (frame: Frame, chain: Chain): Promise<number | undefined> =>
  ask(
    locate(frame, chain)
      .filter({ visible: true })
      .and(frame.locator(':not([aria-hidden="true"], [aria-hidden="true"] *)'))
      .count(),
  );

/** A chain, split into the frame that it ends in and the links that run there. */
export interface Place {
  readonly frame: Frame;
  /** The links that lead into `frame`. */
  readonly entry: Chain;
  readonly local: Chain;
}

/** Undefined while a frame on the way is missing. */
export async function enter(start: Frame, chain: Chain): Promise<Place | undefined> {
  const { owners, local } = splitAtFrames(chain);
  let frame: Frame | undefined = start;
  for (const owner of owners) frame = frame && (await frameOwnedBy(frame, owner));
  return frame && { frame, entry: owners.length > 0 ? chain.slice(0, chain.length - local.length) : [], local };
}

async function frameOwnedBy(parent: Frame, owner: Chain): Promise<Frame | undefined> {
  const handles = (await ask(locate(parent, owner).elementHandles())) ?? [];
  const frame = handles.length === 1 && handles[0] ? await ask(handles[0].contentFrame()) : undefined;
  for (const handle of handles) void ask(handle.dispose());
  return frame ?? undefined;
}

/** What the page calls a child frame, and a locator link that leads into it. */
export async function nameFrame(frame: Frame): Promise<{ readonly name: string; readonly entry: Chain } | undefined> {
  const owner = frame.parentFrame() ? await ask(frame.frameElement()) : undefined;
  if (!owner) return undefined;
  const [title, id] = await Promise.all([ask(owner.getAttribute('title')), ask(owner.getAttribute('id'))]);
  void ask(owner.dispose());
  const selector = title
    ? `iframe[title=${JSON.stringify(title)}]`
    : id
      ? `iframe[id=${JSON.stringify(id)}]`
      : 'iframe';
  return { name: title || 'untitled', entry: [link('frameLocator', selector)] };
}

/**
 * The links that lead from its parent into a child frame: by its title or id where that is its own, and else by its
 * place. `allowsBare` takes a plain `iframe` for the only one, which stops matching once the page adds another.
 */
export async function entryTo(frame: Frame, allowsBare: boolean): Promise<Chain | undefined> {
  const [parent, named] = [frame.parentFrame(), (await nameFrame(frame))?.entry];
  if (!parent || !named) return undefined;
  if ((allowsBare || named[0]?.args[0] !== 'iframe') && (await enter(parent, named))?.frame === frame) return named;
  const owner = await ask(frame.frameElement());
  const index =
    owner && (await ask(parent.locator('iframe').evaluateAll((all: Node[], own) => all.indexOf(own), owner)));
  if (owner) void ask(owner.dispose());
  return index === undefined || index < 0
    ? undefined
    : [link('locator', 'iframe'), link('nth', index), link('contentFrame')];
}

/** Whether a frame is the main one, or its element is on show. */
export async function isOnShow(frame: Frame): Promise<boolean> {
  const owner = frame.parentFrame() && (await ask(frame.frameElement()));
  return owner === null || (!!owner && (await ask(owner.isVisible())) === true);
}
