import { isInNotice, quote } from '../../english/engine.js';
import { isChrome, type ViewElement } from '../../model/view.js';
import { actionOf } from '../explore/attempt.js';
import { clickMove, dialogOn } from '../explore/controls.js';
import { declared, type Move, observed } from '../explore/move.js';
import { objectionToMove } from '../explore/objections.js';
import { noticeAfter, observe } from '../explore/observe.js';
import { isQuotable } from '../explore/screen.js';
import { DeadEnd, type Walk } from '../explore/walk.js';
import { nameOf } from '../explore/wording.js';
import { type MadeRecord, moveToList, newControls, openUntil, reloadAfterWrite, searchForOwn } from './own-record.js';
import { isListed, ownRowOn, type Row, rowsOn, waysToBeGone } from './record-list.js';

const AGREES = /^(?:yes|ok|okay|confirm|continue|proceed|sure)\b/i;

/** Makes the move, and says yes if the browser, a dialog or another page asks whether it was meant. */
export async function makeAndConfirm(walk: Walk, move: Move): Promise<void> {
  await walk.make({ ...move, confirms: true });
  const { screen } = walk;
  const isStillThere = screen.elements.some(
    (each) => each.hasOwnText && screen.marks.isCurrentIn(each.text) && !isInNotice(each),
  );
  const answer = newControls(walk).find(
    (each) => !each.href && !isChrome(each) && (actionOf(each) === 'delete' || AGREES.test(nameOf(each))),
  );
  // Once the record is gone, a button that deletes is for another one.
  if (!answer || !(dialogOn(screen) ?? (isStillThere || AGREES.test(nameOf(answer))))) return;
  await walk.expectOneOf(observe(walk.before, screen, true));
  await walk.make({ ...clickMove(answer, screen), isForOwn: true });
}

/** Where the record was listed before it was deleted. */
export interface Listing extends Pick<Row, 'title' | 'isLinked'> {
  readonly wasSearched: boolean;
  /** The titles of the records beside it. */
  readonly others: readonly string[];
}

/** An absence means something only where the record was shown before. */
export async function expectGone(walk: Walk, record: MadeRecord, listing: Listing | undefined): Promise<void> {
  const hasNotice = await walk.expect(noticeAfter(walk));
  if (!listing) {
    if (hasNotice || (await walk.expect(observe(walk.before, walk.screen, true)))) return;
    throw new DeadEnd('nothing shows that it is gone');
  }
  const toList = moveToList(record, walk.screen);
  if (toList) await walk.make(toList);
  await reloadAfterWrite(walk);
  // A list that is still loading lacks every record, so another one has to show first.
  const others = rowsOn(walk.screen).filter(({ title }) => listing.others.includes(title));
  const hasOther = await walk.expectOneOf(declared(...others.slice(0, 3).map(({ title }) => isListed(title))));
  if (!hasOther && listing.others.length > 0) throw new DeadEnd('the other records are not listed any more');
  // An error page lacks every record too, so an emptied list has to show its heading.
  const heading = walk.screen.heading?.text;
  if (!hasOther && isQuotable(heading)) await walk.expect(observed(`the ${quote(heading)} heading is shown`));
  if (listing.wasSearched) await searchForOwn(walk);
  if (ownRowOn(walk.screen) || !(await walk.expectOneOf(waysToBeGone(listing))))
    throw new DeadEnd('it is still listed');
}

export async function deleteRecord(walk: Walk, record: MadeRecord, listing: Listing | undefined): Promise<void> {
  const { origin, rights } = walk.setting;
  // A form can also offer to delete a record that it refers to.
  const isForOwn = (control: ViewElement): boolean => !objectionToMove(clickMove(control, walk.screen), origin, rights);
  const opened = await openUntil(walk, (controls) =>
    controls.find((each) => actionOf(each) === 'delete' && isForOwn(each)),
  );
  if (!opened) throw new DeadEnd('no control that deletes it was found');
  await makeAndConfirm(walk, { ...clickMove(opened, walk.screen), isForOwn: true });
  await expectGone(walk, record, listing);
}
