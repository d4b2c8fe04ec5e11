import { isInItsPlace, isSameElement, type Judged } from '../../match/match.js';
import { mapTexts } from '../../match/map-texts.js';
import { compareNames, wordsOf } from '../../match/names.js';
import { type Chain, link, printChain } from '../../model/chain.js';
import type { Candidate, Fingerprint } from '../../model/fingerprint.js';
import { REASONS } from '../../model/reasons.js';
import type { StepUse } from '../../model/step.js';
import { capture, find, type Finding, permit } from '../../steps/engine.js';
import { recognised } from '../../match/mask-facts.js';
import { countOf, enter } from '../../locators/locate.js';
import { callPage } from '../../browser/page-call.js';
import type { Spot } from './dispatch.js';
import type { RouteContext } from './route-context.js';
import { asksAbout } from './picked-row.js';
import { rowLinkOf } from './row-link.js';
import type { Target } from '../route.js';
import { revealed } from '../../match/reveal.js';
import { withoutDigests } from '../../model/plain-text.js';

export type Located =
  /** `locator` is the stored one that led to it, if any did. */
  | { readonly spot: Spot; readonly element: Candidate; readonly locator?: Chain | undefined }
  | {
      readonly spot?: undefined;
      readonly reason: string;
      readonly ranked: readonly Judged[];
      readonly isThere?: boolean;
    };

/** Stands among an element's sections for the name of whichever record the page is about. */
export const RECORD_TITLE = '{{.record}}';

export async function recordTitleOn({ page, values }: RouteContext): Promise<string | undefined> {
  const title = await callPage(page.mainFrame(), 'recordTitle', null);
  return title ? values.mask(title) : undefined;
}

async function withPresentTitle(context: RouteContext, fingerprint: Fingerprint): Promise<Fingerprint> {
  const title = fingerprint.sections?.includes(RECORD_TITLE) && (await recordTitleOn(context));
  return title ? mapTexts(fingerprint, (text) => (text === RECORD_TITLE ? title : text)) : fingerprint;
}

const isByPosition = ({ position = {} }: Fingerprint): boolean => Object.keys(position).length > 0;

/**
 * Looks once for a step's element. A locator only nominates: whatever it matches must pass the vetoes too,
 * since ids and places are given to other elements. `mayRefind` also searches by the fingerprint alone.
 */
export async function locateTarget(
  context: RouteContext,
  stored: Omit<Target, 'shownBy'>,
  use: StepUse,
  mayRefind: boolean,
): Promise<Located> {
  const rowLink = stored.isNamedByRow ? await rowLinkOf(context, stored) : undefined;
  if (stored.isNamedByRow && !rowLink) return { reason: 'no single row has that value and such a link', ranked: [] };
  const mask = (text: string | undefined): string | undefined => text && context.values.mask(text);
  const named = rowLink && { name: mask(rowLink.name), text: mask(rowLink.text) };
  const target = { ...stored, fingerprint: await withPresentTitle(context, { ...stored.fingerprint, ...named }) };
  const { fingerprint, locators } = target;
  const frame = context.page.mainFrame();
  const entry = (await enter(frame, context.values.fillIn(locators[0] ?? [])))?.entry;
  const whole = (): Promise<Finding | undefined> =>
    find({ frame, chain: entry ?? frameOwnerOf(locators), fingerprint, use }, context.readOptions);
  let refusal: Located | undefined;
  for (const locator of locators) {
    const chain = context.values.fillIn(locator);
    if (!(await countOf(frame, chain))) continue;
    const expected = isByPosition(fingerprint) ? await atPosition(context, chain, fingerprint, use) : fingerprint;
    // With a locator to vouch for it, and not a bare tag, a value needs no caption.
    const vouches = locator === locators[0] || /^getByTestId|[#.[]/.test(printChain(locator.slice(-1)));
    const trusting = use.kind === 'read' && vouches ? ({ ...use, kind: 'check' } as const) : use;
    const finding =
      expected &&
      (await find({ frame, chain, fingerprint: expected, use: trusting, among: true }, context.readOptions));
    const located = await vet(context, finding, { ...target, fingerprint: expected ?? fingerprint }, use, whole);
    if (located.spot) return { ...located, locator };
    refusal ??= finding && located;
  }
  const finding = await whole();
  const located = await vet(context, finding, target, use, () => Promise.resolve(finding));
  if (located.spot && mayRefind && !isByPosition(fingerprint)) return located;
  const ranked = finding?.match.ranked ?? [];
  const reason = located.spot ? 'none of its locators matches' : located.reason;
  return { reason, ...(refusal?.spot ? {} : refusal), ranked };
}

const frameOwnerOf = ([locator = []]: readonly Chain[]): Chain =>
  locator[0]?.method === 'frameLocator' ? [locator[0], link('locator', 'mendwright-none')] : [];

/** "The first row" holds whatever is there today, so only the place and the kind of element must be the same. */
async function atPosition(
  context: RouteContext,
  chain: Chain,
  remembered: Fingerprint,
  use: StepUse,
): Promise<Fingerprint | undefined> {
  const place = await enter(context.page.mainFrame(), chain);
  const now = place && (await capture(place, use, context.readOptions))?.fingerprint;
  if (!now || JSON.stringify(now.position) !== JSON.stringify(remembered.position)) return undefined;
  const data = remembered.name || remembered.text ? {} : { name: now.name, text: now.text };
  return { ...remembered, item: now.item && { ...now.item, vague: undefined }, near: now.near, ...data };
}

async function vet(
  context: RouteContext,
  finding: Finding | undefined,
  { fingerprint, keyPlaces = {}, question }: Omit<Target, 'shownBy'>,
  use: StepUse,
  whole: () => Promise<Finding | undefined>,
): Promise<Located> {
  if (!finding) return { reason: 'the page gives no answer', ranked: [] };
  const { ranked } = finding.match;

  const step = { phase: 'body', action: use.action, locator: [], occurrence: 0, fingerprint, effect: {} } as const;
  const permission = permit(finding, { step, isOwn: true }, {});
  if (permission.decision !== 'automatic')
    return { reason: REASONS[permission.reason], ranked, isThere: permission.reason === 'cannot-act' };
  const { element } = permission;
  const { frame, entry } = finding.place;
  const isOneOfMany = fingerprint.item !== undefined || hasParameter(fingerprint.name);
  if (isOneOfMany && !isByPosition(fingerprint) && hasTwinRow(element, await whole()))
    return { reason: 'several rows or cards fit equally well', ranked };
  if (question && !asksAbout(element, question, context.pickedRow))
    return { reason: 'its dialog asks another question, or about another record', ranked };
  const spot = { frame, entry, ref: element.ref };
  const [screen, places] = await Promise.all([callPage(frame, 'screen', null), placesInRow(context, spot)]);
  const [misplaced] =
    Object.entries(keyPlaces).find(([key, place]) => !places(revealed(key, element.item)).includes(place)) ?? [];
  if (misplaced)
    return {
      reason: `no row has "${withoutDigests(revealed(misplaced, element.item))}" where it used to stand`,
      ranked,
    };
  const seen = (text = ''): string => context.values.fill(context.values.mask(text));
  const present = {
    ...element,
    titles: [...(element.sections ?? []), screen?.heading ?? [], screen?.headings ?? []].flat().map(seen),
  };
  const remembered = recognised(context.readOptions, fingerprint, present);
  const reason = RULES.map((rule) => rule(present, remembered, use, fingerprint)).find(Boolean);
  return reason ? { reason: withoutDigests(reason), ranked } : { spot, element };
}

export const hasParameter = (text = ''): boolean => /\{\{\w/.test(text);

/** Where a text stands in an element's row, letter for letter: the "7" of a quantity is not order 7, nor "C" "C++". */
export async function placesInRow({ values }: RouteContext, { frame, ref }: Spot): Promise<(key: string) => string[]> {
  const cells = (await callPage(frame, 'rowOf', ref)) ?? [];
  return (key) =>
    cells.flatMap(({ text, column }, index) => {
      if (values.fill(values.mask(text)).toLowerCase() !== values.fill(key).toLowerCase()) return [];
      return column ? wordsOf(values.mask(column)).join(' ') : /\p{L}/u.test(text) ? 'anywhere' : `text ${index + 1}`;
    });
}

const hasTwinRow = (element: Candidate, whole: Finding | undefined): boolean =>
  !!whole?.match.ranked.some(
    (rival) =>
      isInItsPlace(rival) &&
      isSameElement(rival) &&
      !rival.candidate.hidden &&
      rival.candidate.ref !== element.ref &&
      (rival.candidate.item !== undefined) === (element.item !== undefined) &&
      rival.candidate.position?.fromStart !== element.position?.fromStart,
  );

type Rule = (
  present: Candidate & { readonly titles: readonly string[] },
  remembered: Fingerprint,
  use: StepUse,
  stored: Fingerprint,
) => string | undefined;

/** "3 results" and "Results (5)" are one title. */
const withoutCount = (title: string): string => title.replace(/^\d{1,3} (\p{L}+?)s?\b/u, '$1');

const equivalent = (a: string, b: string): boolean => compareNames(withoutCount(a), withoutCount(b)) === 'equivalent';

/** A test's later assertions catch a near miss. Nothing comes after a route's answer, so it asks for more. */
const RULES: readonly Rule[] = [
  function titleChanged({ titles }, { sections = [], screen }, use, stored) {
    const written = [...(stored.sections ?? []), stored.screen.heading ?? ''];
    const lost = [...sections, screen.heading ?? ''].find(
      (title, index) =>
        title && (use.kind === 'read' || hasParameter(written[index])) && !titles.some((now) => equivalent(title, now)),
    );
    return lost && `it no longer stands under the title "${lost}"`;
  },
  function columnLost({ column }, remembered) {
    return remembered.column && !column ? `it no longer stands in the column "${remembered.column}"` : undefined;
  },
  function parameterNotInName({ name, text }, remembered, use, stored) {
    const isExact = (remembered.name ?? remembered.text)?.toLowerCase() === (name ?? text)?.toLowerCase();
    const isNamed = use.kind === 'action' && !stored.item?.own && hasParameter(stored.name ?? stored.text);
    return isNamed && !isExact ? 'its name does not hold the value of the parameter' : undefined;
  },
];
