import type { Request } from '@playwright/test';
import { classify, frameOf } from '../../browser/requests.js';
import type { Move } from './move.js';
import type { OwnRecords } from './ownership.js';
import type { Permissions } from './scenario.js';
import { routeOf } from './screen.js';

const SIGNS_OUT =
  /(?<![a-z])(?:(?:log|sign)[ _-]?(?:me[ _-])?(?:out|off)|(?:end|destroy|revoke)[ _-]session|sessions?\/(?:destroy|delete|end|revoke)|(?:delete|close|remove|deactivate|cancel)[ _/-](?:\w+ )?(?:account|profile)|(?:change|update)[ _/-]password|abmelden|d[ée]connexion|cerrar sesión)/i;
/** What a DELETE must not be sent to. */
const IDENTITY = /\/(?:sessions?|tokens?|auth|login|account|me)(?:\/current)?\/?$/i;
/** Some apps write on a GET, so these are not even tried. */
const DESTROYS =
  /(?<![a-z])(?:delete|remove|destroy|erase|purge|revoke|unsubscribe|deactivate|archive|approve|reset all)(?![a-z])/i;
/** So are an address that names a change and its object, and one that carries a token against forged writes. */
const CHANGES =
  /\/(?:add|toggle|vote|upvote|like|follow|cancel|accept|publish)(?:\/\d|\/?\?)|\d\/(?:toggle|vote|upvote|like|follow|cancel|accept|publish)(?![a-z])|add[_-]to[_-]|[?&](?:_method|\w*nonce|_?csrf\w*|sesskey)=/i;
const FILE = /\.(?:pdf|zip|gz|csv|xlsx?|docx?|png|jpe?g|svg|mp[34]|dmg|exe|xml|json)$/i;
const ASSET = /\.(?:m?js|css|svg|png|woff2?)$/i;

export const NEEDS_WRITES = 'needs --allow-writes';
const MAY_WRITE = `it may write, which ${NEEDS_WRITES}`;
export const NEEDS_CHANGES = 'may change a record that exploring did not make, which needs --allow-changes';
const NEEDS_SIGN_OUT = 'it may sign somebody out, which needs --allow-sign-out';
export const LEAVES = "it leaves the app's origin";

/** What exploring may do, and the records that are its own. */
export interface Rights extends Permissions {
  readonly own?: OwnRecords | undefined;
}

const inWords = (text: string): string => text.replace(/(?<=[a-z])(?=[A-Z])/g, '-');

/** `address` is where a GET would go. A control without one is left to the guard, which sees what it sends. */
function objectionToWords(text: string, address: string | undefined, rights: Rights): string | undefined {
  const words = inWords(text);
  if (SIGNS_OUT.test(words) && !rights.allowSignOut) return NEEDS_SIGN_OUT;
  if (!DESTROYS.test(words) && !CHANGES.test(words)) return undefined;
  if (!rights.allowWrites) return MAY_WRITE;
  const isAllowed = rights.allowChanges || address === undefined || SIGNS_OUT.test(words) || rights.own?.isAt(address);
  return isAllowed ? undefined : `it ${NEEDS_CHANGES}`;
}

export const objectionToAddress = ({ pathname, search }: URL, rights: Rights): string | undefined =>
  ASSET.test(pathname) ? undefined : objectionToWords(pathname + search, pathname, rights);

/** Why a move is not to be made, judging by its words and its address. */
export function objectionToMove(move: Move, origin: string, bounds: Rights): string | undefined {
  const target = move.href === undefined ? undefined : new URL(move.href);
  if (target && target.origin !== origin) return LEAVES;
  if (target && FILE.test(target.pathname)) return 'it is a file';
  if (move.locksOut && !bounds.allowSignOut) return NEEDS_SIGN_OUT;
  return objectionToWords(
    `${move.control} ${target?.pathname ?? ''}${target?.search ?? ''}`,
    target && routeOf(target),
    bounds,
  );
}

export function endsSession(request: Request): boolean {
  const { pathname } = new URL(request.url());
  const words = inWords(`${pathname} ${classify(request).operation ?? ''}`);
  return SIGNS_OUT.test(words) || (request.method() === 'DELETE' && IDENTITY.test(pathname));
}

/** Why a request is not to be sent, judging by its method and its operation. */
function objectionToWrite(request: Request, { allowWrites, allowSignOut }: Permissions): string | undefined {
  if (!classify(request).isWrite) return undefined;
  if (!allowSignOut && endsSession(request)) return NEEDS_SIGN_OUT;
  return allowWrites
    ? undefined
    : `it sends ${request.method()} ${new URL(request.url()).pathname}, which ${NEEDS_WRITES}`;
}

/** `origin` is undefined until the first page has loaded, which is the user's own choice. */
export function objectionToRequest(
  request: Request,
  origin: string | undefined,
  permissions: Rights,
): string | undefined {
  const url = new URL(request.url());
  const isPage = request.isNavigationRequest();
  if (isPage && origin === undefined) return objectionToWrite(request, permissions);
  if (isPage && url.origin !== origin && !frameOf(request)?.parentFrame()) return LEAVES;
  const isCall = (isPage || /^(?:xhr|fetch)$/.test(request.resourceType())) && !classify(request).isWrite;
  return objectionToWrite(request, permissions) ?? (isCall ? objectionToAddress(url, permissions) : undefined);
}
