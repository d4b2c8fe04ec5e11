// The journeys that start from a record that was just made.
import { quote } from '../../english/engine.js';
import { declared } from '../explore/move.js';
import { DeadEnd, type Trail, type Walk } from '../explore/walk.js';
import { actOnSelection } from './bulk.js';
import { deleteRecord, type Listing } from './delete.js';
import { editRecord } from './edit.js';
import type { Journey, Lead } from './lead.js';
import { searchForOwn, type MadeRecord } from './own-record.js';
import { isListed, ownRowOn, rowsOn, waysToBeGone } from './record-list.js';

async function findRecord(walk: Walk): Promise<void> {
  const [other] = rowsOn(walk.screen);
  const row = (await searchForOwn(walk)) && ownRowOn(walk.screen);
  if (!row || !(await walk.expect(declared(isListed(row.title))))) throw new DeadEnd('the search did not find it');
  if (!other || !(await walk.expectOneOf(waysToBeGone(other))))
    throw new DeadEnd('no other record shows that the search did anything');
}

/** Each makes the record again, so that its case stands alone. */
export function leadsFrom(
  trail: Trail,
  record: MadeRecord,
  listing: Listing | undefined,
  possible: readonly Journey[],
): Lead[] {
  const { one, all, group } = record.kind;
  const listed = (walk: Walk): Listing | undefined =>
    listing && { ...listing, title: walk.screen.marks.asCurrent(listing.title) };
  const lead = (journey: Journey, title: string, take: (walk: Walk) => Promise<string | void>): Lead => ({
    key: `${journey} ${record.form} ${one}`,
    title,
    journey,
    trail,
    follow: async (walk) => ({ scenario: { group, title: (await take(walk)) ?? title, steps: walk.trail.steps } }),
  });
  return [
    lead('find', `Find ${one} that was just added`, findRecord),
    lead('edit', `Rename ${one}`, (walk) => editRecord(walk, record)),
    lead('delete', `Delete ${one}`, (walk) => deleteRecord(walk, record, listed(walk))),
    lead('bulk', `Run a bulk action on ${all}`, async (walk) => {
      const action = await actOnSelection(walk, record, listed(walk) as Listing);
      return `Tick ${one} and run ${quote(action)}`;
    }),
  ].filter(({ journey }) => journey && possible.includes(journey));
}
