import type { PageChange } from '../model/effect.js';
import { PAGE_EVENTS, type WatchRequest } from '../model/page-api.js';
import { classesOf, statesOf } from './attributes.js';
import { hostOf, inputOf } from './role.js';
import { chunksIn, hasWords, tidy, visibleTexts } from './text.js';
import { lineOf, perLook } from './tree.js';

/** More than memory keeps, so that a proof finds the remembered texts among others. */
const MAX_TEXTS = 200;

interface Watch {
  readonly id: number;
  change(): PageChange;
  stop(): void;
}

let current: Watch | undefined;

/** Starts to watch what an action on `target` changes, and ends the watch before it. */
export function startWatch(target: Element, { id, aspect }: WatchRequest): void {
  current?.stop();
  const field = target instanceof HTMLLabelElement ? (target.control ?? target) : target;
  const before = {
    tick: tickOf(field),
    value: (field as HTMLInputElement).value,
    page: aspect === 'page' ? pageState(target) : undefined,
  };
  const fading = before.page ? fadingTexts(target) : [];
  let gotInput = false;
  let dialog: string | undefined;
  const noteInput = (): void => void (gotInput = true);
  field.addEventListener('input', noteInput);
  const noteDialog = (event: Event): void => void (dialog = tidy((event as CustomEvent<string>).detail));
  addEventListener(PAGE_EVENTS.dialog, noteDialog);

  const fieldChange = (): PageChange['field'] => {
    const tick = tickOf(field);
    if (aspect === 'focus') return field.matches(':focus') ? 'focused' : 'blurred';
    if (tick) return aspect === 'tick' || tick !== before.tick ? tick : undefined;
    return gotInput || (field as HTMLInputElement).value !== before.value
      ? 'value'
      : inputOf(field) === 'text' && field.matches(':focus')
        ? 'focused'
        : undefined;
  };
  current = {
    id,
    change: () => ({
      field: fieldChange(),
      dialog,
      ...(before.page && difference(before.page, pageState(target, before.page.line), fading)),
    }),
    stop: () => {
      field.removeEventListener('input', noteInput);
      removeEventListener(PAGE_EVENTS.dialog, noteDialog);
    },
  };
}

export const watchedChange = (id = current?.id): { id: number; change: PageChange } | undefined =>
  current && current.id === id ? { id, change: current.change() } : undefined;

function tickOf(field: Element): 'checked' | 'unchecked' | undefined {
  if (!field.matches('input[type=checkbox], input[type=radio], [aria-checked]')) return undefined;
  return field.matches(':checked, [aria-checked=true]') ? 'checked' : 'unchecked';
}

interface PageState {
  readonly line: readonly Element[];
  readonly texts: readonly string[];
  readonly states: readonly string[];
}

const textsOnShow = perLook((_root: Document): string[] => visibleTexts());

function pageState(
  target: Element,
  line: readonly Element[] = [...lineOf(hostOf(target) ?? target).slice(0, 4), document.body, document.documentElement],
): PageState {
  return {
    line,
    texts: textsOnShow(document),
    states: line.flatMap((node) => [...classesOf(node), ...statesOf(node)]),
  };
}

/** What an earlier step has begun to fade out goes whatever this step does, so its going is no effect of this one. */
function fadingTexts(target: Element): string[] {
  const moving = document.getAnimations().flatMap(({ effect }) => {
    const element = effect instanceof KeyframeEffect ? effect.target : null;
    const fades = effect instanceof KeyframeEffect && effect.getKeyframes().at(-1)?.['opacity'] === '0';
    return element && fades && !element.contains(target) ? element : [];
  });
  return moving.flatMap((element) => chunksIn(element, { limit: MAX_TEXTS }).map(({ text }) => text));
}

function difference(before: PageState, after: PageState, fading: readonly string[]): PageChange {
  const shown = surplus(after.texts, before.texts).filter(hasWords);
  const hidden = surplus(before.texts, after.texts).filter((text) => hasWords(text) && !fading.includes(text));
  const sameTexts = shown.length + hidden.length === 0 && before.texts.length === after.texts.length;
  return {
    shown: shown.slice(0, MAX_TEXTS),
    hidden: hidden.slice(0, MAX_TEXTS),
    reordered: sameTexts
      ? after.texts.find((text, index) => text !== before.texts[index] && hasWords(text))
      : undefined,
    states: [
      ...surplus(after.states, before.states).map((state) => `+${state}`),
      ...surplus(before.states, after.states).map((state) => `-${state}`),
    ],
  };
}

/** What `texts` has more often than `others`. */
function surplus(texts: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const text of others) counts.set(text, (counts.get(text) ?? 0) + 1);
  const extra = texts.filter((text) => {
    const left = counts.get(text) ?? 0;
    counts.set(text, left - 1);
    return left <= 0;
  });
  return [...new Set(extra)];
}
