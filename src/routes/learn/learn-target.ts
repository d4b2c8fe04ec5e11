import { ANY } from '../../secrets/placeholders.js';
import { type Chain, printChain } from '../../model/chain.js';
import type { Candidate, Fingerprint } from '../../model/fingerprint.js';
import type { StepUse } from '../../model/step.js';
import { UserError } from '../../model/user-error.js';
import { generateLocators, targetOf } from '../../locators/generate.js';
import { capture } from '../../steps/engine.js';
import { locate } from '../../locators/locate.js';
import { Mark } from '../../locators/mark.js';
import { callPage } from '../../browser/page-call.js';
import type { Spot } from '../browser/dispatch.js';
import type { RouteContext } from '../browser/route-context.js';
import { hasParameter, locateTarget, placesInRow, RECORD_TITLE, recordTitleOn } from '../browser/locate-target.js';
import { questionIn } from '../browser/picked-row.js';
import { rowLinkOf } from '../browser/row-link.js';
import type { Target } from '../route.js';
import { placeholdersIn } from '../values.js';
import { wordPattern } from '../../secrets/masker.js';
import { hasPrivateShape } from '../../secrets/shapes.js';

const MAX_LOCATORS = 9;

export interface LearntTarget {
  readonly target: Target;
  readonly element: Candidate;
  /** The best locator as it runs now, with no placeholders. */
  readonly locator: Chain;
  /** Why a route could not be trusted to find this element again. */
  readonly doubt?: string | undefined;
}

export interface TargetHints {
  /** The element is meant by its place among its rows, counted from 0, or from -1 at the end. */
  readonly position?: number | undefined;
  /** A locator to keep first. It lies in the element's own frame. */
  readonly preferred?: Chain | undefined;
}

/** A full fingerprint of the element, with the locators that the page confirms. */
export async function learnTarget(
  context: RouteContext,
  spot: Spot,
  use: StepUse,
  hints: TargetHints = {},
): Promise<LearntTarget> {
  const { frame, entry, ref } = spot;
  const { readOptions, values } = context;
  const mark = new Mark(frame);
  try {
    await Promise.all([mark.put([ref]), context.stamp([frame])]);
    const request = { testIdAttribute: readOptions.testIdAttribute, as: 'element' } as const;
    const seen = await callPage(frame, 'describe', request, locate(frame, mark.chain));
    const element = seen?.target;
    const chains = element ? await storableLocators(context, spot, element, use, hints) : [];
    const [best] = chains;
    const local = hints.position === undefined ? mark.chain : best;
    const full = local && (await capture({ frame, entry, local }, use, readOptions))?.fingerprint;
    if (!element || !best || !full) throw new UserError(notFound(element, hints));
    const shownBy = (await callPage(frame, 'ageOf', ref))?.shownBy ?? context.lastAction;
    const locators = chains.map((chain) => values.hideIn([...entry, ...chain]));
    const places = await placesInRow(context, spot);
    const keyPlacesOf = ({ item }: Fingerprint): Target['keyPlaces'] =>
      item &&
      Object.fromEntries(
        item.texts.filter(hasParameter).flatMap((key) =>
          places(key)
            .slice(0, 1)
            .map((place) => [key, place]),
        ),
      );
    const isPassword = element.attributes?.['type'] === 'password' || undefined;
    const learnt = (fingerprint: Fingerprint, doubt?: string): LearntTarget => ({
      target: { fingerprint, locators, shownBy, keyPlaces: keyPlacesOf(fingerprint), isPassword },
      element,
      locator: [...entry, ...best],
      doubt:
        doubt ??
        chanceMatch(context, fingerprint, use) ??
        (hints.position === undefined ? knownOnlyByCount(fingerprint, best, use) : undefined),
    });
    const lasting = withoutData(withAnyRecord(full, await recordTitleOn(context)), use);
    const options =
      hints.position === undefined
        ? [withShortKey(lasting, element, context), lasting]
        : [byPlaceAlone(lasting, element)];
    let reason = '';
    for (const fingerprint of options) {
      const found = await locateTarget(context, { fingerprint, locators }, use, false);
      if (found.spot?.ref === ref) {
        const named = learnt(fingerprint);
        const target = (await inAnyRow(context, named.target, ref, use)) ?? aboutAnyRow(context, named.target, use);
        return { ...named, target };
      }
      reason = found.spot ? 'another element fits better' : found.reason;
    }
    return learnt(
      lasting,
      `its element could not be told from others on another day (${reason}). If it is meant by its place, say so with position`,
    );
  } finally {
    mark.remove();
  }
}

/** The target without its name, if that is the data of the row that a parameter picks. */
async function inAnyRow(context: RouteContext, named: Target, ref: number, use: StepUse): Promise<Target | undefined> {
  const { name, text: _text, ...fingerprint } = named.fingerprint;
  const mayBeData = use.kind === 'action' && fingerprint.role === 'link' && !hasParameter(name);
  const rowLink = mayBeData ? await rowLinkOf(context, named) : undefined;
  if (rowLink?.ref !== ref) return undefined;
  const locators = named.locators.filter((chain) => {
    const printed = printChain(chain);
    return hasParameter(printed) && !wordPattern(rowLink.name ?? '').test(printed);
  });
  const target = { ...named, fingerprint, locators, isNamedByRow: true };
  return (await locateTarget(context, target, use, false)).spot?.ref === ref ? target : undefined;
}

/** The target without the text of its dialog that quotes the picked row. That text must then quote the row of the day. */
function aboutAnyRow({ pickedRow }: RouteContext, target: Target, use: StepUse): Target {
  const { near = [], dialog } = target.fingerprint;
  const quoting = use.kind === 'action' && dialog !== undefined && near.find((text) => questionIn(text, pickedRow));
  if (!quoting) return target;
  const fingerprint = { ...target.fingerprint, near: near.filter((text) => text !== quoting) };
  return { ...target, fingerprint, question: questionIn(quoting, pickedRow) };
}

const notFound = (element: Candidate | undefined, { position }: TargetHints): string =>
  element && position !== undefined
    ? `that element is not in the ${position < 0 ? 'last' : 'first'} row or item of its list. Leave position out, or pick another ref.`
    : 'the element left the page. Look again, and use a new ref.';

export const standsAt = ({ position }: Candidate, place: number): boolean =>
  !!position && (place === position.fromStart || place === -1 - position.fromEnd);

/** A route is committed, so a locator that quotes something private is kept only where no other serves. */
async function storableLocators(
  { values, settings }: RouteContext,
  { frame }: Spot,
  element: Candidate,
  use: StepUse,
  { position, preferred }: TargetHints,
): Promise<Chain[]> {
  if (position !== undefined && !standsAt(element, position)) return [];
  const rowTexts = (element.item?.texts ?? [])
    .map((text) => values.hide(text))
    .filter((text) => text !== element.name && /\p{L}/u.test(text.replace(/\{\{[^}]*\}\}/g, '')));
  const costOf = (chain: Chain): number => {
    const [printed, stored] = [printChain(chain), values.hide(printChain(chain, '"'))];
    if (settings.secrets.hide(printed) !== printed) return Infinity;
    if (preferred && printed === printChain(preferred)) return chain.at(-1)?.method === 'nth' ? 0.9 : -1;
    return Number(hasPrivateShape(stored) || rowTexts.some((text) => stored.includes(JSON.stringify(text))));
  };
  const options = { preferred: preferred && [preferred], withoutText: use.aboutText, position, limit: MAX_LOCATORS };
  const chains = await generateLocators(targetOf(frame, element), { ...options, costOf });
  return chains.filter((chain, index) => index === 0 || costOf(chain) < 1);
}

const isFigure = (text: string): boolean => /\d/.test(text) && !hasParameter(text);

/** The address says which record is meant, so the subheading that names it may name another next time. */
function withAnyRecord(fingerprint: Fingerprint, title: string | undefined): Fingerprint {
  const { screen, sections } = fingerprint;
  if (!title || hasParameter(title) || !screen.path.includes(':id') || !sections?.includes(title)) return fingerprint;
  const general = (titles: readonly string[] | undefined): string[] | undefined =>
    titles?.map((each) => (each === title ? RECORD_TITLE : each));
  return { ...fingerprint, sections: general(sections), screen: { ...screen, headings: general(screen.headings) } };
}

/** Leaves out what is today's data, and no part of the element's identity. */
function withoutData(fingerprint: Fingerprint, use: StepUse): Fingerprint {
  const { screen, sections, near, box: _box, ...facts } = fingerprint;
  // The page of one record is titled after it. The step that led there said which record is meant.
  const title = screen.path.includes(':id') && placeholdersIn(screen.heading).length === 0 ? screen.heading : undefined;
  const isAnswer = use.kind === 'read' && (!screen.heading || fingerprint.text !== screen.heading);
  // A cell is named by its content, pictures included, and the count before a table is no caption.
  const isNamedByContent = facts.name === facts.text || /^(?:(?:grid)?cell|img)$/.test(facts.role ?? '');
  const isTable = /^(?:table|grid)$/.test(facts.role ?? '');
  const isCounted = isTable && isFigure(facts.label ?? '');
  const answer = {
    text: undefined,
    icon: undefined,
    name: isNamedByContent ? undefined : facts.name,
    label: isCounted ? undefined : facts.label,
  };
  return {
    ...facts,
    ...(isAnswer && answer),
    screen: title ? { ...screen, heading: undefined } : screen,
    sections: sections?.filter((section) => section !== title),
    // What stands around a table, such as its tools, comes and goes with its rows.
    near: use.kind === 'action' ? near : near?.filter((text) => !isFigure(text) && !isTable),
  };
}

/** A row is known by the parameter in it, or else by its words and not by its figures. */
function withShortKey(fingerprint: Fingerprint, element: Candidate, { values }: RouteContext): Fingerprint {
  const { item } = fingerprint;
  if (!item) return fingerprint;

  const all = (element.item?.texts ?? []).map((text) => values.mask(text));
  // Beside the cell that is the parameter, "Alan Turing" holds "alan" only by chance.
  const isChance = (text: string): boolean =>
    placeholdersIn(text).every((name) => text !== `{{${name}}}` && [...all, fingerprint.name].includes(`{{${name}}}`));
  const asked = all.filter((text) => hasParameter(text) && !text.includes(ANY) && !isChance(text));
  const isNamed = !item.own && hasParameter(fingerprint.name ?? '');
  if (asked.length > 0 || isNamed) return { ...fingerprint, item: { texts: asked.slice(0, 2), own: item.own } };
  const texts = item.texts.filter((text, index) => index === 0 || !isFigure(text));
  return { ...fingerprint, item: { ...item, texts } };
}

/** A button is called the same in every row. Any other name is the row's data. */
function byPlaceAlone(fingerprint: Fingerprint, element: Candidate): Fingerprint {
  const facts = { ...fingerprint, attributes: undefined, lookAlikes: undefined, item: undefined, near: undefined };
  if (element.role === 'button') return facts;
  const isData = element.column || element.label === element.item?.texts[0];
  return { ...facts, name: undefined, text: undefined, label: isData ? undefined : facts.label };
}

function chanceMatch(
  { values }: RouteContext,
  { name, text, label, column, sections, item }: Fingerprint,
  use: StepUse,
): string | undefined {
  const texts = [
    use.aboutText ? [] : (name ?? text ?? []),
    label ?? [],
    column ?? [],
    sections ?? [],
    item?.texts ?? [],
  ].flat();
  const faint = [...values.faint].find((each) =>
    texts.some((said) => wordPattern(values.named(each) ?? '').test(said)),
  );
  return (
    faint &&
    `its element shows the value of "${faint}", which is too short to tell from chance. If that is meant, declare it under parameters at the start; else learn with another value`
  );
}

/** A value that only its place tells from its neighbours would be another value once they move. */
function knownOnlyByCount(
  { label, column, name, lookAlikes = [] }: Fingerprint,
  best: Chain,
  use: StepUse,
): string | undefined {
  if (use.kind !== 'read') return undefined;
  const caption = column ?? label ?? name;
  const isDated = caption?.includes(ANY) && lookAlikes.some((other) => (other.column ?? other.label) === caption);
  const isCounted = !caption && best.at(-1)?.method === 'nth';
  return isDated || isCounted
    ? 'only a date or its place tells its element from the ones beside it. Read the whole table or card, or make the date a parameter'
    : undefined;
}
