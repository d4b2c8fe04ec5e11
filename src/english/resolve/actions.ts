import type { Chain } from '../../model/chain.js';
import { controlFor } from '../ground/achieve.js';
import { best, find, firstFound, type Found, type Need, placesOf } from '../ground/find.js';
import { withoutArticle } from '../ground/description.js';
import { FIT, fitElement, fitText, wording } from '../ground/fit.js';
import { itemAround, titleOf } from '../ground/items.js';
import { partOf, toClick, toOpen, toPoint, toPress, toTick, toType } from '../ground/needs.js';
import type { Scope } from '../ground/scopes.js';
import { hasRole, isField, mainHeading, under } from '../../model/view.js';
import { apart } from '../read/several.js';
import { note } from './relations.js';
import { type Action, type Gesture, type Phrase, UnclearStep } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { cutsAt, quote, shape } from '../read/quotes.js';
import { written } from '../read/values.js';
import type { ResolvedAction } from '../../model/resolved-step.js';
import { NothingFits } from './explain.js';
import { act, argumentOf, choose, fill, tick, upload } from './fields.js';
import { search } from './search.js';
import { locate } from './locate.js';
import type { StepContext } from './step-context.js';
import { dialogFirst, findAny, locatorFor, narrowed, only, some } from './target.js';

const GESTURES: Readonly<
  Record<Gesture, { method: ResolvedAction['method']; need: Need; args?: ResolvedAction['args'] }>
> = {
  click: { method: 'click', need: toClick },
  open: { method: 'click', need: toOpen },
  reach: { method: 'click', need: (found, by) => toOpen(found, by).filter(({ element }) => !element.submits) },
  dblclick: { method: 'dblclick', need: toClick },
  rightclick: { method: 'click', need: toClick, args: [{ button: 'right' }] },
  hover: { method: 'hover', need: toPoint },
  scroll: { method: 'scrollIntoViewIfNeeded', need: toPoint },
  focus: { method: 'focus', need: toClick },
  clear: { method: 'fill', need: toType, args: [''] },
  tick: { method: 'check', need: toTick },
  untick: { method: 'uncheck', need: toTick },
};

/** Finds what an action is about, and does it. */
export async function resolveAction(context: StepContext, action: Action): Promise<void> {
  switch (action.kind) {
    case 'goto':
      if (!context.home && !/^(?:https?:|localhost|\$\{|[\w-]+\.(?!html?\b))/i.test(action.value.text))
        throw new UnclearStep('there is no address to start from. Pass --url, or set baseURL in the config.');
      return act(context, 'goto', undefined, argumentOf({ ...action.value, text: withScheme(action.value.text) }));
    case 'goBack':
    case 'goForward':
    case 'reload':
    case 'switchTab':
      return act(context, action.kind);
    case 'settle':
      await context.until(() => true);
      return;
    case 'pause':
      return act(context, 'waitForTimeout', undefined, action.milliseconds);
    case 'press':
      return act(
        context,
        'press',
        action.target ? await locatorFor(context, action.target, toClick) : undefined,
        action.key,
      );
    case 'drag':
      return act(context, 'dragTo', await locatorFor(context, action.target, toPoint), {
        chain: await locatorFor(context, action.onto, toPoint),
      });
    case 'search':
      return search(context, action.value, action.target);
    case 'fill':
      return fill(context, action.value, action.target);
    case 'choose':
      return chooseOrTick(context, action);
    case 'note':
      return note(context, action.target, action.name);
    case 'upload':
      return upload(context, action.value, action.target);
    case 'perform':
      return achieve(context, action.target);
    default:
      return gesture(context, action.kind, action.target);
  }
}

const withScheme = (address: string): string =>
  /^localhost\b/i.test(address)
    ? `http://${address}`
    : /^[\w-]+\.(?!html?\b)/i.test(address)
      ? `https://${address}`
      : address;

async function gesture(context: StepContext, name: Gesture, phrase: Phrase): Promise<void> {
  const { method, need, args = [] } = GESTURES[name];
  const given = readLocator(phrase);
  if (given) return act(context, method, given, ...args);
  const opens = name === 'open' || name === 'reach';
  const wordings = [
    phrase,
    ...(opens
      ? [
          phrase.replace(/ (?:page|screen|section|view|menu|dialog|modal|form|panel)\b(?= (?:in|at|on) |$)/i, ''),
          phrase.replace(/^(.+?)(?:'s)? (?:product |details? )+page$/i, '$1'),
        ]
      : []),
  ];
  const list = apart(phrase);
  const read = (scope: Scope): readonly Found[] | 'list' | 'there' | 'home' | undefined => {
    const found = some(firstFound(wordings, (each) => findAny(context, each, scope, need)));
    const isLink = found?.every(({ element }) => hasRole(element, 'link tab'));
    if (opens && (name === 'reach' || (!isLink && / (?:page|screen)$/i.test(phrase))) && isOnScreen(phrase, scope))
      return 'there';
    if (found) return found;
    if (list && findAny(context, list[0] ?? '', scope, need).length > 0) return 'list';
    return opens && /^the (?:shop|store|portal)$/i.test(phrase) ? 'home' : undefined;
  };
  const { found, scope } = await untilRevealed(context, phrase, read);
  if (found === 'there') return context.tell('was there already');
  if (found === 'home') return act(context, 'goto', undefined, '');
  if (found === 'list') {
    for (const each of list ?? []) await gesture(context, name, each);
    return;
  }
  if (!found) throw new NothingFits(phrase, scope, need);
  await use(context, name, only(found, phrase, scope, need), phrase);
}

/** The screen has these words for its heading, or it is the one to sign in on. */
function isOnScreen(phrase: Phrase, { elements }: Scope): boolean {
  const sought = wording(withoutArticle(phrase).replace(/ (?:page|screen|form)$/i, ''));
  const passwords = elements.filter(({ attributes }) => attributes?.type === 'password');
  return (
    fitText(sought, mainHeading(elements)?.text ?? '') >= FIT.synonym ||
    (passwords.length > 0 &&
      elements.some(
        (element) => element.role === 'button' && element.submits && fitElement(sought, element) >= FIT.synonym,
      ))
  );
}

/** "select A and B" ticks both, where each has a box. */
async function chooseOrTick(
  context: StepContext,
  { value, target, uncut }: Extract<Action, { kind: 'choose' }>,
): Promise<void> {
  const parts = value.quoted && !uncut ? undefined : apart(uncut ?? value.text);
  const areBoxes = (scope: Scope): boolean | undefined =>
    parts?.every((part) => findAny(context, part, scope, toTick).length > 0) &&
    findAny(context, uncut ?? value.text, scope, toTick).length === 0;
  if (!parts || !(await context.until(areBoxes, 0)).found) return choose(context, value, target, uncut);
  for (const part of parts) await gesture(context, 'tick', part);
}

/** Acts on an element that has been chosen. */
export async function use(context: StepContext, name: Gesture, found: Found, phrase: Phrase): Promise<void> {
  const { method, args = [] } = GESTURES[name];
  const item =
    [...found.path, found].findLast(({ among, anchor }) => among ?? anchor)?.element ??
    (found.element.role === 'link' ? itemAround(found.element) : undefined);
  const title = item && titleOf(itemAround(item) ?? item)?.text;
  if (!/\b(?:it|that)\b/i.test(phrase)) context.mention(title ? quote(title) : phrase);
  if (found.element.accepts === 'tick' && /^(?:click|tick|untick)$/.test(name)) return tick(context, found, method);
  // In a row that was chosen by its place, the link is whatever that row holds on the day.
  const byPlace = found.path.some(({ among }) => among) && !found.said;
  // The middle of a column's header may be its filter field, or lie beside its link.
  const caption =
    found.element.role === 'columnheader' &&
    under(found.element).some((part) => isField(part) || (part.role === 'link' && part.text)) &&
    under(found.element).find((part) => part.hasOwnText);
  await act(context, method, await locate(context.page, caption ? partOf(found, caption) : found, byPlace), ...args);
}

const BEFORE_HOVER = 600;

/** Some rows show their controls only under the pointer. */
async function untilRevealed<T>(
  context: StepContext,
  phrase: Phrase,
  read: (scope: Scope) => T | undefined,
): Promise<{ found?: T | undefined; scope: Scope }> {
  const early = await context.until(read, BEFORE_HOVER);
  if (early.found) return early;
  const places = context.spellOut(phrase).flatMap((spelled) => cutsAt(spelled, /\s+/g).map(({ after }) => after));
  const [row, ...others] =
    places
      .map((place) => placesOf(place, early.scope).filter(({ item }) => item && itemAround(item) === item))
      .find((each) => each.length > 0) ?? [];
  const path = row?.scopes[0]?.path ?? [];
  const last = path.at(-1);
  if (last && others.length === 0)
    await act(context, 'hover', await locate(context.page, { ...last, path: path.slice(0, -1) }));
  return context.until(read);
}

const instead = (
  source: string,
  resolve: (context: StepContext, rest: string, scope: Scope) => (() => Promise<void>) | undefined,
) => ({ fits: shape(source), resolve });
const asGesture = (verbs: string, name: Gesture, need: Need = GESTURES[name].need) =>
  instead(`(?:${verbs}) (?<rest>.+)`, (context, rest, scope) => {
    const found = some(findAny(context, rest.replace(/ (?:section|panel|group)$/i, ''), scope, need));
    return found && (() => use(context, name, only(found, rest, scope, need), rest));
  });
const thatIs =
  (expanded: boolean): Need =>
  (found, by) =>
    found.element.expanded === expanded ? [] : toPress(found, by);

/** Purposes that are a plain gesture where no control is named for them. */
const GESTURE_PURPOSES = [
  asGesture('enable|activate|complete|finish|agree to|opt in to', 'tick'),
  asGesture('disable|deactivate|opt out of', 'untick'),
  asGesture('toggle', 'click', (found, by) => [...toTick(found, by), ...toPress(found, by)]),
  asGesture('clear|empty', 'clear'),
  asGesture('expand|unfold', 'click', thatIs(true)),
  asGesture('collapse|fold', 'click', thatIs(false)),
  asGesture('view|show(?: only)?|display|(?:proceed|continue) to', 'open'),
  instead('filter(?: .+?)? (?:by|for) (?<rest>.+)', (context, rest, scope) => {
    const value = written(rest);
    const isOffered =
      find(rest, scope, toPress).length > 0 ||
      scope.elements.some(({ options }) => options?.some((option) => fitText(wording(rest), option) >= FIT.synonym));
    return () =>
      isOffered
        ? choose(context, value, undefined)
        : search(context, value, find('the filter field', scope, toType).length > 0 ? 'the filter field' : undefined);
  }),
  instead('(?:sort|order)(?: .+?)? by (?<rest>.+)', (context, rest, scope) => {
    const header = some(best(find(`the ${rest.replace(/^the | column$/gi, '')} column`, scope, (found) => [found])));
    const value = written(rest);
    const isOffered = scope.elements.some(({ options }) =>
      options?.some((option) => option.toLowerCase() === value.text.toLowerCase()),
    );
    if (!header || isOffered) return () => choose(context, value, undefined);
    return () => {
      const column = only(header, rest, scope, toClick);
      const button = under(column.element).find((element) => element.role === 'button' && element.text);
      return use(context, 'click', { ...column, element: button ?? column.element }, rest);
    };
  }),
];

async function achieve(context: StepContext, purpose: Phrase): Promise<void> {
  const read = (scope: Scope): (() => Promise<void>) | undefined => {
    for (const spelled of /^(?:sort|order)\b.* by /i.test(purpose) && !exactly(purpose, scope).length
      ? []
      : context.spellOut(purpose)) {
      const found = some(narrowed(controlFor(spelled, scope, dialogFirst)));
      if (!found) continue;
      return async () => {
        const control = only(found, purpose, scope, toPress);
        // "It" is whatever page the last step opened, which may be another one next time.
        const path = control.path.filter(({ anchor }) => spelled === purpose || anchor?.level !== 1);
        await use(context, control.element.accepts === 'tick' ? 'tick' : 'click', { ...control, path }, 'it');
        const object = /^\S+ ((?:the|an?) .+?|["“].+?["”])(?: (?:to|from) .+)?$/i.exec(purpose)?.[1];
        const title = control.path.findLast(({ among, anchor }) => among ?? anchor);
        if (object) context.mention(title ? quote((title.anchor ?? titleOf(title.element))?.text ?? object) : object);
      };
    }
    for (const { fits, resolve } of GESTURE_PURPOSES) {
      const { rest } = fits(purpose) ?? {};
      const run = rest && resolve(context, rest, scope);
      if (run) return run;
    }
    return undefined;
  };
  const { found, scope } = await untilRevealed(context, purpose, read);
  if (!found) throw new NothingFits(purpose, scope, toPress);
  await found();
}

const exactly = (words: string, scope: Scope): readonly Found[] =>
  narrowed(
    best(
      find(words, scope, (found, by) => (by.fit >= FIT.decorated && found.path.length === 0 ? toPress(found, by) : [])),
    ),
  );

/** Whether a control is called by exactly these words, such as "Save and close". */
export async function controlCalled(context: StepContext, words: string): Promise<Chain | undefined> {
  const { found } = await context.until((scope) => exactly(words, scope), 0);
  return found?.length === 1 ? locate(context.page, found[0] as Found) : undefined;
}
