// When what a green run saw may take the place of what memory holds.
import { printRequest } from '../model/effect.js';
import type { ElementFacts } from '../model/fingerprint.js';
import type { RememberedStep } from '../model/memory.js';
import { claimsOfKind } from './chain/segment.js';
import { branchesOf, splitAtFrames } from './chain/segments.js';
import { mapTexts } from './map-texts.js';
import { memoize } from './memoize.js';

type Facts = Readonly<Record<string, readonly (string | undefined)[] | string | undefined>>;

const listOf = (value: Facts[string]): string[] => [value].flat().flatMap((text) => text || []);

/** What tells an element from its look-alikes. */
const identityOf = ({ role, name, text, label, item, column, sections, dialog, near }: ElementFacts): Facts => ({
  role,
  name,
  text,
  label,
  item: item?.texts[0],
  column,
  section: sections?.[0],
  dialog,
  near: near?.[0],
});

const isPositional = ({ locator, fingerprint }: RememberedStep): boolean =>
  !!(fingerprint?.position ?? fingerprint?.rank) ||
  claimsOfKind(branchesOf(splitAtFrames(locator).local).flat(), 'position').length > 0;

/**
 * Whether a step's own locator may have slid to another element. A position does so whenever the order changes, so
 * there the element must be as it was. Any other locator must not have come to match a remembered look-alike.
 */
export function mayHaveSlid(known: RememberedStep, seen: RememberedStep): boolean {
  if (!known.fingerprint || !seen.fingerprint) return false;
  const [then, now] = [identityOf(known.fingerprint), identityOf(seen.fingerprint)];
  const differing = Object.keys(now).filter((field) => then[field] !== now[field]);
  const { lookAlikes = [], item } = known.fingerprint;
  if (isPositional(known)) {
    const needsNeighbours = !item && lookAlikes.some(({ twin }) => twin);
    return (
      differing.some((field) => field !== 'near' || needsNeighbours) ||
      String(item?.texts) !== String(seen.fingerprint.item?.texts)
    );
  }
  return lookAlikes
    .map(identityOf)
    .some((other) =>
      differing.some((field) => other[field] !== undefined && other[field] === now[field] && field !== 'role'),
    );
}

/** What a heal is judged by. Classes, look-alikes and positions are left out, since timing and other tests' data move them. */
function elementFacts({ fingerprint }: RememberedStep): Facts {
  if (!fingerprint) return {};
  const { tag, role, name, text, label, icon, column, sections, dialog, near, item, screen, attributes } = fingerprint;
  const ids = { id: attributes?.['id'], testId: attributes?.['testId'] };
  const { path, heading, frame } = screen;
  return {
    tag,
    role,
    name,
    text,
    label,
    icon,
    column,
    sections,
    dialog,
    near,
    item: item?.texts,
    path,
    heading,
    frame,
    ...ids,
  };
}

const effectFacts = ({ effect }: RememberedStep): Facts => ({
  writes: effect?.writes?.map((write) => `${printRequest(write)} ${write.body?.keys ?? ''}`),
  navigations: effect?.navigations,
  popups: effect?.popups,
  downloads: effect?.downloads,
  shown: effect?.change?.shown,
  dialogMessage: effect?.change?.dialog,
});

/** Other facts come late or not at all, so their mere arrival may be timing. */
const NEWS_BY_ARRIVAL = new Set(['role', 'name', 'label', 'dialog', 'sections', 'writes']);

export interface Changes {
  /** Each new fact, as `field value`. Empty if memory is still right. */
  readonly facts: readonly string[];
  readonly changesEffect: boolean;
  /** Part of the effect has given way to another. One that was only added or missed may be chance. */
  readonly replacesEffect: boolean;
}

/** All three are in their stored form. `lasting` is `seen` after `withoutPassingTexts`. */
export function changesIn(known: RememberedStep, seen: RememberedStep, lasting: RememberedStep): Changes {
  const compare = (factsOf: (step: RememberedStep) => Facts): { fact: string; replaces: boolean }[] => {
    const [then, now] = [factsOf(known), factsOf(seen)];
    return Object.entries(factsOf(lasting)).flatMap(([field, values]) => {
      const replaces = listOf(then[field]).some((value) => !listOf(now[field]).includes(value));
      const gained = listOf(values).filter((value) => !listOf(then[field]).includes(value));
      return replaces || NEWS_BY_ARRIVAL.has(field)
        ? gained.map((value) => ({ fact: `${field} ${value}`, replaces }))
        : [];
    });
  };
  const ofEffect = known.effect ? compare(effectFacts) : [];
  return {
    facts: [...compare(elementFacts), ...ofEffect].map(({ fact }) => fact).sort(),
    changesEffect: ofEffect.length > 0,
    replacesEffect: ofEffect.some(({ replaces }) => replaces),
  };
}

const ADDRESSES = new Set(['path', 'navigations', 'popups', 'operation']);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

/** The names of months, weekdays, nearby days and times of day. */
const calendarWords = memoize((language): ReadonlySet<string> => {
  const locale = /^[a-z]{2,3}(?![a-z])/i.exec(language)?.[0] ?? 'en';
  const formats = (['long', 'short'] as const).flatMap((form) =>
    [{ month: form }, { weekday: form }].map((options) => new Intl.DateTimeFormat(locale, options)),
  );
  const dates = Array.from({ length: 12 }, (_, index) => new Date(2001, 0, 10 + index * 29));
  const periods = new Intl.DateTimeFormat(locale, { dayPeriod: 'long' });
  const days = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  return new Set([
    ...formats.flatMap((format) => dates.flatMap((date) => wordsOf(format.format(date)))),
    ...[-1, 0, 1].flatMap((offset) => wordsOf(days.format(offset, 'day'))),
    ...[9, 15, 19, 23].flatMap((hour) => wordsOf(periods.format(new Date(2001, 0, 1, hour))).slice(-1)),
  ]);
});

/** A text with a number or a word of the calendar may stay the same for hours, and still change by itself. */
export function withoutPassingTexts(step: RememberedStep): RememberedStep {
  const calendar = calendarWords(step.fingerprint?.screen.language ?? 'en');
  const passes = (text: string): boolean =>
    text.includes('{{*}}') ||
    /\p{N}/u.test(text.replace(/\{\{[^}]*\}\}/g, '')) ||
    wordsOf(text).some((word) => calendar.has(word));
  const { fingerprint, effect } = step;
  return {
    ...step,
    ...mapTexts({ fingerprint, effect }, (text, field) => (!ADDRESSES.has(field) && passes(text) ? '' : text)),
  };
}
