import type { Frame, Locator } from '@playwright/test';
import { isSame } from '../../match/identity.js';
import { isInItsPlace } from '../../match/match.js';
import { sameText } from '../../match/names.js';
import type { Candidate } from '../../model/fingerprint.js';
import type { MissingStep } from '../../model/trial.js';
import { printElement } from '../../model/print-element.js';
import type { Reason } from '../../model/reasons.js';
import { generateLocators, targetOf } from '../../locators/generate.js';
import { outcomeOf } from '../core/call.js';
import { find } from '../find/find.js';
import { filled, masked, recognised, redacted } from '../../match/mask-facts.js';
import { countOf, enter, locate } from '../../locators/locate.js';
import { evaluateIsolated } from '../../browser/isolated-world.js';
import { Mark } from '../../locators/mark.js';
import { ask, callPage } from '../../browser/page-call.js';
import type { Recollection } from '../learn/recall.js';
import type { HealableStep } from '../heal/healable-step.js';
import { guardGuess } from './trial-guard.js';

/** Controls that declare that they only show more. Nothing else is clicked on a guess. */
const DISCLOSURES = [
  '[role=tab]:not([aria-selected=true])',
  '[aria-expanded=false]',
  '[aria-haspopup]:not([aria-haspopup=false], [aria-expanded=true])',
  'details:not([open]) > summary',
  '[popovertarget]',
  '[data-toggle=tab], [data-toggle=dropdown], [data-bs-toggle=tab], [data-bs-toggle=dropdown]',
].join();
const DISCLOSING_NAME =
  /^\W*(?:(?:show |see )?more(?: actions| options)?|menu|advanced(?: options| settings)?)\W*$|^[…⋯⋮]$/i;
const MAX_CONTROLS = 6;
const CLICK_MS = 1_000;
const SHOW_MS = 500;
export const MOST_SEARCH_MS = MAX_CONTROLS * (2 * CLICK_MS + 2 * SHOW_MS);

/** The step's own locator finds something that it can use. */
export async function isInView({ call }: HealableStep): Promise<boolean> {
  const { needs, action } = call.use;
  const mustShow = (needs !== undefined && needs !== 'file') || action === 'toBeVisible' || action === 'waitFor';
  const element = locate(call.frame, call.chain);
  return (await ask((mustShow ? element.filter({ visible: true }) : element).count())) !== 0;
}

/** Opens one tab or menu after another until the step's element shows. The one that did it is left open. */
export async function findMissingStep(step: HealableStep, memory: Recollection): Promise<MissingStep | undefined> {
  const { call, readOptions } = step;
  const place = await enter(call.frame, call.chain);
  if (!place || (await showsElement(step, memory))) return undefined;
  const { frame, entry } = place;
  const url = frame.url().replace(/[?#].*/, '');
  for (const control of await controlsIn(frame, step, memory)) {
    const [click] = await generateLocators(targetOf(frame, control));
    if (!click) continue;
    const guard = await guardGuess(frame, readOptions, memory.test);
    const undo = await undoerOf(frame, control);
    // A control behind a dialog takes no click, and then there is nothing to undo.
    const { ok: wasClicked } = await outcomeOf(locate(frame, click).click({ timeout: CLICK_MS }));
    if (wasClicked)
      await ask(locate(call.frame, call.chain).filter({ visible: true }).first().waitFor({ timeout: SHOW_MS }));
    const isShown = await showsElement(step, memory, control);
    if (wasClicked && !isShown) await undo();
    await guard.stop();
    if (isShown && guard.stopped.length === 0) {
      const { fingerprint } = memory.step;
      return redacted(readOptions, {
        click: [...entry, ...click],
        control: printElement(control),
        controlName: control.name ?? control.text ?? control.tag,
        revealed: printElement(filled(readOptions, fingerprint)),
        revealedName: fingerprint.name ?? fingerprint.text ?? fingerprint.tag,
        locator: call.chain,
      });
    }
    if (frame.url().replace(/[?#].*/, '') !== url) {
      await ask(frame.page().goBack());
      break;
    }
  }
  return undefined;
}

async function showsElement(
  step: HealableStep,
  { step: { fingerprint } }: Recollection,
  control?: Candidate,
): Promise<boolean> {
  const { frame, chain, use } = step.call;
  const among = (await countOf(frame, chain)) !== 0;
  const { match } = (await find({ frame, chain, fingerprint, use, among }, step.readOptions)) ?? {};
  if (!among) return match?.outcome === 'found' && isSame(match.best.name) && isInItsPlace(match.best);
  // Moving behind a control changes an element's section and neighbours. Its row, dialog and screen must stay.
  const isMoved = (doubt: Reason): boolean => !!control && /^(?:another-section|other-surroundings)$/.test(doubt);
  return !!match?.ranked.some(
    (judged) =>
      !judged.candidate.hidden && isInItsPlace({ ...judged, doubts: judged.doubts.filter((doubt) => !isMoved(doubt)) }),
  );
}

async function controlsIn(
  frame: Frame,
  { readOptions, call }: HealableStep,
  { step, test }: Recollection,
): Promise<Candidate[]> {
  const all = frame
    .locator(DISCLOSURES)
    .or(frame.getByRole('button', { name: DISCLOSING_NAME }))
    .filter({ visible: true });
  const described = await Promise.all(
    ((await ask(all.all())) ?? [])
      .slice(0, 5 * MAX_CONTROLS)
      .map((control) =>
        callPage(frame, 'describe', { testIdAttribute: readOptions.testIdAttribute, as: 'element' }, control),
      ),
  );
  const { item } = recognised(readOptions, step.fingerprint, masked(readOptions, described));
  const isInRow = (control: Candidate): boolean =>
    !item ||
    item.own === true ||
    control.role === 'tab' ||
    item.texts.every((text) => control.item?.texts.includes(text));
  // A control that the test has already used, and that showed nothing, is dead.
  const earlier = test.steps.slice(
    0,
    test.steps.findIndex(({ locator }) => locator === step.locator),
  );
  const wasUsed = (control: Candidate): boolean =>
    earlier.some(
      ({ effect, fingerprint }) =>
        effect && fingerprint?.role === control.role && sameText(fingerprint?.name ?? '', control.name ?? ''),
    );
  const fit = described
    .flatMap((each) => each?.target ?? [])
    .filter((control) => isInRow(control) && !wasUsed(control) && !control.disabled && control.accepts === undefined);
  const owner = await nameOfOwner(call.frame, locate(call.frame, call.chain));
  return fit.toSorted((a, b) => Number(b.text === owner) - Number(a.text === owner)).slice(0, MAX_CONTROLS);
}

/** The text of the control that declares itself the owner of a hidden element's panel. */
async function nameOfOwner(frame: Frame, element: Locator): Promise<string | undefined> {
  const ownerOf = ([hidden]: Element[]): string | undefined =>
    [...document.querySelectorAll('[aria-controls]')]
      .find(
        (control) => hidden && document.getElementById(control.getAttribute('aria-controls') ?? '')?.contains(hidden),
      )
      ?.textContent?.trim();
  return ask(evaluateIsolated(frame, element, ownerOf, null));
}

/** What puts the page back: the tab that was selected, or a second click. */
async function undoerOf(frame: Frame, control: Candidate): Promise<() => Promise<void>> {
  const selected = frame.locator('[role=tab][aria-selected=true]').first();
  const [handle] = control.role === 'tab' ? ((await ask(selected.elementHandles())) ?? []) : [];
  return async () => {
    const mark = new Mark(frame);
    if (handle) await ask(handle.click({ timeout: CLICK_MS }));
    else if ((await mark.put([control.ref])) > 0) await ask(locate(frame, mark.chain).click({ timeout: CLICK_MS }));
    mark.remove();
  };
}
