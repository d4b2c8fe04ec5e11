// Making a record.
import { quote } from '../../english/engine.js';
import { dialogOn } from '../explore/controls.js';
import { controlOf, fillingMove, limitMoves, type ReadForm } from '../explore/forms.js';
import { declared, type Move } from '../explore/move.js';
import { noticeAfter, observe } from '../explore/observe.js';
import { saysItAdds } from '../explore/ownership.js';
import type { Omission } from '../explore/scenario.js';
import { hasMoved, isQuotable, routeOf } from '../explore/screen.js';
import { DeadEnd, type Trail, type Walk } from '../explore/walk.js';
import { tickBoxIn } from './bulk.js';
import type { Finding, Journey, Offer } from './lead.js';
import { expectStored, reachOwnRow, type MadeRecord, type ReachedRow } from './own-record.js';
import { offerOf } from './plain-move.js';
import { kindCalled, nounIn } from './record-kind.js';
import { leadsFrom } from './record-leads.js';
import { cellsOf, ownRowOn, rowsOn, type Row } from './record-list.js';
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

/** Sends the form, and follows the record to where the app shows it. */
async function create(walk: Walk, move: Move, record: MadeRecord, title: string): Promise<Finding> {
  await walk.make(move);
  const { marks } = walk.screen;
  const entered = (move.form?.typed ?? []).map((text) => marks.asCurrent(text));
  const subject = { screen: walk.before.url.pathname, control: move.control };
  const isMarked = entered.some((value) => marks.isCurrentIn(value));
  const { trail, ...onward } = await (isMarked ? followMarked(walk, record, entered) : expectUnmarked(walk));
  return { scenario: { group: record.kind.group, title, steps: trail.steps, subject }, ...onward };
}

/** Where the scenario ends, and what can be tried from there. */
interface Ending extends Omit<Finding, 'scenario'> {
  readonly trail: Trail;
}

/** A record without a mark cannot be looked for, so only the app's answer shows that it was added. */
async function expectUnmarked(walk: Walk): Promise<Ending> {
  const { before, screen } = walk;
  const notice = noticeAfter(walk);
  if (!hasMoved(before, screen) && screen.name === before.name && notice.length === 0)
    throw new DeadEnd('nothing shows that it was added');
  await walk.expect([...notice, ...observe(before, screen, true).slice(0, 2)]);
  return { trail: walk.trail };
}

/** A list of records is the best place to find it, since most journeys start from there. */
async function followMarked(walk: Walk, record: MadeRecord, entered: readonly string[]): Promise<Ending> {
  const landing = await expectLanding(walk, entered);
  const { trail } = walk;
  const row = await reachOwnRow(walk, record).catch((error: unknown) => {
    if (!(error instanceof DeadEnd)) throw error;
  });
  if (row) return expectListed(walk, record, row, entered);
  if (landing === 'own-page') return { trail, leads: leadsFrom(trail, record, undefined, ['edit', 'delete']) };
  // A checkout or a sign-up leads to a last page, and to no list.
  if (landing === 'other-page') return { trail };
  throw new DeadEnd(
    landing === 'filled-form' ? 'the form refused the sample values' : 'what was entered shows up nowhere',
  );
}

/** Expects what the screen after the form shows, and says what kind of screen it is. */
async function expectLanding(
  walk: Walk,
  entered: readonly string[],
): Promise<'own-page' | 'other-page' | 'filled-form' | undefined> {
  const { before, screen } = walk;
  const { elements, marks } = screen;
  await walk.expect(noticeAfter(walk));
  // Some forms keep their values after they have been taken, so only the list can tell.
  if (
    !hasMoved(before, screen) &&
    elements.some(({ accepts, value }) => accepts === 'text' && marks.isCurrentIn(value))
  )
    return 'filled-form';
  if (ownRowOn(screen)) return undefined;
  const shown = entered.filter(
    (value) => marks.isCurrentIn(value) && elements.some((each) => each.hasOwnText && each.text?.includes(value)),
  );
  const isOnItsPage = await walk.expect(declared(...shown.map((text) => `${quote(text)} is shown`)));
  const hasMovedOn = hasMoved(before, screen) && (await walk.expect(observe(before, screen, true)));
  return isOnItsPage ? 'own-page' : hasMovedOn ? 'other-page' : undefined;
}

async function expectListed(
  walk: Walk,
  record: MadeRecord,
  row: ReachedRow,
  entered: readonly string[],
): Promise<Ending> {
  await expectEntered(walk, row, entered);
  const listing = { ...row, others: rowsOn(walk.screen).map((other) => other.title) };
  const possible: Journey[] = ['edit', 'delete'];
  if (!row.wasSearched && recordSearch('', walk.screen)) possible.push('find');
  if (tickBoxIn(row.element)) possible.push('bulk');
  const leads = leadsFrom(walk.trail, record, listing, possible);
  await expectStored(walk, record, row.title);
  return { trail: walk.trail, leads, goesOn: true };
}
