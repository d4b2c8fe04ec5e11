// Making a record, and the journeys that start from one.
import { quote } from '../../english/engine.js';
import { dialogOn } from '../explore/controls.js';
import { controlOf, fillingMove, limitMoves, type ReadForm } from '../explore/forms.js';
import { declared, type Move } from '../explore/move.js';
import { noticeAfter, observe } from '../explore/observe.js';
import { saysItAdds } from '../explore/ownership.js';
import type { Omission, Scenario } from '../explore/scenario.js';
import { isQuotable, routeOf } from '../explore/screen.js';
import { DeadEnd, type Trail, type Walk } from '../explore/walk.js';
import { actOnSelection, tickBoxIn } from './bulk.js';
import { deleteRecord, type Listing } from './delete.js';
import { editRecord } from './edit.js';
import type { Finding, Journey, Lead, Offer } from './lead.js';
import { expectStored, type MadeRecord, reachOwnRow, searchForOwn } from './own-record.js';
import { offerOf } from './plain-move.js';
import { kindCalled, nounIn } from './record-kind.js';
import { cellsOf, isListed, ownRowOn, type Row, rowsOn, waysToBeGone } from './record-list.js';
import { recordSearch } from './search.js';

/** Undefined for a form that says nothing of adding a record. `opener` is the move that led to it. */
export function creationOffers(
  form: ReadForm,
  opener: { readonly control: string | undefined; readonly route: string } | undefined,
): { offers: Offer[]; omissions: Omission[] } | undefined {
  const { screen } = form;
  const [control, route] = [controlOf(form), routeOf(screen.url)];
  const titles = [dialogOn(screen)?.name, screen.heading?.text, control, opener?.control, form.fields[0]?.name];
  const isAtAddress = saysItAdds(route.split('/').findLast(Boolean));
  const isFresh = !form.picksRows && (form.isBlank || isAtAddress);
  const noun = titles.map(nounIn).find(Boolean);
  const style = { mark: screen.marks.current, noun };
  const { moves, omissions } = fillingMove(form, style);
  const isNamed = moves.some((move) => move.form?.typed.some((text) => screen.marks.isCurrentIn(text)));
  if (!isFresh || !(noun ?? (isNamed && (isAtAddress || titles.some(saysItAdds))))) return undefined;

  const record = { kind: kindCalled(noun, screen), form: route, cameFrom: opener?.route };
  const title = `Add ${record.kind.one}`;
  const isMeantToAdd = saysItAdds(opener?.control);
  const offer = (move: Move, retries: readonly Move[]): Offer => ({
    key: move.key,
    title,
    journey: 'create',
    move,
    follow: (walk) => create(walk, { ...move, isMeantToAdd }, record, title),
    otherwise: retries[0] && offer(retries[0], []),
  });
  const subject = noun ? `A new ${noun}` : quote(control);
  const limits = limitMoves(form, style, subject).map((move, at) =>
    offerOf({ ...move, isMeantToAdd }, at === 0 ? 'validate' : undefined, record.kind.group),
  );
  const plain = fillingMove(form, { ...style, isPlain: true }).moves;
  return { offers: [...moves.map((move) => offer(move, plain)), ...limits], omissions };
}

/** Each value that was entered and that the record's row shows. */
async function expectEntered(walk: Walk, { element, title }: Row, entered: readonly string[]): Promise<void> {
  const isEntered = (text: string): boolean =>
    entered.some((value) => value === text || Number(value) === Number(text));
  for (const { text, column } of cellsOf(element).filter((cell) => cell.text !== title && isEntered(cell.text))) {
    const inColumn = isQuotable(column) ? [`the ${quote(column)} of ${quote(title)} is ${quote(text)}`] : [];
    await walk.expectOneOf(declared(...inColumn, `the row for ${quote(title)} contains ${quote(text)}`));
  }
}

async function create(walk: Walk, move: Move, record: MadeRecord, title: string): Promise<Finding> {
  await walk.make(move);
  const { before, screen } = walk;
  const { marks } = screen;
  const entered = (move.form?.typed ?? []).map((text) => marks.asCurrent(text));
  const subject = { screen: before.url.pathname, control: move.control };
  const scenarioOf = ({ steps }: Trail): Scenario => ({ group: record.kind.group, title, steps, subject });
  const shown = entered.filter(
    (value) =>
      marks.isCurrentIn(value) && screen.elements.some((each) => each.hasOwnText && each.text?.includes(value)),
  );
  const isStillFilled = screen.elements.some(({ accepts, value }) => accepts === 'text' && marks.isCurrentIn(value));
  const hasStayed = routeOf(screen.url) === routeOf(before.url);
  // Some forms keep their values after they have been taken, so only the list can tell.
  const seemsRefused = hasStayed && isStillFilled;

  if (!entered.some((value) => marks.isCurrentIn(value))) {
    if (hasStayed && screen.name === before.name && noticeAfter(walk).length === 0)
      throw new DeadEnd('nothing shows that it was added');
    await walk.expect([...noticeAfter(walk), ...observe(before, screen, true).slice(0, 2)]);
    return { scenario: scenarioOf(walk.trail) };
  }
  await walk.expect(noticeAfter(walk));
  const isOnItsPage =
    !seemsRefused &&
    !ownRowOn(screen) &&
    (await walk.expect(declared(...shown.map((text) => `${quote(text)} is shown`))));
  const hasMovedOn = !hasStayed && !ownRowOn(screen) && (await walk.expect(observe(before, screen, true)));
  const landed = walk.trail;
  const row = await reachOwnRow(walk, record).catch((error: unknown) => {
    if (!(error instanceof DeadEnd)) throw error;
  });
  // A checkout or a sign-up leads to a last page, and to no list.
  if (!row && !isOnItsPage && hasMovedOn) return { scenario: scenarioOf(landed) };
  if (!row && !isOnItsPage)
    throw new DeadEnd(seemsRefused ? 'the form refused the sample values' : 'what was entered shows up nowhere');
  if (!row) return { scenario: scenarioOf(landed), leads: leadsFrom(landed, record, undefined, ['edit', 'delete']) };
  await expectEntered(walk, row, entered);
  const listing = { ...row, others: rowsOn(walk.screen).map((other) => other.title) };
  const possible: Journey[] = [
    'edit',
    'delete',
    ...(!row.wasSearched && recordSearch('', walk.screen) ? (['find'] as const) : []),
    ...(tickBoxIn(row.element) ? (['bulk'] as const) : []),
  ];
  const leads = leadsFrom(walk.trail, record, listing, possible);
  await expectStored(walk, record, row.title);
  return { scenario: scenarioOf(walk.trail), leads, goesOn: true };
}

async function findRecord(walk: Walk): Promise<void> {
  const [other] = rowsOn(walk.screen);
  const row = (await searchForOwn(walk)) && ownRowOn(walk.screen);
  if (!row || !(await walk.expect(declared(isListed(row.title))))) throw new DeadEnd('the search did not find it');
  if (!other || !(await walk.expectOneOf(waysToBeGone(other))))
    throw new DeadEnd('no other record shows that the search did anything');
}

/** Each makes the record again, so that its case stands alone. */
function leadsFrom(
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
