import { senses } from '../../match/vocabulary.js';
import { isField, isOperable } from '../../model/view.js';
import { columnOf } from '../ground/cells.js';
import { itemAround, titleOf } from '../ground/items.js';
import type { Scope } from '../ground/scopes.js';
import { quotationsIn, quote } from '../read/quotes.js';
import type { Step } from '../read/read-steps.js';
import { isMeantAsCheck } from '../read/translation.js';
import { nameOf, NothingFits, wordingsOf } from './explain.js';
import { containing, matches } from './patterns.js';

const MAX_ELEMENTS = 3;

/** Sentences that could say what a step was meant to, the likeliest first. None is known to work until it is tried out. */
export function rewordingsOf(step: Step, error: Error, scope: Scope): string[] {
  const { text, intents } = step;
  const words = senses(text);
  const isCheck = isMeantAsCheck(step);
  const isNear = (name: string): boolean => senses(name).some((sense) => words.includes(sense));
  const unfound = error instanceof NothingFits ? error : undefined;
  // For a check, an element that shares no word with it would only make another check.
  const closest = (unfound?.candidates ?? scope.elements.filter((element) => isCheck || isOperable(element)))
    .filter((element) => (unfound && !isCheck) || isNear(nameOf(element)))
    .slice(0, MAX_ELEMENTS);
  const at =
    unfound && intents[0]?.kind !== 'perform' ? text.toLowerCase().lastIndexOf(unfound.phrase.toLowerCase()) : -1;
  const renamed = closest.flatMap((element) =>
    wordingsOf(element).flatMap((wording) => {
      if (unfound && at >= 0) return text.slice(0, at) + wording + text.slice(at + unfound.phrase.length);
      if (isCheck) return [];
      const verb = element.accepts === 'tick' ? 'tick' : 'click';
      return isField(element) && verb === 'click'
        ? `set ${wording} to ${quote(quotationsIn(text)[0] ?? 'YOUR TEXT')}`
        : `${verb} ${wording}`;
    }),
  );
  return isCheck ? [...aboutCells(text, scope), ...renamed, ...aboutTexts(text, scope)] : renamed;
}

const isDenial = (text: string): boolean => /\b(?:not|no|never|gone|nowhere)\b|n['’]t\b/i.test(text);

/** The sentence names a row, and a value that one of its cells has. */
const aboutCells = (text: string, { elements }: Scope): string[] =>
  elements.flatMap((cell) => {
    const [column, row] = [columnOf(cell), itemAround(cell)];
    const title = row && titleOf(row)?.text;
    const isSaid = (part?: string): part is string => !!part && matches(containing(part), text);
    return column && title !== cell.text && isSaid(title) && isSaid(cell.text)
      ? `the ${quote(column)} of ${quote(title)} is ${isDenial(text) ? 'not ' : ''}${quote(cell.text)}`
      : [];
  });

function aboutTexts(text: string, { elements }: Scope): string[] {
  const onPage = elements.flatMap((element) =>
    element.hasOwnText && element.text && element.text.length > 2 && text.includes(element.text) ? element.text : [],
  );
  return [...quotationsIn(text), ...onPage].map((each) => `${quote(each)} is ${isDenial(text) ? 'not ' : ''}shown`);
}
