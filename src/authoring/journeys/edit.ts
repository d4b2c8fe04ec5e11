import { quote } from '../../english/engine.js';
import { formsOn, searchFieldOf } from '../explore/fields.js';
import { sending, typing } from '../explore/forms.js';
import { declared } from '../explore/move.js';
import { noticeAfter } from '../explore/observe.js';
import { isQuotable, type Screen } from '../explore/screen.js';
import { DeadEnd, type Walk } from '../explore/walk.js';
import { nameOf, phraseFor } from '../explore/wording.js';
import { expectStored, type MadeRecord, openUntil, reachOwnRow } from './own-record.js';
import { ownRowOn, waysToBeGone } from './record-list.js';

/** The form that came with the record's name in a field. `title` is what its row called it. */
function formWithName(screen: Screen, title: string | undefined) {
  return formsOn(screen)
    .filter((form) => !searchFieldOf(form))
    .flatMap((form) => form.fields.map((field) => ({ form, field, value: field.value ?? '' })))
    .filter(({ field, value }) => field.accepts === 'text' && screen.marks.isCurrentIn(value) && /sample/i.test(value))
    .find(({ field, value }) => isQuotable(nameOf(field)) && (title?.includes(value) ?? true));
}

/** Renames the record, and expects the new name in place of the old one. */
export async function editRecord(walk: Walk, record: MadeRecord): Promise<void> {
  const listed = ownRowOn(walk.screen);
  const opened = await openUntil(walk, () => formWithName(walk.screen, listed?.title));
  if (!opened) throw new DeadEnd('no form with its name was found');
  const { form, field, value } = opened;
  // The new name is as long as the old one, so it fits the field, and neither holds the other.
  const renamed = value.replace('Sample', 'Edited').replace('sample', 'edited');
  const element = form.submit ?? field;
  await walk.make({
    key: `${form.key} edit`,
    kind: 'use',
    title: '',
    steps: [typing(phraseFor(field), renamed), ...sending(form.submit, field)],
    control: nameOf(element),
    element,
    isForOwn: true,
  });
  await walk.expect(noticeAfter(walk));
  if (!listed) {
    if (!(await walk.expect(declared(`${quote(renamed)} is shown`)))) throw new DeadEnd('its new name is not shown');
    return;
  }
  const row = await reachOwnRow(walk, record);
  if (!row?.title.includes(renamed) || !(await walk.expectOneOf(waysToBeGone(listed))))
    throw new DeadEnd('its new name did not take the place of the old one');
  await expectStored(walk, record, row.title);
}
