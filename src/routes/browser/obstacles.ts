import { entriesOf } from './look.js';
import type { RouteContext } from './route-context.js';
import type { Route, RouteStep } from '../route.js';

/** Why a run cannot go on, where no repair would help. */
export interface Halt {
  readonly status: 'stopped' | 'outage' | 'sign-in' | 'refused' | 'not-found';
  readonly reason: string;
}

export const stopped = (reason: string): Halt => ({ status: 'stopped', reason });
export const outage = (reason: string): Halt => ({ status: 'outage', reason });

const SIGN_IN = /\b(?:sign|log)[ -]?(?:in|on)\b|session (?:has )?(?:expired|ended)|verification code|two-factor/i;
const SIGN_IN_PATH = /\/(?:sign|log)[_-]?(?:in|on)\b|\/(?:sso|oauth2?|auth)\b/i;
const DOWN =
  /maintenance|temporarily|unavailable|be (?:right )?back|back (?:soon|shortly)|went wrong|server error|bad gateway|too many requests|try again (?:later|soon|in)|just a moment|captcha|are (?:a )?(?:human|robot)/i;
/** An error page says little else. */
const FEW_ENTRIES = 12;
/** A page with more fields beside its password edits an account. */
const MOST_SIGN_IN_FIELDS = 4;

/** A 404 says "no such record" only of an address that holds a parameter. Of any other, it says that the site has changed. */
export function haltForMissing({ values }: RouteContext, url: string, status: number | undefined): Halt | undefined {
  const address = url.replace(/^\w+:\/\/[^/]*/, '').replaceAll('+', ' ');
  const [, value] = [...values.parameters].find(([name]) => values.hide(address).includes(`{{${name}}}`)) ?? [];
  return value && (status === 404 || status === 410)
    ? { status: 'not-found', reason: `the site answered HTTP ${status} for "${value}"` }
    : undefined;
}

export function haltForStatus(context: RouteContext): Halt | undefined {
  const status = context.network.statusOf(context.page) ?? 200;
  if (status < 400) return undefined;
  const missing = haltForMissing(context, context.page.url(), status);
  if (missing) return missing;
  const kind =
    status === 401 || status === 403
      ? 'sign-in'
      : status >= 500 || status === 429 || status === 408
        ? 'outage'
        : 'stopped';
  return { status: kind, reason: `the page answered HTTP ${status}` };
}

function isOnPasswordForm({ steps }: Route, index: number): boolean {
  const pathOf = (at: number): string | undefined =>
    (steps[at]?.target ?? steps[at - 1]?.target)?.fingerprint.screen.path;
  const submits = ({ landing }: RouteStep): boolean =>
    !!landing?.effect.writes?.length || !!landing?.effect.navigations?.length;
  return steps.some(
    ({ target }, at) =>
      target?.isPassword &&
      pathOf(at) === pathOf(index) &&
      !steps.slice(Math.min(at, index), Math.max(at, index)).some(submits),
  );
}

/** Signing in twice does no harm. A payment that is confirmed by a password is no sign-in. */
export function signsIn(route: Route, index: number): boolean {
  const { target, landing } = route.steps[index] ?? {};
  const paths = (landing?.effect.writes ?? []).map(({ path }) => path);
  const isCalledSo =
    SIGN_IN.test(target?.fingerprint.name ?? '') ||
    (paths.length > 0 && paths.every((path) => SIGN_IN_PATH.test(path)));
  return isCalledSo && isOnPasswordForm(route, index);
}

/** Whether a step failed because the site is down or wants a sign-in, and not because it changed. */
export async function findObstacle(context: RouteContext, route: Route, index: number): Promise<Halt | undefined> {
  if (context.isGone) return stopped('the browser crashed or was closed');
  const { blocked } = context.settings.origins;
  if (blocked) return stopped(`the page led to ${blocked}, which is not an allowed origin`);
  if (context.page.url().startsWith('chrome-error:')) return outage('the page did not load');
  const refused = haltForStatus(context);
  if (refused) return refused;

  const all = await entriesOf(context);
  // On the screen that was learnt, a password field or a word such as "maintenance" belongs to it.
  const { heading = '' } = route.steps[index]?.target?.fingerprint.screen ?? {};
  const isKnownScreen =
    all.some(({ kind, wording }) => kind === 'heading' && context.values.mask(wording) === heading) &&
    all.length > FEW_ENTRIES;
  const entries = isKnownScreen ? all.filter(({ kind }) => kind === 'dialog' || kind === 'alert') : all;
  const titles = entries
    .filter(({ kind }) => /^(?:heading|dialog|alert)$/.test(kind) || entries.length <= FEW_ENTRIES / 3)
    .map(({ wording }) => wording);

  const asksForSignIn =
    (entries.some(({ kind }) => kind === 'password') &&
      entries.filter(({ kind }) => kind === 'textbox').length <= MOST_SIGN_IN_FIELDS) ||
    (!isKnownScreen && SIGN_IN_PATH.test(new URL(context.page.url()).pathname)) ||
    titles.some((title) => SIGN_IN.test(title));
  if (asksForSignIn && !isOnPasswordForm(route, index))
    return { status: 'sign-in', reason: 'the site asks for a sign-in' };
  const said = entries.length <= FEW_ENTRIES ? entries.map(({ wording }) => wording) : titles;
  const notice = said.find((text) => DOWN.test(text));
  if (notice) return outage(`the site says "${notice.slice(0, 120)}"`);
  const [awaited] = context.requests.awaited;
  if (awaited) return outage(`${awaited} got no answer`);
  return all.length === 0 ? outage('the page is empty') : undefined;
}
