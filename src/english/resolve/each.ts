import { link } from '../../model/chain.js';
import { isField, isWidget, under, type ViewElement } from '../../model/view.js';
import { singular } from '../../match/vocabulary.js';
import { columnOf, isColumnHeader, shownIn } from '../ground/cells.js';
import { withoutArticle } from '../ground/description.js';
import { FIT, fitText, wording } from '../ground/fit.js';
import { cutsAt, isQuoted } from '../read/quotes.js';
import { written } from '../read/values.js';
import { type Collection, collectionsIn } from '../ground/collections.js';
import type { Need } from '../ground/find.js';
import type { Scope } from '../ground/scopes.js';
import { type CheckOf, type Extent, type Phrase, type State, UnclearStep, type Written } from '../read/intent.js';
import { assertNone, assertShown } from './assert.js';
import { describe, describeList, NothingFits } from './explain.js';
import { locateAll, withVisible } from './locate.js';
import { expectedText, matches } from './patterns.js';
import { propertiesIn } from './properties.js';
import { judge, listsCalled, valueOfEntry, type Verdict } from './read-value.js';
import { literalIn, quoteAll, relates } from './relations.js';
import type { StepContext } from './step-context.js';
import { findAny } from './target.js';
import { holdsValues } from './within.js';

/** "every row has the status New": there is a row, and none is without it. */
export async function checkEach(context: StepContext, { target, check }: CheckOf<'each'>): Promise<void> {
  if (check.kind === 'state') return judge(context, (scope) => statesHold(context, target, check, scope));
  if (check.kind === 'text' && !check.negated && !check.target) {
    const [list, ...others] = listsCalled(target, (await context.until(() => true)).scope);
    if (list && list.members.length > 0 && others.length === 0 && !list.members.some(holdsValues))
      return assertEachShows(context, list, check);
  }
  return judge(context, (scope) => {
    const named = listsCalled(target, scope);
    const { property, fits } = demandOf(check, scope);
    // In "every status is New", the noun is a column.
    const column =
      property ||
      (named.every(({ members }) => members.some((member) => valueOfEntry(member, target) !== undefined))
        ? target
        : '');
    const lists =
      named.length > 0 || property
        ? named
        : collectionsIn(scope.elements, 'entries').filter(
            ({ members }) => members[0] && valueOfEntry(members[0], column) !== undefined,
          );
    if (lists.length === 0 || (!check.negated && lists.some(({ members }) => members.length === 0)))
      throw new UnclearStep(`the page lists no "${target}".`);
    const verdicts = lists.map((list): Verdict => {
      const values = list.members.map((member) => (column ? [valueOfEntry(member, column)] : textsOf(member)));
      if (values.flat().includes(undefined))
        throw new UnclearStep(`not every entry of ${describeList(list)} has one value for "${column}".`);
      const holds = values.every((texts) => texts.some((text = '') => fits(text)) !== check.negated);
      return { holds, account: `read ${quoteAll(values.map(([text = '']) => text))} from ${describeList(list)}` };
    });
    return verdicts.find(({ holds }) => !holds) ?? (verdicts[0] as Verdict);
  });
}

/** "Ada is listed under Owner", where that is a column. False for any other phrase. */
export async function checkInColumn(context: StepContext, phrase: Phrase, negated: boolean): Promise<boolean> {
  const cut = cutsAt(phrase, /\s(?:under|in|as)\s/gi).at(-1);
  if (!cut || (!isQuoted(cut.before) && /^(?:the|an?|any) |["“]/.test(cut.before))) return false;
  const column = wording(withoutArticle(cut.after).replace(/ column$/i, ''));
  const isMeant = (header?: string): boolean => fitText(column, header ?? '') >= FIT.decorated;
  const { elements } = (await context.until(() => true)).scope;
  const isSection =
    !/ column$/i.test(cut.after) &&
    (/^the /i.test(cut.after) || elements.some(({ level, text }) => level && isMeant(text)));
  if (isSection || !elements.some((element) => isColumnHeader(element) && isMeant(element.text))) return false;
  const text = expectedText(written(cut.before), 'part', { ignoreCase: negated });
  await judge(context, (scope) => {
    const values = scope.elements.filter((cell) => isMeant(columnOf(cell))).map(shownIn);
    const hasRows = scope.elements.some(
      (element) => element.role === 'row' && element.children.length > 1 && !element.children.some(isColumnHeader),
    );
    if (values.length === 0 && hasRows)
      throw new UnclearStep(`no cell could be matched to the column "${column.text}".`);
    return {
      holds: values.some((value) => matches(text, value)) !== negated,
      account: `read ${quoteAll(values) || 'nothing'} under "${column.text}"`,
    };
  });
  return true;
}

const textsOf = (entry: ViewElement): string[] => [
  entry.text ?? '',
  ...under(entry)
    .filter((part) => part.hasOwnText ?? isField(part))
    .map(shownIn),
];

function demandOf(
  check: CheckOf<'each'>['check'],
  scope: Scope,
): { property: Phrase; fits: (text: string) => boolean } {
  const says = (value: Written, extent: Extent) => (text: string) =>
    matches(expectedText(value, extent, { ignoreCase: check.negated }), text);
  if (check.kind === 'text') return { property: check.target, fits: says(check.value, check.extent) };
  const bound = check.kind === 'compare' && check.to !== undefined ? literalIn(check.to) : undefined;
  if (check.kind === 'compare' && bound) return { property: check.target, fits: (text) => relates(text, check, bound) };
  if (check.kind === 'property') {
    const [[property], [plain]] = [propertiesIn(check.pair, scope), check.otherwise];
    if (property) return { property: property.name, fits: says(property.value, property.extent) };
    // Words that no entry could have would make "none of them" true.
    if (plain?.kind === 'text' && (!check.negated || plain.value.quoted))
      return { property: check.target, fits: says(plain.value, plain.extent) };
  }
  throw new UnclearStep(
    'the forms that work are like: every row has the status "New", and every result contains "drill".',
  );
}

async function assertEachShows(
  context: StepContext,
  list: Collection,
  { value, extent }: CheckOf<'text'>,
): Promise<void> {
  const members = withVisible(await locateAll(context.page, list.holder.view.frame, undefined, list.members));
  context.tell(`read ${quoteAll(list.members.map(({ text = '' }) => text))} from ${describeList(list)}`);
  await assertShown(context, members);
  await assertNone(context, [
    ...members,
    link('filter', { hasNot: { chain: withVisible([link('getByText', expectedText(value, extent))]) } }),
  ]);
}

const isTicked = ({ accepts, states }: ViewElement): boolean | undefined =>
  accepts === 'tick' ? states?.includes('checked') === true : undefined;

/** Undefined for an element that cannot have the state. */
const HAS_STATE: Partial<Record<State, (element: ViewElement) => boolean | undefined>> = {
  checked: isTicked,
  selected: isTicked,
  enabled: ({ disabled }) => !disabled,
  empty: ({ accepts, value }) => (accepts === 'text' ? !value : undefined),
};

function statesHold(context: StepContext, target: Phrase, { state, negated }: CheckOf<'state'>, scope: Scope): Verdict {
  const has = HAS_STATE[state];
  if (!has) throw new UnclearStep(`name each element, as in: the Email field is ${state}.`);
  const need: Need = (found, { kind }) =>
    kind && isWidget(found.element) && has(found.element) !== undefined ? [found] : [];
  const one = `the ${target.replace(/\b\w+s\b(?= in | under | of |$)/, singular)}`;
  const elements = findAny(context, one, scope, need).flatMap(({ element, rival }) => (rival ? [] : element));
  if (elements.length === 0) throw new NothingFits(target, scope, need);
  const odd = elements.find((element) => has(element) === negated);
  const found = odd
    ? `${describe(odd)} is ${negated ? '' : 'not '}${state}`
    : `${negated ? 'none' : 'each'} is ${state}`;
  return { holds: !odd, account: `looked at ${elements.length}, and ${found}` };
}
