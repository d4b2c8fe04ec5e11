import {
  type BodyFacts,
  type Effect,
  EFFECT_VERSION,
  printRequest,
  type RequestFacts,
  SOCKET,
} from '../model/effect.js';

/** In one step, shared among its writes. */
const KEPT_VALUES = 24;
const NAMED_KEYS = 6;

export const NOT_REMEMBERED = ', which the remembered step did not';

/** What a healed step may send besides its remembered writes. */
export interface Tolerance {
  /** What the page sends by itself, by `backgroundName`. */
  readonly background: ReadonlySet<string>;
  /** Writes that memory holds with a neighbouring step, and that may come late. */
  readonly neighbouring?: readonly RequestFacts[] | undefined;
  /** Writes that came late from the step before, and that memory may hold with this one. */
  readonly sentBefore?: readonly RequestFacts[] | undefined;
  /** Nothing is remembered of the step, and a trial lets it send what it will. */
  readonly anyWrite?: boolean | undefined;
  /** The step may send a write only as often as it did when it was green. */
  readonly countsWrites?: boolean | undefined;
}

/** One address may serve both the page's own traffic and its user's actions, so the action is part of the name. */
export const backgroundName = (request: RequestFacts): string =>
  printRequest(request) + (request.body?.action === undefined ? '' : ` #${request.body.action}`);

export const isBackground = (request: RequestFacts, background: ReadonlySet<string>): boolean =>
  background.has(backgroundName(request)) || background.has(printRequest(request));

function bodyDifference(remembered: BodyFacts | undefined, sent: BodyFacts | undefined): string | undefined {
  if (!remembered) return undefined;
  const seen = sent?.seen ?? {};
  // Records differ in their flags, their numbers and the fields that they have.
  const { isForAnyRecord } = remembered;
  if (!isForAnyRecord && remembered.keys !== sent?.keys) {
    const names = Object.values(seen).map(({ name }) => name);
    const listed = names.slice(0, NAMED_KEYS).join(', ') + (names.length > NAMED_KEYS ? ' and more' : '');
    return `with other fields than before (now ${listed || 'none'})`;
  }
  const differs = ([each, value]: [string, number]): boolean =>
    seen[each]?.digest !== value && (!isForAnyRecord || !!seen[each]?.isFixed);
  const [key] = Object.entries(remembered.values ?? {}).find(differs) ?? [];
  if (key) return `with another value for "${seen[key]?.name}"`;
  const hasOtherAction = isForAnyRecord && sent && (remembered.action === undefined) !== (sent.action === undefined);
  return hasOtherAction ? 'with another action than before' : undefined;
}

export const isSameWrite = (remembered: RequestFacts, sent: RequestFacts): boolean =>
  printRequest(remembered) === printRequest(sent) && !bodyDifference(remembered.body, sent.body);

/** How a write differs from all that the step may send, such as `POST /api/vote with another value for "choice"`. */
export function objectionToWrite(sent: RequestFacts, remembered: Effect, tolerance: Tolerance): string | undefined {
  const { writes = [], version } = remembered;
  const isExpected = [...writes, ...(tolerance.neighbouring ?? [])].some((write) => isSameWrite(write, sent));
  if (isExpected || tolerance.anyWrite) return undefined;
  const namesakes = writes.filter((write) => printRequest(write) === printRequest(sent));
  const isOwnAction = namesakes.some((write) => backgroundName(write) === backgroundName(sent));
  if (!isOwnAction && isBackground(sent, tolerance.background)) return undefined;
  const closest = namesakes.find(({ body }) => body?.keys === sent.body?.keys) ?? namesakes[0];
  if (closest) return `${printRequest(sent)} ${bodyDifference(closest.body, sent.body)}`;
  const couldNotKnow = version !== EFFECT_VERSION && (sent.crossSite || sent.method === SOCKET);
  return couldNotKnow ? undefined : printRequest(sent) + NOT_REMEMBERED;
}

/** Objects to a write that the step has sent already. `earlier` are its writes so far; one that failed may be retried. */
export function objectionToRepeat(
  sent: RequestFacts,
  earlier: readonly RequestFacts[],
  { writes = [], version }: Effect,
  { countsWrites, neighbouring = [], background }: Tolerance,
): string | undefined {
  if (!countsWrites || version !== EFFECT_VERSION || isBackground(sent, background)) return undefined;
  const own = writes.filter((write) => isSameWrite(write, sent));
  const isAutosave = neighbouring.some((write) => isSameWrite(write, sent));
  if (own.length === 0 || isAutosave || own.some(({ repeats }) => repeats)) return undefined;
  const times = earlier.filter((other) => !other.error && own.some((write) => isSameWrite(write, other))).length;
  return times < own.length ? undefined : `${printRequest(sent)} once more than the remembered step did`;
}

/** Memory takes a poll for part of a step if the green run was too short to show it polling. */
export function withoutPolls(effect: Effect, polled: ReadonlySet<string>): Effect {
  const writes = effect.writes?.filter((write) => !isBackground(write, polled)) ?? [];
  const othersRemain = [writes, effect.navigations, effect.popups, effect.downloads].some((list) => list?.length);
  return othersRemain ? { ...effect, writes } : effect;
}

/** The step's own requests as memory keeps them: each once, in a fixed order, and with nothing of a body in clear. */
export function toRememberedRequests(
  requests: readonly RequestFacts[],
  background: ReadonlySet<string>,
): RequestFacts[] {
  const distinct = (list: readonly RequestFacts[], room: number): RequestFacts[] => {
    const kept = list.map(({ body, ...request }) => {
      const values = Object.entries(body?.values ?? {}).slice(0, room);
      const facts = body && { keys: body.keys, action: body.action };
      return {
        ...request,
        body: facts && values.length > 0 ? { ...facts, values: Object.fromEntries(values) } : facts,
      };
    });
    const byText = new Map<string, RequestFacts>();
    for (const each of kept) {
      const text = `${printRequest(each)} ${each.error} ${JSON.stringify(each.body)}`;
      byText.set(text, byText.has(text) && !each.error ? { ...each, repeats: true } : each);
    }
    return [...byText].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, request]) => request);
  };
  const own = distinct(
    requests.filter((request) => !isBackground(request, background)),
    KEPT_VALUES,
  );
  return distinct(own, Math.floor(KEPT_VALUES / own.length));
}

/** For a route's effect, which was recorded with other parameters. */
export const forAnyRecord = (effect: Effect): Effect => ({
  ...effect,
  writes: effect.writes?.map((write) => ({ ...write, body: write.body && { ...write.body, isForAnyRecord: true } })),
});

/** For an effect that was recorded with other data, such as another test's. */
export const withoutBodies = (effect: Effect): Effect => ({
  ...effect,
  writes: effect.writes?.map(({ body: _body, ...write }) => write),
});
