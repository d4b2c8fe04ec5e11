import { link, type Chain } from '../../model/chain.js';
import type { Found, Need } from '../ground/find.js';
import { FIT, fitText, wording } from '../ground/fit.js';
import { less, toTick } from '../ground/needs.js';
import type { Scope } from '../ground/scopes.js';
import { isField, isOperable, isWidget, lineOf, under, widgetAround, type ViewElement } from '../../model/view.js';
import { UnclearStep, type CheckOf, type State } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { cutsAt, isQuoted, quote } from '../read/quotes.js';
import { written } from '../read/values.js';
import { checkCount } from './counts.js';
import { NothingFits } from './explain.js';
import { locate } from './locate.js';
import { assert } from './assert.js';
import type { StepContext } from './step-context.js';
import { findAny, only, some } from './target.js';
import { checkValue } from './texts.js';

const isControl: Need = (found, { kind }) =>
  isWidget(found.element) || (isOperable(found.element) && !widgetAround(found.element))
    ? [less(found, isField(found.element) && !kind ? 0.25 : 0)]
    : [];
const isFieldNeed: Need = (found) => (isField(found.element) ? [found] : []);
const CHOSEN = /^(?:.*[_-])?(?:active|selected|current)$/;

const NEEDS: Readonly<Record<State, Need>> = {
  checked: toTick,
  selected: (found, by) =>
    found.element.accepts !== 'tick' &&
    (isOperable(found.element) || found.element.declares?.includes('selected')) &&
    !isField(found.element)
      ? isControl(found, by)
      : toTick(found, by),
  enabled: isControl,
  focused: isControl,
  expanded: (found) => (found.element.expanded === undefined ? [] : [found]),
  editable: isFieldNeed,
  required: isFieldNeed,
  invalid: isFieldNeed,
  empty: (found) => (found.element.accepts === 'text' ? [found] : []),
};

export async function checkState(context: StepContext, check: CheckOf<'state'>): Promise<void> {
  const { target, state, negated } = check;
  const given = readLocator(target);
  if (given) return assertState(context, given, check);
  const need = NEEDS[state];
  const [inList] = cutsAt(target, /\s(?:in|for|as)\s/gi);
  const option = written(inList?.before ?? target);
  const listsOffering = (scope: Scope): readonly Found[] =>
    (inList
      ? findAny(context, inList.after, scope, isFieldNeed)
      : scope.elements.map((element) => ({ element, score: FIT.exact, path: [] }))
    ).filter(({ element }) =>
      element.options?.some((label) => fitText(wording(quote(option.text)), label) >= FIT.decorated),
    );
  const sure: Need = (found, by) =>
    !by.kind && (by.fit === FIT.markup || (by.fit === FIT.part && state === 'empty')) ? [] : need(found, by);
  const phrase = state === 'expanded' ? target.replace(/ (?:section|panel|menu|accordion)$/i, '') : target;
  const { found, scope } = await context.until(
    (now) => (state === 'selected' ? some(listsOffering(now)) : undefined) ?? some(findAny(context, phrase, now, sure)),
    state === 'empty' && !/ (?:field|box|input)$/i.test(target) ? 0 : undefined,
  );
  if (!found && state === 'empty')
    return checkCount(context, {
      target,
      noun: 'items',
      count: Number(negated),
      bound: negated ? 'at least' : 'exactly',
      negated: false,
    });
  if (!found) throw new NothingFits(target, scope, need);
  const subject = only(found, target, scope, need);
  context.mention(target);
  if (subject.element.options && state === 'selected')
    return checkValue(context, subject, { kind: 'text', target, value: option, extent: 'whole', negated });
  const { element } = subject;
  const locator = await locate(context.page, subject);
  // Some controls are disabled or chosen only by a class, their own or their list item's.
  const byClass = async (isState: RegExp, denied: boolean): Promise<void> => {
    const wears = (each: ViewElement): boolean => each.classes?.some((name) => isState.test(name)) === true;
    const wrapper = element.parent?.children.length === 1 ? element.parent : undefined;
    const onWrapper = !wears(element) && wrapper?.parent?.children.some(wears);
    if (
      state === 'selected' &&
      !onWrapper &&
      !(lineOf(element)[2] ? under(lineOf(element)[2] as ViewElement) : []).some(wears)
    )
      throw new UnclearStep(
        `the page does not mark ${isQuoted(target) ? target : `"${target}"`} or its neighbours as selected or not.`,
      );
    return assert(
      context,
      'toHaveClass',
      onWrapper ? [...locator, link('locator', '..')] : locator,
      [{ regex: `(?:^|\\s)${isState.source.slice(1, -1).replace('.*', '\\S*')}(?:\\s|$)`, flags: '' }],
      denied,
    );
  };
  if (
    state === 'enabled' &&
    !element.disabled &&
    [element, element.parent].some((each) => each?.classes?.includes('disabled'))
  )
    return byClass(/^disabled$/, !negated);
  const declared = element.declares?.find((each) => /^(?:selected|pressed|current)$/.test(each));
  if (state === 'selected' && element.accepts !== 'tick')
    return declared
      ? assert(context, 'toHaveAttribute', locator, [`aria-${declared}`, { regex: '^(?!false$).', flags: '' }], negated)
      : byClass(CHOSEN, negated);
  if (state === 'expanded' && element.tag === 'summary')
    return assert(context, 'toHaveJSProperty', [...locator, link('locator', '..')], ['open', !negated]);
  if (state === 'required' && element.declares?.includes('required'))
    return assert(context, 'toHaveAttribute', locator, ['aria-required', String(!negated)]);
  await assertState(context, locator, check);
}

function assertState(context: StepContext, locator: Chain, { state, negated }: CheckOf<'state'>): Promise<void> {
  switch (state) {
    case 'checked':
    case 'selected':
      return assert(context, 'toBeChecked', locator, [], negated);
    case 'enabled':
      return assert(context, 'toBeEnabled', locator, [], negated);
    case 'focused':
      return assert(context, 'toBeFocused', locator, [], negated);
    case 'editable':
      return assert(context, 'toBeEditable', locator, [], negated);
    case 'expanded':
      return assert(context, 'toHaveAttribute', locator, ['aria-expanded', String(!negated)]);
    case 'required':
      return assert(context, 'toHaveJSProperty', locator, ['required', !negated]);
    case 'invalid': {
      const invalid = ':is(:invalid, [aria-invalid=true], .is-invalid)';
      return assert(context, 'toBeVisible', [
        ...locator,
        link('and', { chain: [link('locator', negated ? `:not(${invalid})` : invalid)] }),
      ]);
    }
    case 'empty':
      return assert(context, 'toHaveValue', locator, [''], negated);
  }
}
