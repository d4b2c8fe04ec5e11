import { quote } from '../../english/engine.js';
import { isChrome, lineOf, type ViewElement } from '../../model/view.js';
import { isInForm } from '../explore/controls.js';
import { type Form, formsOn, searchFieldOf } from '../explore/fields.js';
import { sending, typing } from '../explore/forms.js';
import { declared, type Move, observed } from '../explore/move.js';
import { observe } from '../explore/observe.js';
import { isAppText, isQuotable, routeOf, type Screen } from '../explore/screen.js';
import { nameOf, phraseFor } from '../explore/wording.js';
import type { Offer } from './lead.js';
import { offerOf } from './plain-move.js';
import { kindListedOn } from './record-kind.js';
import { isListed, isNotListed, rowsOn, titleColumnOf } from './record-list.js';

const NONSENSE = 'qzxjv';

/** A form that narrows a list may have a field for each column. */
function fieldForTitles({ fields, submit, isBlank }: Form, screen: Screen): ViewElement | undefined {
  const [row] = isBlank && submit && /^(?:search|filter|find|apply)\b/i.test(nameOf(submit)) ? rowsOn(screen) : [];
  const column = row && titleColumnOf(row)?.toLowerCase();
  return fields.find((field) => field.accepts === 'text' && nameOf(field).toLowerCase() === column);
}

function searchWith(form: Form, words: string, screen: Screen): Move | undefined {
  const field = searchFieldOf(form) ?? fieldForTitles(form, screen);
  if (!field) return undefined;
  const phrase = isQuotable(nameOf(field)) ? phraseFor(field) : 'the search field';
  const element = form.submit ?? field;
  return {
    // A search of the whole site is one, and each list has its own.
    key: `${form.key} ${isChrome(field) ? '' : routeOf(screen.url)} search`,
    kind: 'use',
    title: `Search for ${quote(words)}`,
    steps: [typing(phrase, words), ...sending(form.submit, field)],
    control: nameOf(element),
    element,
  };
}

/** A lone field in a menu finds no records. */
const narrowsMenu = ({ element }: Move): boolean =>
  lineOf(element).some(({ role }) => role === 'navigation') && !isInForm(element);

export function recordSearch(words: string, screen: Screen): Move | undefined {
  const move = searchMove(words, screen);
  return move && !narrowsMenu(move) ? move : undefined;
}

/** The search that is nearest to the screen's own content. */
function searchMove(words: string, screen: Screen): Move | undefined {
  const moves = formsOn(screen).flatMap((form) => searchWith(form, words, screen) ?? []);
  return moves.find(({ element }) => !isChrome(element)) ?? moves[0];
}

/** A text of the app's own content, so that a search for one of its words finds something. */
function itemOn(screen: Screen): string | undefined {
  const content = screen.elements.filter(
    (element) =>
      element.hasOwnText && isAppText(element.text, screen) && element !== screen.heading && !isChrome(element),
  );
  const item = content.find((element) => lineOf(element).some(({ tag }) => /^(?:li|td|article|a)$/.test(tag)));
  return (item ?? content[0])?.text;
}

/** A search for something that is there, and one for something that is not. */
export function searchOffers(screen: Screen, makesRecords: boolean): Offer[] {
  const rows = rowsOn(screen);
  const title = rows[0]?.title ?? itemOn(screen) ?? '';
  const word = title.match(/\p{L}{4,}/gu)?.at(-1) ?? title;
  const other = rows.find(({ element }) => !element.text?.toLowerCase().includes(word.toLowerCase()))?.title;
  const [found, missed] = [word, NONSENSE].map((words) => searchMove(words, screen));
  const { noun, all, group } = kindListedOn(screen);
  const isEmptyList = noun !== undefined && rows.length === 0;
  if (!found || !missed || isEmptyList) return [];
  const isMinor = narrowsMenu(found);
  const search = noun && !isChrome(found.element) ? `Search ${all} for` : 'Search for';
  const present: Move = {
    ...found,
    title: `${search} ${quote(word)}`,
    results: (before, after) =>
      other
        ? declared(isListed(title), isNotListed(other))
        : [...observe(before, after, makesRecords), ...observed(`${quote(title)} is shown`)],
  };
  const absent: Move = {
    ...missed,
    key: `${missed.key} in vain`,
    title: `${search} something that is not there`,
    isNegative: true,
    results: (before, after) => [
      ...observe(before, after, makesRecords).filter(({ text }) => !rows[0] || !text.endsWith(' is not shown')),
      ...(rows[0] ? observed(isNotListed(title)) : []),
    ],
  };
  // With one row, a search that did nothing would find it too.
  const canTell = word !== '' && (other !== undefined || rows.length === 0);
  return [
    ...(canTell ? [offerOf(present, isMinor ? undefined : 'search', group)] : []),
    offerOf(absent, isMinor ? undefined : 'search-in-vain', group),
  ];
}
