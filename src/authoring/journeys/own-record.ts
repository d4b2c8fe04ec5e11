// Finding the record that a walk has made, and the controls that are meant for it.
import { itemAround, linkOf, ordinalWord, quote } from '../../english/engine.js';
import { plainWords } from '../../match/vocabulary.js';
import { holds, isChrome, lineOf, rowAround, under, type ViewElement } from '../../model/view.js';
import { actionOf, isIdLink } from '../explore/attempt.js';
import { clickMove, dialogOn, isPressable, reachable } from '../explore/controls.js';
import { declared, type Move, step } from '../explore/move.js';
import { observe } from '../explore/observe.js';
import { routeOf, type Screen } from '../explore/screen.js';
import { DeadEnd, type Walk } from '../explore/walk.js';
import { nameOf } from '../explore/wording.js';
import type { RecordKind } from './record-kind.js';
import { isListed, ownRowOn, type Row } from './record-list.js';
import { recordSearch } from './search.js';

/** What a walk knows of the record that it made. */
export interface MadeRecord {
  readonly kind: RecordKind;
  /** The routes of the form that made it, and of the screen before that. */
  readonly form: string;
  readonly cameFrom: string | undefined;
}

/** Makes a move that only leads on, and expects one sign that it has landed. */
async function passThrough(walk: Walk, move: Move): Promise<void> {
  await walk.make(move);
  await walk.expectOneOf(observe(walk.before, walk.screen, true));
}

const bare = (route: string): string => route.replace(/\/$/, '');

/** The way to the list of such records: a link with their name or the form's parent address, or else the way back. */
export function moveToList({ kind, form, cameFrom }: MadeRecord, screen: Screen): Move | undefined {
  const controls = reachable(screen).filter(isPressable);
  const leadsTo = ({ href }: ViewElement): string | undefined =>
    href && URL.canParse(href) ? bare(routeOf(new URL(href))) : undefined;
  const [here, parent] = [bare(routeOf(screen.url)), bare(form).replace(/\/[^/]+$/, '')];
  const isNamed = (link: ViewElement): boolean =>
    !!link.href &&
    plainWords(nameOf(link))
      .join(' ')
      .replace(/^all | list$/, '') === plainWords(kind.noun ?? '-').join(' ');
  const link =
    controls.find(isNamed) ??
    controls.find((each) => parent !== '' && leadsTo(each) === parent) ??
    controls.find((each) => cameFrom !== undefined && leadsTo(each) === bare(cameFrom));
  if (link) return leadsTo(link) === here ? undefined : clickMove(link, screen);
  if (cameFrom === undefined || [bare(cameFrom), parent].includes(here)) return undefined;
  const back = controls.find((each) => /^back\b/i.test(nameOf(each)));
  if (back) return clickMove(back, screen);
  const [element] = here === bare(form) ? screen.elements : [];
  return element && { key: 'back', kind: 'link', title: '', steps: [step('Go back')], element };
}

/** Searches for this visit's mark, which is in no other record. */
export async function searchForOwn(walk: Walk): Promise<boolean> {
  const move = recordSearch(walk.screen.marks.current, walk.screen);
  if (move) await walk.make(move);
  return move !== undefined;
}

export type ReachedRow = Row & { readonly wasSearched: boolean };

/** Goes to where the record is listed, as a person would after saving it, and expects it there. */
export async function reachOwnRow(walk: Walk, record: MadeRecord): Promise<ReachedRow | undefined> {
  const toList = ownRowOn(walk.screen) ? undefined : moveToList(record, walk.screen);
  if (toList) await walk.make(toList);
  const wasSearched = !ownRowOn(walk.screen) && (await searchForOwn(walk));
  const row = ownRowOn(walk.screen);
  const isExpected = row && (await walk.expectOneOf(declared(isListed(row.title), `${quote(row.title)} is shown`)));
  return isExpected ? { ...row, wasSearched } : undefined;
}

/** A page can show a change that its server never stored. Returns whether there was a need to reload. */
export async function reloadAfterWrite(walk: Walk): Promise<boolean> {
  const [element] = walk.screen.elements;
  if (!element || !walk.setting.guard.hasWrittenSinceLoad) return false;
  await walk.make({ key: 'reload', kind: 'link', title: '', steps: [step('Reload the page')], element });
  return true;
}

export async function expectStored(walk: Walk, record: MadeRecord, title: string): Promise<void> {
  if ((await reloadAfterWrite(walk)) && (await reachOwnRow(walk, record))?.title !== title)
    throw new DeadEnd('the change is lost after a reload, which looks like a bug');
}

const openerOf = (row: ViewElement): ViewElement | undefined => linkOf(row) ?? under(row).find(isIdLink);

const labelOf = (control: ViewElement): string => `${control.role} ${nameOf(control)}`;

/** The controls that the last move brought up, on a new page or on the same one. */
export function newControls({ before, screen }: Pick<Walk, 'before' | 'screen'>): ViewElement[] {
  const isSamePlace = before.url.href === screen.url.href && before.name === screen.name && !dialogOn(screen);
  const known = new Set(isSamePlace ? reachable(before).filter(isPressable).map(labelOf) : []);
  return reachable(screen).filter((each) => isPressable(each) && !known.has(labelOf(each)));
}

/** An entry has words besides its buttons. A line of a menu has none. */
function isInOtherEntry(control: ViewElement): boolean {
  const entry = rowAround(control) ?? itemAround(control);
  const words =
    entry &&
    under(entry).find(
      (part) => part.hasOwnText && !lineOf(part).some((outer) => actionOf(outer) && isPressable(outer)),
    );
  return (
    !!words &&
    !holds(control, words) &&
    (rowAround(control) !== undefined || !under(entry).some(({ submits }) => submits))
  );
}

/** The controls in the record's row and in a menu that was opened from it or, on its own page, those in no other entry. */
function controlsOfOwn(walk: Walk, hasOpened: boolean): ViewElement[] {
  const row = ownRowOn(walk.screen)?.element;
  const inRow = reachable(walk.screen).filter((each) => row && holds(row, each) && isPressable(each));
  const others = !hasOpened && row ? [] : newControls(walk).filter((each) => !isInOtherEntry(each));
  return [...inRow, ...others.toSorted((a, b) => Number(isChrome(a)) - Number(isChrome(b)))];
}

const MOST_CLICKS = 3;

/**
 * Opens the record, its menu or its form, a click at a time, until `seek` finds something. `seek` gets the controls that
 * are meant for the record.
 */
export async function openUntil<Found>(
  walk: Walk,
  seek: (controls: readonly ViewElement[]) => Found | undefined,
): Promise<Found | undefined> {
  const used = new Set<string>();
  for (;;) {
    const controls = controlsOfOwn(walk, used.size > 0);
    const found = seek(controls);
    if (found !== undefined) return found;
    const { element: row, title = '' } = ownRowOn(walk.screen) ?? {};
    const openers = [
      ...controls.filter((each) => actionOf(each) === 'edit' && !each.submits && !isChrome(each)),
      ...controls.filter((each) => row && each === openerOf(row)),
      ...controls.filter((each) => each.expanded === false && !isChrome(each)),
      ...controls.filter((each) => actionOf(each) === 'edit' && each.role === 'menuitem'),
    ];
    const opener = openers.find((each) => !used.has(labelOf(each)));
    if (!opener || used.size === MOST_CLICKS) return undefined;
    used.add(labelOf(opener));
    // A link that shows the record's id will show another next time.
    const place =
      row && /\d/.test(nameOf(opener))
        ? under(row)
            .filter(({ role }) => role === 'link')
            .indexOf(opener)
        : -1;
    const byRow =
      place < 0 ? {} : { steps: [step(`Click the ${ordinalWord(place)} link in the row for ${quote(title)}`)] };
    await passThrough(walk, { ...clickMove(opener, walk.screen), ...byRow, isForOwn: true });
  }
}
