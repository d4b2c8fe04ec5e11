import { type Effect, EFFECT_VERSION, type PageChange, printRequest, type RequestFacts } from '../model/effect.js';
import type { ProofFailure } from '../model/records.js';
import { compareNames } from './names.js';
import { ANY } from '../secrets/placeholders.js';
import { tokensOf } from './tokens.js';
import {
  isBackground,
  isSameWrite,
  objectionToRepeat,
  objectionToWrite,
  type Tolerance,
  toRememberedRequests,
} from './writes.js';

const KEPT_TEXTS = 5;
const KEPT_STATES = 3;

/** `pending` may still turn into `proven`; `failed` cannot. */
export interface Proof {
  readonly state: 'proven' | 'pending' | 'failed';
  /** What happened, or what did not. */
  readonly detail: string;
}

export const reachesOutside = ({ writes, navigations, popups, downloads }: Effect): boolean =>
  [writes, navigations, popups, downloads].some((list) => list !== undefined && list.length > 0);

export const isProvable = (effect: Effect | undefined): effect is Effect =>
  effect !== undefined && (reachesOutside(effect) || Object.keys(effect.change ?? {}).length > 0);

/** It redrew the page, and did nothing else. */
export const onlyChangesPage = (effect: Effect): boolean => {
  const { field, dialog, shown, hidden, states, reordered } = effect.change ?? {};
  return (
    !reachesOutside(effect) &&
    !effect.failedReads?.length &&
    !dialog &&
    (!field || field === 'focused') &&
    [shown, hidden, states, reordered].some((part) => part?.length)
  );
};

/** How a proof failed. `wasStopped` is whether a write was kept from leaving the browser. */
export function failureOf(remembered: Effect, observed: Effect, wasStopped: boolean): ProofFailure {
  const { writes = [], failedReads = [], navigations = [] } = observed;
  const wasSent = (write: RequestFacts): boolean => writes.some((other) => isSameWrite(write, other));
  const hasRepeated = remembered.writes?.length
    ? remembered.writes.every(wasSent)
    : (remembered.navigations ?? []).every((path) => navigations.includes(path));
  if (wasStopped) return hasRepeated ? 'extra-write' : 'other-write';
  const usual = [...(remembered.writes ?? []), ...(remembered.failedReads ?? [])]
    .filter(({ error }) => error)
    .map(printRequest);
  if ([...writes, ...failedReads].some((request) => request.error && !usual.includes(printRequest(request))))
    return 'error';
  const lostOutside =
    !(remembered.writes ?? []).every(wasSent) || (reachesOutside(remembered) && !reachesOutside(observed));
  return !lostOutside && (navigations.length > 0 || (!remembered.change?.field && onlyChangesPage(observed)))
    ? 'page-differs'
    : 'lost';
}

/** It still proves a heal, with less. The next green run should learn its step again. */
export const isOutdatedEffect = (effect: Effect | undefined): boolean =>
  effect !== undefined && effect.version !== EFFECT_VERSION;

/** What memory keeps of an observed effect: only what a proof will ask for. */
export function toRememberedEffect(observed: Effect, background: ReadonlySet<string>): Effect {
  const effect = {
    ...observed,
    version: EFFECT_VERSION as typeof EFFECT_VERSION,
    writes: toRememberedRequests(observed.writes ?? [], background),
    failedReads: toRememberedRequests(observed.failedReads ?? [], background),
    navigations: observed.navigations?.slice(-1),
  };
  return { ...effect, change: reachesOutside(effect) ? undefined : lastingChange(observed.change ?? {}) };
}

function lastingChange({ field, dialog, shown = [], hidden = [], reordered, states = [] }: PageChange): PageChange {
  if (field && field !== 'focused') return { field };
  const telling = (texts: readonly string[]): string[] => {
    const lasting = texts.filter((text) => /[\p{L}\p{N}]/u.test(text.replaceAll(ANY, '')));
    const worded = lasting.filter((text) => /\p{L}/u.test(text));
    return [...new Set(worded.length > 0 ? worded : lasting)].slice(0, KEPT_TEXTS);
  };
  const change = { dialog, shown: telling(shown), hidden: telling(hidden), reordered };
  if (dialog || reordered || change.shown.length + change.hidden.length > 0) return change;
  if (field) return { field };
  return states.length > 0 ? { states: states.slice(0, KEPT_STATES) } : { shown: shown.slice(0, 1) };
}

export function prove(remembered: Effect, observed: Effect, tolerance: Tolerance): Proof {
  const known = [...(remembered.writes ?? []), ...(remembered.failedReads ?? [])];
  const counterparts = (request: RequestFacts): RequestFacts[] =>
    known.filter((other) => printRequest(other) === printRequest(request));
  const isStray = (request: RequestFacts): boolean =>
    counterparts(request).length === 0 &&
    (observed.writes?.includes(request)
      ? !!objectionToWrite(request, remembered, tolerance)
      : !isBackground(request, tolerance.background));
  const requests = [...(observed.writes ?? []), ...(observed.failedReads ?? [])];

  const broken = requests.find(
    (request) =>
      request.error &&
      (isStray(request) ||
        (counterparts(request).length > 0 && !counterparts(request).some(({ error }) => error === request.error))),
  );
  if (broken)
    return {
      state: 'failed',
      detail: `${printRequest(broken)} ${broken.error === 'failed' ? 'failed' : `answered ${broken.error}`}`,
    };
  const objection = observed.writes
    ?.map(
      (write, index, all) =>
        objectionToWrite(write, remembered, tolerance) ??
        objectionToRepeat(write, all.slice(0, index), remembered, tolerance),
    )
    .find(Boolean);
  if (objection) return { state: 'failed', detail: `it sent ${objection}` };
  const [destination] = observed.navigations ?? [];
  if (destination && !reachesOutside(remembered)) {
    return { state: 'failed', detail: `it went to ${destination}, which the remembered step did not` };
  }

  const writes = [...(tolerance.sentBefore ?? []), ...(observed.writes ?? [])];
  const missing = outcomesOf(remembered).filter((outcome) => !outcome.isIn({ ...observed, writes }));
  if (missing.length === 0) return { state: 'proven', detail: printEffect(remembered) };
  const instead = reachesOutside(observed)
    ? `; this time it ${printEffect({ ...observed, change: undefined })}`
    : '; this time it did not';
  return {
    state: 'pending',
    detail: `it used to have ${missing.map(({ perfect }) => perfect).join(' and ')}${instead}`,
  };
}

interface Outcome {
  readonly past: string;
  readonly perfect: string;
  isIn(observed: Effect): boolean;
}

const outcome = (past: string, perfect: string, what: string, isIn: Outcome['isIn']): Outcome => ({
  past: `${past} ${what}`,
  perfect: `${perfect} ${what}`,
  isIn,
});

function outcomesOf({ writes = [], navigations = [], popups = [], downloads = [], change }: Effect): Outcome[] {
  return [
    ...writes.map((write) =>
      outcome(
        'sent',
        'sent',
        printRequest(write) + (write.error ? ` (${write.error})` : ''),
        (observed) => !!observed.writes?.some((other) => isSameWrite(write, other) && other.error === write.error),
      ),
    ),
    ...navigations.map((path) =>
      outcome('went', 'gone', `to ${path}`, (observed) => !!observed.navigations?.includes(path)),
    ),
    ...popups.map((path) => outcome('opened', 'opened', path, (observed) => !!observed.popups?.includes(path))),
    ...downloads.map((name) =>
      outcome('downloaded', 'downloaded', name, (observed) => !!observed.downloads?.includes(name)),
    ),
    ...(change ? changeOutcomes(change) : []),
  ];
}

const FIELD_CHANGES = {
  value: "the field's value",
  checked: 'the box to checked',
  unchecked: 'the box to unchecked',
  focused: 'the focus to it',
  blurred: 'the focus away from it',
};

function changeOutcomes({ field, dialog, shown, hidden, reordered, states }: PageChange): Outcome[] {
  const same = (a: string, b = ''): boolean => compareNames(a, b, { written: a }) === 'equivalent';
  // A redesign rewords some of a large change, but not most of it.
  const mostOf = (texts: readonly string[], others: readonly string[] = []): boolean =>
    texts.filter((text) => others.some((other) => same(text, other))).length > texts.length / 2 &&
    !texts.some(
      (text) =>
        !others.some((other) => same(text, other)) &&
        others.some(
          (other) => !texts.includes(other) && /\p{L}/u.test(other) && compareNames(text, other) === 'conflicting',
        ),
    );
  const sameState = (a: string, b: string): boolean => a[0] === b[0] && tokensOf(a).at(-1) === tokensOf(b).at(-1);
  const quoted = (texts: readonly string[]): string => JSON.stringify(texts[0]) + (texts.length > 1 ? ' and more' : '');
  return [
    field && outcome('changed', 'changed', FIELD_CHANGES[field], ({ change }) => change?.field === field),
    dialog && outcome('asked', 'asked', quoted([dialog]), ({ change }) => same(dialog, change?.dialog)),
    shown?.length && outcome('showed', 'shown', quoted(shown), ({ change }) => mostOf(shown, change?.shown)),
    hidden?.length && outcome('hid', 'hidden', quoted(hidden), ({ change }) => mostOf(hidden, change?.hidden)),
    reordered && outcome('moved', 'moved', quoted([reordered]), ({ change }) => same(reordered, change?.reordered)),
    states?.length &&
      outcome(
        'toggled',
        'toggled',
        states.join(' '),
        ({ change }) =>
          states.filter((state) => change?.states?.some((other) => sameState(state, other))).length >=
          states.length / 2,
      ),
  ].filter((entry): entry is Outcome => typeof entry === 'object');
}

/** Such as `sent POST /api/orders, went to /thanks`. */
export const printEffect = (effect: Effect): string =>
  [...new Set(outcomesOf(effect).map(({ past }) => past))].join(', ');
