// What an agent may see beyond the page's elements: a picture, the tabs, and one request. None shows a secret.
import type { Exchange } from '../../browser/network-log.js';
import { ask } from '../../browser/page-call.js';
import { maskPhoto } from '../../browser/pictures/mask.js';
import { takePhoto } from '../../browser/pictures/photo.js';
import { isAppTraffic } from '../../browser/requests.js';
import { bodyFields, type Field, queryFields } from '../../match/body-fields.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { credentialsAmong, withoutCredentials } from '../../secrets/credentials.js';
import { maskValues } from '../../secrets/masker.js';
import { isSecretName } from '../../secrets/secret-names.js';
import { replacePrivateShapes } from '../../secrets/shapes.js';
import type { RouteContext } from '../browser/route-context.js';

const MOST_FIELDS = 60;
const MAX_VALUE = 200;
const MAX_BODY_BYTES = 2e6;
const HIDDEN = '(hidden)';

/** A PNG of the viewport, with filled fields, frames and every text that repeats a secret painted over. */
export async function screenshot({ page, settings }: RouteContext): Promise<Buffer> {
  if (page.url().startsWith('http')) settings.origins.check(page.url());
  const photo = await takePhoto(page.mainFrame(), undefined, settings.timeout);
  const png = photo && (await maskPhoto(photo, settings.secrets.values));
  if (!png) throw new UserError('the page is moving or zoomed, so its picture could not be masked. Try again.');
  return png;
}

export async function printTabs({ page }: RouteContext): Promise<string> {
  const lines = page
    .context()
    .pages()
    .map(async (tab, at) => {
      const title = JSON.stringify(plainText((await ask(tab.title())) ?? ''));
      return `${at + 1}. ${tab.url()} ${title}${tab === page ? ' [current]' : ''}`;
    });
  return (await Promise.all(lines)).join('\n');
}

/** In the order of their answers, so that a request keeps its number. */
export const listedRequests = ({ network }: RouteContext): Exchange[] =>
  [...network.done].filter(({ request, error }) => isAppTraffic(request) || error);

export const printExchange = ({ request, status, error }: Exchange): string =>
  `${request.method()} ${request.url().replace(/[?#].*/, '')} ${status && error !== 'failed' ? status : request.failure()?.errorText}`;

export async function printRequestDetails(context: RouteContext, number: number): Promise<string> {
  const exchange = listedRequests(context)[number - 1];
  if (!exchange) throw new UserError(`there is no request ${number}. browser_look with show "requests" lists them.`);
  const { request, answerHeaders = {} } = exchange;
  const headers = (await ask(request.headersArray())) ?? [];
  const credentials = credentialsAmong([...headers, ...(await context.page.context().cookies())]);
  const known = credentials.map(({ value }) => ({ value, placeholder: HIDDEN }));
  const hide = (text: string): string =>
    replacePrivateShapes(
      withoutCredentials(maskValues(context.settings.secrets.hide(text), known, 'anywhere')),
      () => HIDDEN,
    );
  const section = (title: string, fields: readonly Field[]): string[] => {
    const lines = fields.slice(0, MOST_FIELDS).map(({ path, value }) => {
      const shown = path.some(isSecretName) ? HIDDEN : plainText(hide(String(value ?? ''))).slice(0, MAX_VALUE);
      return `  ${plainText(hide(path.filter((part) => part !== '?').join('.')))}: ${shown}`;
    });
    const more = fields.length > MOST_FIELDS ? [`  and ${fields.length - MOST_FIELDS} more`] : [];
    return lines.length > 0 ? [title, ...lines, ...more] : [];
  };
  const fieldsOf = (text: string, type: string | undefined): Field[] =>
    bodyFields(text, type).filter(({ path }) => path[0] !== 'first word');
  const type = answerHeaders['content-type'] ?? '';
  // Markup holds tokens and filled fields where no name gives them away, and browser_look shows what it says.
  const isData = /json|text\/plain/.test(type) && Number(answerHeaders['content-length'] ?? 0) < MAX_BODY_BYTES;
  const body = isData ? await ask(request.response().then((response) => response?.text())) : undefined;
  const { responseEnd } = request.timing();
  return [
    `${hide(printExchange(exchange))}${responseEnd >= 0 ? ` (${Math.round(responseEnd)} ms)` : ''}`,
    `Headers sent: ${headers.map(({ name }) => name.toLowerCase()).join(', ')}`,
    ...section('Query', queryFields(request.url())),
    ...section('Body', fieldsOf(request.postData() ?? '', request.headers()['content-type'])),
    ...(answerHeaders['location'] ? [`Redirects to ${hide(answerHeaders['location'])}`] : []),
    ...(body ? section('Answer', fieldsOf(body, type)) : [`Answer: ${type || 'no content'}`]),
  ].join('\n');
}
