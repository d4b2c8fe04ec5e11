import { cutsAt, isQuoted, shape } from '../read/quotes.js';
import { withoutArticle } from './description.js';
import { explains } from './context.js';
import { best, find, findIn, firstFound, type Found, type Need, placesOf } from './find.js';
import { FIT } from './fit.js';
import { less, toPress, toTick } from './needs.js';
import type { Scope } from './scopes.js';
import { lineOf, openDialog } from '../../model/view.js';
import { senses } from '../../match/vocabulary.js';

/** What the button for a purpose is called when it is not called by the verb. */
const ALSO_CALLED: Readonly<Record<string, readonly string[]>> = {
  accept: ['accept all', 'accept all cookies', 'accept cookies', 'I agree', 'got it', 'I understand', 'OK', 'yes'],
  reject: ['reject all', 'reject all cookies', 'reject cookies', 'no thanks', 'no'],
  close: ['got it', 'no thanks', 'not now', 'cancel'],
  confirm: ['yes', 'OK'],
};

const SIGNS: Readonly<Record<string, string>> = { increase: '"+"', decrease: 'minus' };

const parts = shape('(?<verb>\\S+(?: (?:in|out|up|off|on)(?= (?:the|it|that|my) |$))?)(?: (?<rest>.+))?');
const TAIL = /\s(?:to|into|from|as|in|on|for|with|of)\s/gi;
const ANYTHING = /^(?:item|row|entry|record|one|form|change|product|selection|action|deletion)$/;

/** A control whose name says the verb, and is not merely close to it. */
const saying =
  (least: number): Need =>
  (found, by) =>
    by.fit >= least || by.fit === FIT.markup
      ? toPress(found, by).map((each) => less(each, found.element.role === 'button' ? 0 : 0.25))
      : [];

/** The control for a purpose, such as "add the drill to the cart". The readings go from the surest to the least. */
export function controlFor(purpose: string, scope: Scope, prefer: (need: Need) => Need): Found[] {
  const { verb = '', rest = '' } = parts(purpose) ?? {};
  const [sense = ''] = senses(verb);
  const [named, partly] = [prefer(saying(FIT.synonym)), prefer(saying(FIT.part))];
  const tails = cutsAt(rest, TAIL);
  const first = (readings: readonly (() => Found[])[]): Found[] => firstFound(readings, (read) => best(read()));
  const inObject = (name: string, object: string): Found[] =>
    firstFound([named, partly], (need) => best(findIn(name, object, scope, need)));
  const isAbout = ({ element }: Found, words: string): boolean =>
    ANYTHING.test(senses(words).join(' ')) ||
    explains(element, withoutArticle(words)) ||
    (openDialog(element.view) !== undefined &&
      lineOf(element).some(
        (outer) => outer.isDialog && senses(words).every((word) => senses(outer.text ?? '').includes(word)),
      ));
  const byVerb = (name: string): Found[] =>
    first([
      () => (rest ? inObject(name, rest) : find(name, scope, named)),
      // "approve the request in the row for Ada"
      () =>
        tails.flatMap(({ before, after }) =>
          findIn(name, after, scope, named).filter((found) => isAbout(found, before)),
        ),
      () => (rest ? find(name, scope, named).filter((found) => isAbout(found, rest)) : []),
    ]);
  const dialog = scope.elements[0] && openDialog(scope.elements[0].view);
  const inNotice = dialog !== undefined || /cookie|banner|consent|notice|pop-?up/i.test(rest);
  return first([
    () => find(purpose, scope, named),
    // "add the drill to the cart" is "Add to cart" at the drill.
    () => tails.flatMap(({ before, at, after }) => findIn(`${verb} ${at} ${after}`, before, scope, named)),
    () =>
      tails.flatMap(({ before, at, after }) =>
        isQuoted(before) || !ANYTHING.test(senses(before).join(' '))
          ? []
          : find(`${verb} ${at} ${after}`, scope, named),
      ),
    () => byVerb(verb),
    // "remove the drill from the cart" is "Remove" at the drill, where the cart is.
    () =>
      tails.flatMap(({ before, at, after }) =>
        findIn(verb, before, scope, named).filter(
          (found) => isAbout(found, after) || (at === 'to' && senses(after).join() === 'cart'),
        ),
      ),
    ...(inNotice ? (ALSO_CALLED[sense] ?? []) : []).map(
      (name) => () => (rest ? byVerb(name) : findIn(name, 'the dialog', scope, named)),
    ),
    () => (Object.hasOwn(SIGNS, sense) ? byVerb(SIGNS[sense] as string) : []),
    () => (sense === 'submit' ? submitButtons(rest, scope) : []),
    () => find(purpose, scope, partly).filter(({ score }) => score > FIT.markup),
    () => (sense === 'accept' && rest ? find(rest, scope, toTick) : []),
  ]);
}

function submitButtons(object: string, scope: Scope): Found[] {
  const scopes = /^(?:the form)?$/i.test(object)
    ? [scope]
    : placesOf(object, scope).flatMap(({ scopes: [narrowest] }) => narrowest ?? []);
  return scopes.flatMap(({ elements, path }) =>
    elements.filter((element) => element.submits).map((element) => ({ element, score: FIT.synonym, path })),
  );
}
