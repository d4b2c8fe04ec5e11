import type { Argument, Chain } from '../../model/chain.js';
import { plainText } from '../../model/plain-text.js';
import { best, find, findIn, firstFound, type Found, type Need } from '../ground/find.js';
import { FIT, fitText, fitElement, wording } from '../ground/fit.js';
import { less, toClick, toPress, toSet, toTick, toType } from '../ground/needs.js';
import type { Scope } from '../ground/scopes.js';
import { hasRole, isField, lineOf, under, type ViewElement } from '../../model/view.js';
import { UnclearStep, type Phrase, type Written } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { LIST } from '../read/clauses.js';
import { cutsAt, quote, splitAt } from '../read/quotes.js';
import { indexOf, ORDINAL, typed, written } from '../read/values.js';
import type { ResolvedAction, Template } from '../../model/resolved-step.js';
import { describe, NothingFits } from './explain.js';
import { locate } from './locate.js';
import type { StepContext } from './step-context.js';
import { findAny, narrowed, only, some } from './target.js';

export const act = (
  context: StepContext,
  method: ResolvedAction['method'],
  locator?: Chain,
  ...args: ResolvedAction['args']
): Promise<void> => context.perform({ kind: 'action', method, locator, args });

export const argumentOf = ({ text, variable }: Written): Argument | Template => (variable ? { template: text } : text);

const phraseOf = ({ text, quoted }: Written): Phrase => (quoted ? quote(text) : text);

export const all = ({ elements, path }: Scope, fits: (element: ViewElement) => boolean): Found[] =>
  elements.filter(fits).map((element) => ({ element, score: FIT.exact, path }));

/** A box that is drawn by its label takes clicks there. */
export async function tick(context: StepContext, found: Found, method: ResolvedAction['method']): Promise<void> {
  const { element } = found;
  const labels = element.covered ? (element.parent?.parent ? under(element.parent.parent) : element.view.elements) : [];
  const label = labels.find(
    (other) =>
      other.tag === 'label' &&
      (other.labelFor === element.index || other === element.parent || lineOf(element).includes(other)),
  );
  const outside = found.among && label ? { element: label, path: found.path } : { ...found, element: label ?? element };
  await act(context, method, await locate(context.page, outside));
}

/** Forms call the name that one signs in with by any of these. */
const USERNAME = ['the username field', 'the email field', 'the user field', 'the login field'];

export async function fill(context: StepContext, value: Written, target: Phrase | undefined): Promise<void> {
  const given = target && readLocator(target);
  if (given) return act(context, 'fill', given, argumentOf(value));
  if (await setNamedFields(context, value, target)) return;
  if (!value.quoted) typed(value.text);
  const read = (scope: Scope): readonly Found[] | 'choice' | undefined => {
    if (!target)
      return (
        some(all(scope, (element) => element.accepts === 'text' && element.focused === true)) ??
        some(all(scope, (element) => element.accepts === 'text'))
      );
    const wordings = /^(?:the )?user ?name(?: field)?$/i.test(target) ? USERNAME : [target];
    const fields = some(firstFound(wordings, (each) => findAny(context, each, scope, toSet)));
    return fields ?? (findIn(phraseOf(value), target, scope, toOption).length > 0 ? 'choice' : undefined);
  };
  const { found, scope } = await context.until(read);
  if (!found) throw new NothingFits(target ?? 'a text field', scope, toType);
  if (found === 'choice') return choose(context, value, target);
  await setField(context, only(found, target ?? 'the field', scope, toSet), value);
  context.mention(phraseOf(value));
  context.mention(target ?? 'the field');
}

/** In "enter quantity 3" and "choose the product Hammer", the first words name a field of the page, or of the `place`. */
async function setNamedFields(context: StepContext, value: Written, place: Phrase | undefined): Promise<boolean> {
  if (value.quoted || !value.text.includes(' ')) return false;
  const named: Need = (found, { fit }) =>
    fit >= FIT.synonym && isField(found.element) ? toSet(found, { fit, name: '' }) : [];
  const { scope } = await context.until(() => true);
  const isOption = scope.elements.some((element) => optionsFitting(element, value).fit >= FIT.synonym);
  if (
    isOption ||
    (place && findAny(context, place, scope, (found) => (isField(found.element) ? [found] : [])).length > 0)
  )
    return false;
  const pairs = splitAt(value.text, LIST).map((part) =>
    cutsAt(part, /\s+(?:of )?/g)
      .map(({ before, after }) => ({
        field: place ? `${before} in ${place}` : before,
        words: after,
        isPlain: /^[^a-z]/.test(after) || (!!place && !before.startsWith('the ')),
      }))
      .findLast(({ field, isPlain }) => isPlain && findAny(context, field, scope, named).length > 0),
  );
  if (!pairs.every((pair) => pair !== undefined)) return false;
  for (const { field, words } of pairs) {
    const { found, scope: now } = await context.until((each) => some(findAny(context, field, each, named)));
    if (!found) throw new NothingFits(field, now, toSet);
    await setField(context, only(found, field, now, named), written(words));
    context.mention(field);
  }
  return true;
}

export async function setField(context: StepContext, field: Found, value: Written): Promise<void> {
  if (field.element.accepts !== 'text') return chooseIn(context, field, value);
  await act(context, 'fill', await locate(context.page, field), argumentOf(value));
  // Many live filters listen for keys, and `fill` presses none.
  if (isSearchField(field.element) && !lineOf(field.element).some(({ tag }) => tag === 'form'))
    await act(context, 'press', undefined, 'End');
}

export const isSearchField = (element: ViewElement): boolean =>
  element.accepts === 'text' &&
  (element.role === 'searchbox' ||
    element.attributes?.name === 'q' ||
    lineOf(element).some((outer) => outer.role === 'search' || outer.tag === 'search') ||
    fitElement(wording('search'), element) > FIT.none);

export const PATIENCE_FOR_FIELD = 600;

const toOption: Need = (found, by) =>
  hasRole(found.element, 'option radio menuitem menuitemradio menuitemcheckbox checkbox tab treeitem')
    ? [found]
    : toPress(found, by).map((each) => less(each, 0.5));

function optionsFitting({ options = [] }: ViewElement, value: Written): { labels: string[]; fit: number } {
  const ordinal = value.quoted
    ? undefined
    : new RegExp(`^(?:the )?(${ORDINAL}) (?:option|one|item|entry)$`, 'i').exec(value.text)?.[1];
  if (ordinal) {
    const label = options
      .filter((each) => !/^(?:\W*$|--|(?:please )?(?:select|choose)\b)/i.test(each))
      .at(indexOf(ordinal));
    return { labels: label ? [label] : [], fit: FIT.synonym };
  }
  const sought = wording(phraseOf(value).replace(/^the (.+?)(?: option)?$/i, '$1'));
  const fits = options.map((label) => (label === value.text ? FIT.exact + 1 : fitText(sought, label)));
  const fit = Math.max(FIT.none, ...fits);
  return { labels: options.filter((_, at) => fit > FIT.none && fits[at] === fit), fit };
}

export async function choose(
  context: StepContext,
  value: Written,
  target: Phrase | undefined,
  uncut?: Phrase,
): Promise<void> {
  const given = readLocator(target ?? '');
  if (given) return act(context, 'selectOption', given, argumentOf(value));
  if (!uncut && (await setNamedFields(context, value, target))) return;
  const anywhere = (each: Written, scope: Scope, least: number): readonly Found[] | undefined => {
    const lists = scope.elements
      .filter(({ options }) => options)
      .map((element) => ({ element, score: optionsFitting(element, each).fit, path: [] }));
    const others = firstFound([toOption, toTick, toClick], (need) => findAny(context, phraseOf(each), scope, need));
    return some(
      best([...lists.filter(({ score }) => score > FIT.none), ...others]).filter(({ score }) => score >= least),
    );
  };
  const read = (scope: Scope): { options: readonly Found[]; value: Written } | undefined => {
    const whole = uncut && !value.quoted ? { text: uncut, quoted: false } : undefined;
    const asWhole = whole && anywhere(whole, scope, FIT.decorated - 0.5);
    if (asWhole) return { options: asWhole, value: whole };
    const isAnyList =
      /^the (?:suggestions?(?: list)?|options|results|list|drop-?down|menu)$/i.test(target ?? '') &&
      findAny(context, target ?? '', scope, toSet).length === 0;
    const offered = isAnyList ? anywhere(value, scope, FIT.none) : undefined;
    if (offered) return { options: offered, value };
    const options = target
      ? (some(findAny(context, target, scope, toSet)) ??
        some(
          narrowed(best(context.spellOut(target).flatMap((place) => findIn(phraseOf(value), place, scope, toOption)))),
        ) ??
        some(
          findAny(context, target, scope, (found, by) =>
            found.element.expanded === undefined &&
            !found.element.declares?.includes('haspopup') &&
            by.kind?.id !== 'dropdown'
              ? []
              : toPress(found, by),
          ).map((found) => ({ ...found, opens: true })),
        ))
      : anywhere(value, scope, FIT.none);
    const loosely = !options && whole && /^the /i.test(whole.text) ? anywhere(whole, scope, FIT.none) : undefined;
    return options ? { options, value } : loosely && whole && { options: loosely, value: whole };
  };
  const { found, scope } = await context.until(read);
  if (!found)
    throw new NothingFits(target ?? phraseOf(value), scope, (each, by) => [...toSet(each, by), ...toOption(each, by)]);
  const chosen = only(found.options, target ?? phraseOf(value), scope, target ? toSet : toOption);
  context.mention(target ?? phraseOf(value));
  if (chosen.element.accepts === 'tick') return tick(context, chosen, 'check');
  if (isField(chosen.element) || 'opens' in chosen) return chooseIn(context, chosen, found.value);
  await act(context, 'click', await locate(context.page, chosen));
}

async function chooseIn(context: StepContext, field: Found, value: Written): Promise<void> {
  const locator = await locate(context.page, field);
  const { options } = field.element;
  if (options && value.variable) return act(context, 'selectOption', locator, argumentOf(value));
  if (options) {
    const { labels } = optionsFitting(field.element, value);
    if (labels.length === 1) return act(context, 'selectOption', locator, { label: labels[0] as string });
    const offered = (labels.length > 0 ? labels : options).slice(0, 12).map((label) => quote(plainText(label)));
    throw new UnclearStep(
      `${describe(field.element)} has ${labels.length > 0 ? 'several options like' : 'no option'} ${quote(value.text)}. It offers ${offered.join(', ')}.`,
    );
  }
  const before = new Set(field.element.view.elements.map((element) => `${element.role} ${element.text}`));
  const isNew: Need = (found, by) =>
    found.element.role === 'option' || !before.has(`${found.element.role} ${found.element.text}`)
      ? (some(toOption(found, by)) ?? toClick(found, by))
      : [];
  const read = (scope: Scope): readonly Found[] | undefined =>
    some(
      narrowed(
        best(
          find(phraseOf(value), scope, isNew).filter(({ element }) => !isField(element) || element.accepts === 'tick'),
        ),
      ),
    );
  if (!field.element.expanded) await act(context, 'click', locator);
  let look = await context.until(read, field.element.accepts === 'text' ? PATIENCE_FOR_FIELD : undefined);
  if (!look.found && field.element.accepts === 'text') {
    await act(context, 'fill', locator, argumentOf(value));
    look = await context.until(read);
  }
  if (!look.found) throw new UnclearStep(new NothingFits(phraseOf(value), look.scope, isNew).message);
  await act(context, 'click', await locate(context.page, only(look.found, phraseOf(value), look.scope, isNew)));
}

export async function upload(context: StepContext, value: Written, target: Phrase | undefined): Promise<void> {
  const given = readLocator(target ?? '');
  if (given) return act(context, 'setInputFiles', given, argumentOf(value));
  const takesFiles = (element: ViewElement): boolean => element.accepts === 'file';
  // A hidden file field is known by the button or the text that stands with it.
  const toUpload: Need = (found) =>
    takesFiles(found.element)
      ? [found]
      : firstFound(lineOf(found.element).slice(0, 3), (box) =>
          under(box)
            .filter(takesFiles)
            .map((element) => ({ element, score: found.score - 1, path: found.path })),
        );
  const { found, scope } = await context.until((now) =>
    some(target ? findAny(context, target, now, toUpload) : all(now, takesFiles)),
  );
  if (!found)
    throw new NothingFits(target ?? 'a file field', scope, (each) => (takesFiles(each.element) ? [each] : []));
  const field = only(found, target ?? 'the file field', scope, toUpload);
  await act(context, 'setInputFiles', await locate(context.page, field), argumentOf(value));
}
