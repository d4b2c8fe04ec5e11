// Values that are read from a look at the page, for checks that no Playwright matcher can make.
import { isField, mainHeading, type ViewElement } from '../../model/view.js';
import { columnAround, columnOf, shownIn } from '../ground/cells.js';
import { type Collection, collectionsIn } from '../ground/collections.js';
import { withoutArticle } from '../ground/description.js';
import { find, type Found, type Need, regionsOf } from '../ground/find.js';
import { FIT, fitText, wording } from '../ground/fit.js';
import { itemAround } from '../ground/items.js';
import { inside, type Scope } from '../ground/scopes.js';
import { labelIn, toCounter, toRead } from '../ground/subjects.js';
import { Contradicted, type Phrase, UnclearStep } from '../read/intent.js';
import { cutsAt, quote } from '../read/quotes.js';
import { describe, describeList, NothingFits, severalLists, short } from './explain.js';
import type { StepContext } from './step-context.js';
import { findAny, only, some } from './target.js';

export interface Verdict {
  readonly holds: boolean;
  readonly account: string;
}

/** Looks until the verdict holds, as an assertion retries. While `read` refuses, the page may still be on its way. */
export async function judge(context: StepContext, read: (scope: Scope) => Verdict): Promise<void> {
  context.doAfresh('judgement');
  const { scope } = await context.until((now) => {
    try {
      return read(now).holds || undefined;
    } catch (error) {
      if (error instanceof UnclearStep) return undefined;
      throw error;
    }
  });
  const { holds, account } = read(scope);
  context.tell(account);
  if (!holds) throw new Contradicted(`that is not so: ${account}.`);
}

export const valueIn = ({ element, namedBy }: Found): string =>
  namedBy === element
    ? shownIn(element)
        .slice(labelIn(element.text).length)
        .replace(/^[\s:=(]+|\)$/g, '')
    : shownIn(element);

/** A value that a column, a label or a field's name stands for. */
export const toValue: Need = Object.assign(
  (...[found, by]: Parameters<Need>) =>
    by.fit >= FIT.part || by.fit === FIT.markup
      ? toRead('whole')(found, by).filter(
          ({ element, namedBy }) => namedBy ?? columnOf(element) ?? (isField(element) || by.fit === FIT.markup),
        )
      : [],
  { readsColumns: true },
);

/** What fits the words. In "the priority of the ticket", the ticket may be what the whole screen is about. */
export function subjectsOf(context: StepContext, phrase: Phrase, scope: Scope, need: Need): Found[] {
  const found = findAny(context, phrase, scope, need);
  if (found.length > 0) return found;
  const titles = [scope.elements[0]?.view.title, mainHeading(scope.elements)?.text];
  const ofScreen = context
    .spellOut(phrase)
    .flatMap((spelled) =>
      cutsAt(spelled, /\sof\s/gi).flatMap(({ before, after }) =>
        titles.some(
          (title = '') =>
            !/\b(?:results?|search)\b/i.test(title) && fitText(wording(withoutArticle(after)), title) > FIT.none,
        )
          ? find(before, scope, need).filter(
              ({ element, namedBy }) =>
                (namedBy ?? isField(element)) && !columnAround(element) && !element.column && isLabelsRow(element),
            )
          : [],
      ),
    );
  if (ofScreen.length > 0) context.doAfresh('reading');
  return ofScreen;
}

/** In a card, a label is about that card's record. */
const isLabelsRow = (element: ViewElement): boolean => !itemAround(element) || itemAround(element)?.role === 'row';

/** The lists for words such as "rows in the table". */
export function listsCalled(phrase: Phrase, scope: Scope): Collection[] {
  const [cut] = cutsAt(phrase, /\s(?:in|of|under)\s/gi);
  const scopes = cut ? regionsOf(cut.after, scope).flatMap((place) => place.scopes.slice(-1)) : [scope];
  return scopes.flatMap(({ elements }) => collectionsIn(elements, withoutArticle(cut?.before ?? phrase)));
}

/** Undefined unless the entry has just one such value. */
export function valueOfEntry(entry: ViewElement, property: Phrase): string | undefined {
  const [found, ...others] = find(property, inside({ path: [] }, { element: entry }), toValue);
  return found && others.every(({ element }) => element === found.element) ? valueIn(found) : undefined;
}

export function readValue(context: StepContext, phrase: Phrase, scope: Scope): { text: string; account: string } {
  const counted = /^(?:the )?(?:number|count) of (.+)$/i.exec(phrase)?.[1];
  const [list, ...others] = counted ? listsCalled(counted, scope) : [];
  if (list && others.some(({ members }) => members.length !== list.members.length))
    throw severalLists(phrase, [list, ...others]);
  if (list) return { text: String(list.members.length), account: `counted ${describeList(list)}` };
  const need = toRead('whole');
  const found =
    some(subjectsOf(context, phrase, scope, need)) ??
    some(findAny(context, phrase.replace(/ (?:badge|count(?:er)?)$/i, ''), scope, toCounter));
  if (!found) throw new NothingFits(phrase, scope, need);
  const subject = only(found, phrase, scope, need);
  if (subject.element.attributes?.type === 'password') throw new UnclearStep('a password cannot be read.');
  const text = valueIn(subject);
  return { text, account: `read ${quote(short(text))} from ${describe(subject.element)}` };
}
