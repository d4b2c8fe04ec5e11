import { itemAround, quote } from '../../english/engine.js';
import { senses } from '../../match/vocabulary.js';
import { under, type ViewElement } from '../../model/view.js';
import { clickMove, isPressable, reachable } from '../explore/controls.js';
import { formsOn } from '../explore/fields.js';
import { sending } from '../explore/forms.js';
import { type Move, step } from '../explore/move.js';
import { observe } from '../explore/observe.js';
import { isQuotable, type Screen } from '../explore/screen.js';
import { DeadEnd, type Walk } from '../explore/walk.js';
import { nameOf, phraseFor } from '../explore/wording.js';
import { expectGone, type Listing, makeAndConfirm } from './delete.js';
import { type MadeRecord, newControls } from './own-record.js';
import { ownRowOn, rowsOn } from './record-list.js';

/** An action that says nothing of the selection may be for every row. */
const OF_SELECTION = /\b(?:selected|selection|checked|ticked|marked)\b/i;

export const tickBoxIn = (row: ViewElement): ViewElement | undefined =>
  under(row).find(({ accepts, role }) => accepts === 'tick' && role === 'checkbox');

/** The options of a list beside the rows, each with the button that runs it. */
function optionMoves(screen: Screen): Move[] {
  return formsOn(screen).flatMap(({ key, fields, submit }) =>
    fields
      .filter((field) => isQuotable(nameOf(field)) && itemAround(field)?.role !== 'row')
      .flatMap((field) =>
        (field.options ?? [])
          .filter((option) => isQuotable(option) && OF_SELECTION.test(option))
          .map((option): Move => {
            const steps = [step(`Select ${quote(option)} from ${phraseFor(field)}`), ...sending(submit, undefined)];
            return { key: `${key} ${option}`, kind: 'use', title: option, steps, control: option, element: field };
          }),
      ),
  );
}

/** What can be done to the ticked rows: it says so, or it came up with the tick. */
function actionsOnSelection(walk: Walk): Move[] {
  const { screen } = walk;
  const brought = newControls(walk).filter((each) => !/\ball\b/i.test(nameOf(each)));
  const buttons = reachable(screen).filter(
    (each) =>
      isPressable(each) &&
      itemAround(each)?.role !== 'row' &&
      (brought.includes(each) || OF_SELECTION.test(nameOf(each))),
  );
  return [...optionMoves(screen), ...buttons.map((button) => clickMove(button, screen))];
}

/** Ticks the record and runs an action on the selection. Returns that action's name. */
export async function actOnSelection(walk: Walk, record: MadeRecord, listing: Listing): Promise<string> {
  const row = ownRowOn(walk.screen);
  const box = row && tickBoxIn(row.element);
  if (!box) throw new DeadEnd('its row has no tick box');
  const phrase = `the checkbox in the row for ${quote(row.title)}`;
  await walk.make({ key: 'tick', kind: 'use', title: '', steps: [step(`Tick ${phrase}`)], element: box });
  const isPicked = ({ states = [], role }: ViewElement): boolean => role === 'checkbox' && states.includes('checked');
  if (rowsOn(walk.screen).some(({ element }) => isPicked(tickBoxIn(element) ?? element)))
    throw new DeadEnd('other rows are ticked as well');
  const actions = actionsOnSelection(walk);
  const deleting = actions.find(({ control = '' }) => senses(control)[0] === 'delete');
  const action = deleting ?? actions[0];
  if (!action) throw new DeadEnd('no action on the ticked rows was found');
  await makeAndConfirm(walk, { ...action, isForOwn: true });
  if (deleting) await expectGone(walk, record, listing);
  else if (!(await walk.expect(observe(walk.before, walk.screen, true))))
    throw new DeadEnd('it changed nothing that a test could check');
  return action.control ?? '';
}
