import { itemAround, quote } from '../../english/engine.js';
import type { ViewElement } from '../../model/view.js';
import { clickMove, isPressable, reachable } from '../explore/controls.js';
import { formsOn } from '../explore/fields.js';
import { sending } from '../explore/forms.js';
import { declared, type Move, observed, step } from '../explore/move.js';
import { isAppText, isQuotable, routeOf, type Screen } from '../explore/screen.js';
import { nameOf, phraseFor, withoutCount } from '../explore/wording.js';
import type { Offer } from './lead.js';
import { offerOf } from './plain-move.js';
import { kindListedOn } from './record-kind.js';
import { cellsOf, isListed, isNotListed, type Row, rowsOn } from './record-list.js';

interface Choice {
  readonly value: string;
  readonly move: Move;
}

/** What a control outside the list lets a user choose. A list of options in a form with texts edits a record. */
function choicesOf(control: ViewElement, screen: Screen): Choice[] {
  if (isPressable(control)) return [{ value: withoutCount(nameOf(control)), move: clickMove(control, screen) }];
  const form = control.accepts && formsOn(screen).find(({ fields }) => fields.includes(control));
  if (!form || form.picksRows || !form.isBlank || !isQuotable(nameOf(control))) return [];
  const [name, phrase] = [nameOf(control), phraseFor(control)];
  const choosing = (value: string, text: string): Choice => {
    const steps = [step(text), ...sending(form.submit, undefined)];
    return { value, move: { key: form.key, kind: 'use', title: '', steps, control: name, element: control } };
  };
  if (control.accepts === 'tick') return [choosing(name, `Tick ${phrase}`)];
  return (control.options ?? []).map((option) => choosing(option, `Select ${quote(option)} from ${phrase}`));
}

/** A control filters if it offers a value that some rows have and others lack. */
export function filterOffers(screen: Screen): Offer[] {
  const rows = rowsOn(screen);
  const cellIn = ({ element, title }: Row, value: string) =>
    cellsOf(element).find(({ text }) => text !== title && text.toLowerCase() === value.toLowerCase());
  const isInList = (control: ViewElement): boolean =>
    rows.some(({ element }) => element.parent === itemAround(control)?.parent);
  const controls = rows.length > 1 ? reachable(screen).filter((control) => !isInList(control)) : [];
  const { all, group } = kindListedOn(screen);
  return controls
    .flatMap((control) => choicesOf(control, screen))
    .flatMap(({ value, move }) => {
      const [kept, dropped] = [rows.find((row) => cellIn(row, value)), rows.find((row) => !cellIn(row, value))];
      const { column, text } = (kept && cellIn(kept, value)) ?? {};
      if (!kept || !dropped || !isAppText(text, screen) || !/\p{L}/u.test(value)) return [];
      const everyRow = kept.element.role === 'row' ? [`every row contains ${quote(text)}`] : [];
      const filtering: Move = {
        ...move,
        key: `filter ${routeOf(screen.url)} ${column}`,
        alias: undefined,
        title: `Filter ${all} by ${quote(value)}`,
        results: () => [...declared(isListed(kept.title), isNotListed(dropped.title)), ...observed(...everyRow)],
      };
      return offerOf(filtering, 'filter', group);
    });
}
