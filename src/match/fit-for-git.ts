// In clear: an element's own name, labels, headings and what its locator spells. Other text is kept as digests.
import type { Chain } from '../model/chain.js';
import type { Effect, RequestFacts } from '../model/effect.js';
import type { Fingerprint, LookAlike } from '../model/fingerprint.js';
import type { RememberedTest } from '../model/memory.js';
import { digested, hashOfText, mapRanges, piecesOf, spansIn } from '../secrets/digest.js';
import { pathPattern } from '../secrets/path-pattern.js';
import { replacePrivateShapes } from '../secrets/shapes.js';
import { conflictMarkOf, edgeMarkOf } from './digest-marks.js';
import { mapTexts } from './map-texts.js';
import { compareNames } from './names.js';
import { isTestHook } from './tokens.js';

/** Roles whose text is what they are called. That of any other role is their content. */
const NAMED_BY_TEXT = /^(?:button|link|heading|tab|menuitem\w*|option|treeitem|checkbox|radio|switch|columnheader)$/;
/** Roles whose name is their content too. */
const HOLDS_A_RECORD = /^(?:row|cell|gridcell|rowheader|listitem|article)$/;
const READS_TEXT = /^(?:not\.)?to.*(?:Text|Name|Aria|Empty)|^(?:inner|textContent|ariaSnapshot|all[A-Z])/;
const ONLY_LOOKS = /^(?:not\.)?to[A-Z]|^(?:waitFor|is[A-Z]|get[A-Z]|inputValue|screenshot|boundingBox|all|read)/;
/** The fields of an element that hold words from a page. */
const WORDING = new Set(
  'name text label column sections dialog heading headings frame classes trail prefixed attributes'.split(' '),
);

const inDigests = (text: string): string => digested(text, (piece) => ({ c: conflictMarkOf(piece) }));

const asNeighbour = (text: string): string => digested(text, (piece) => ({ e: edgeMarkOf(piece) }));

const withoutShapes = (text: string): string => replacePrivateShapes(text, inDigests);

const asPath = (path: string): string => (/^#\w/.test(path) ? withoutShapes(path) : path && pathPattern(path));

/** Whether an attribute's value is the app's own name for the element, as opposed to a text or data. */
export const holdsHook = (attribute: string): boolean =>
  /^(?:id|testId|name|type)$/.test(attribute) || isTestHook(attribute);

function spelledBy(locator: Chain): ReadonlySet<number> {
  const texts: string[] = [];
  for (const { method, args } of locator) {
    mapTexts(args, (text, field) => {
      const isSelector = !field && /^(?:locator|frameLocator|getByRole|getByTestId)$/.test(method);
      texts.push(...(isSelector ? (text.match(/"[^"]*"|'[^']*'|(?<=text=).*/g) ?? []) : [text]));
      return text;
    });
  }
  return new Set(texts.map(withoutShapes).flatMap(piecesOf).map(hashOfText));
}

const mapAttributes = (
  { attributes }: LookAlike,
  change: (value: string, name: string) => string,
): LookAlike['attributes'] =>
  attributes && Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, change(value, name)]));

/** What is shaped like something private goes wherever it stands. */
function withoutShapesIn<Facts extends object>(facts: Facts): Facts {
  const change = (text: string, field: string): string => (field === 'href' ? asPath(text) : withoutShapes(text));
  const changed = Object.entries(facts).map(([field, value]: [string, unknown]) => {
    if (field === 'icon' && Array.isArray(value))
      return [field, value.map((part: string) => (part.startsWith('#') ? part : withoutShapes(part)))];
    return [field, WORDING.has(field) ? mapTexts(value, change, field) : value];
  });
  return Object.fromEntries(changed) as Facts;
}

/** `action` is the step's method or matcher. */
export function fitFingerprint(fingerprint: Fingerprint, action: string, locator: Chain): Fingerprint {
  const { role, hostRole, name, text, label, item, sections, near, collection, screen } = fingerprint;
  const spelled = spelledBy(locator);
  const spelledIn = (each: string): ReturnType<typeof spansIn> => spansIn(each, (hash) => spelled.has(hash));
  const unlessSpelled = (each: string): string =>
    mapRanges(each, spelledIn(each), (part, isSpelled) => (isSpelled ? withoutShapes(part) : inDigests(part)));
  const records = new Set(
    [fingerprint, ...(fingerprint.lookAlikes ?? [])].flatMap((facts) => facts.item?.texts ?? []).map(unlessSpelled),
  );
  // A card's heading is one of its texts.
  const unlessOfRecord = (each: string): string =>
    records.has(unlessSpelled(withoutShapes(each))) || records.has(unlessSpelled(each)) ? unlessSpelled(each) : each;

  const isContent = !!item?.own || !!collection || HOLDS_A_RECORD.test(role ?? '');
  const isValue = isContent || (READS_TEXT.test(action) && role !== 'heading');
  const isActedOnOrSought = !item && ((!role && !ONLY_LOOKS.test(action)) || spelledIn(text ?? '').length > 0);
  const textIsName = !isValue && (NAMED_BY_TEXT.test(role ?? hostRole ?? '') || isActedOnOrSought);
  const nameIsText = isContent || (!!name && !!text && hashOfText(name) === hashOfText(text));
  const own = withoutShapesIn({
    name: name && nameIsText && !textIsName ? unlessSpelled(name) : name,
    text: text && !textIsName ? unlessSpelled(text) : text,
  });

  // `review` has no page to ask whether `{ name: 'Save' }` would match "Saved drafts" too, so such words stay in clear.
  const ownWords = piecesOf(own.name ?? own.text ?? '').flatMap(
    (piece) => piece.toLowerCase().match(/\p{L}{3,}/gu) ?? [],
  );
  const unlessShared = (each: string): string => {
    const shapeless = withoutShapes(each);
    const words = piecesOf(shapeless).flatMap((piece) => piece.match(/[\p{L}\p{M}]+/gu) ?? []);
    const shared = new Set(
      words.filter((word) => ownWords.some((known) => word.toLowerCase().includes(known))).map(hashOfText),
    );
    const ranges = spansIn(shapeless, (hash) => shared.has(hash) || spelled.has(hash));
    return mapRanges(shapeless, ranges, (part, isKept) => (isKept ? part : inDigests(part)));
  };

  // Beside a figure or a field, a text is its label. Of two texts side by side, either may be the value.
  const mayBeTheCaption = /\p{L}/u.test((text ?? '').replace(/\{\{[^}]*\}\}/g, ''));

  const fitLookAlike = (other: LookAlike): LookAlike => {
    // A namesake says no more than the target's name does, and the rules need to see how the two differ.
    const unlessNamesake = (each: string): string =>
      [own.name, own.text].some((known) => known && compareNames(known, withoutShapes(each)) === 'equivalent')
        ? each
        : unlessShared(each);
    return withoutShapesIn({
      ...other,
      name: other.name && unlessNamesake(other.name),
      text: other.text && unlessNamesake(other.text),
      label: other.label && (other.label === label && !item && !mayBeTheCaption ? label : unlessSpelled(other.label)),
      attributes: mapAttributes(other, (value, attribute) =>
        holdsHook(attribute) || attribute === 'href' ? value : unlessNamesake(value),
      ),
      item: other.item && { ...other.item, texts: other.item.texts.map(unlessSpelled) },
      sections: other.sections?.map(unlessOfRecord),
      near: other.near?.map(asNeighbour),
      collection: other.collection && { ...other.collection, texts: other.collection.texts.map(unlessSpelled) },
    });
  };

  return withoutShapesIn({
    ...fingerprint,
    ...own,
    label: label && (item || mayBeTheCaption) ? unlessSpelled(label) : label,
    attributes: mapAttributes(fingerprint, (value, attribute) => {
      if (holdsHook(attribute) || attribute === 'href' || value === own.name) return value;
      return isContent && !attribute.startsWith('data-') ? unlessSpelled(value) : unlessOfRecord(value);
    }),
    item: item && { ...item, texts: item.texts.map(unlessSpelled) },
    sections: sections?.map(unlessOfRecord),
    near: near?.map(asNeighbour),
    collection: collection && { ...collection, texts: collection.texts.map(unlessSpelled) },
    screen: withoutShapesIn({ ...screen, path: asPath(screen.path), headings: screen.headings?.map(unlessOfRecord) }),
    lookAlikes: fingerprint.lookAlikes?.map(fitLookAlike),
  });
}

export function fitEffect(effect: Effect): Effect {
  const { writes, failedReads, navigations, popups, downloads, change } = effect;
  const fitRequest = <Request extends RequestFacts>(request: Request): Request => ({
    ...request,
    path: asPath(request.path),
  });
  return {
    ...effect,
    writes: writes?.map(fitRequest),
    failedReads: failedReads?.map(fitRequest),
    navigations: navigations?.map(asPath),
    popups: popups?.map(asPath),
    downloads: downloads?.map(withoutShapes),
    change: change && {
      ...change,
      dialog: change.dialog && inDigests(change.dialog),
      shown: change.shown?.map(inDigests),
      hidden: change.hidden?.map(inDigests),
      reordered: change.reordered && inDigests(change.reordered),
      states: change.states?.map(withoutShapes),
    },
  };
}

/** For a request in short, such as `GET /api/rates`. */
export const fitRequestName = (request: string): string => request.replace(/(?<=^\S+ )\/\S*/, asPath);

/** The test's memory as it may be committed. Memory that is fit already stays as it is. */
export const fitForGit = <Test extends RememberedTest>(test: Test): Test => ({
  ...test,
  background: test.background && [...new Set(test.background.map(fitRequestName))],
  steps: test.steps.map((step) => ({
    ...step,
    fingerprint: step.fingerprint && fitFingerprint(step.fingerprint, step.action, step.locator),
    effect: step.effect && fitEffect(step.effect),
    negative: step.negative && withoutShapesIn(step.negative),
  })),
});
