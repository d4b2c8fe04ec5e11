import type { Request } from '@playwright/test';
import { classify } from '../../browser/requests.js';
import { isOnSiteOf } from '../../browser/sites.js';
import type { SocketMessage } from '../../browser/sockets.js';
import { isAbbreviation } from '../../match/abbreviation.js';
import { bodyFacts, unreadBodyFacts, type ValueSources } from '../../match/body-facts.js';
import { bodyFields, type Field, queryFields } from '../../match/body-fields.js';
import { isToAppApi } from '../../match/other-sites.js';
import { type Effect, EFFECT_VERSION, printRequest, type RequestFacts, SOCKET } from '../../model/effect.js';
import { type ReadOptions, masked } from '../../match/mask-facts.js';

/** Where the page's values came from, as far as the browser shows. */
interface ValuesOnPage {
  wasEntered(text: string): boolean;
  wasGiven(text: string): boolean;
}

const NOTHING_KNOWN: ValuesOnPage = { wasEntered: () => false, wasGiven: () => false };
/** A shorter typed text is part of other values by chance. */
const DISTINCTIVE_LENGTH = 4;

/** A request as memory would name it. */
export const requestName = (readOptions: ReadOptions, request: Request): string =>
  printRequest(
    masked(readOptions, { method: request.method(), path: request.url(), operation: classify(request).operation }),
  );

const wordsOf = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;

function sourcesOf({ live }: ReadOptions, page: ValuesOnPage): ValueSources {
  const typed = live.typed.map((text) => ({ each: wordsOf(text), isWritten: live.isWritten(text) }));
  // An app may trim, split, join or recase what was typed.
  const isFromTyping = (words: string): boolean =>
    typed.some(
      ({ each, isWritten }) =>
        (isWritten ? each === words : each.includes(words)) ||
        (each.trim().length >= DISTINCTIVE_LENGTH && words.includes(each)),
    );
  const madeUpWords = typed.flatMap(({ each, isWritten }) => (isWritten ? [] : each.trim().split(' ')));
  return {
    varies: (text) =>
      page.wasEntered(text) ||
      isFromTyping(wordsOf(text)) ||
      isAbbreviation(text, madeUpWords) ||
      live.mask(text) !== text,
    isMadeUp: (text) => /^\{\{[^}]*\}\}$/.test(live.hide(text)) && !live.isWritten(text),
    wasGiven: (text) => page.wasGiven(text),
    isWritten: (text) =>
      [text, text.toLowerCase(), text.charAt(0).toUpperCase() + text.slice(1).toLowerCase()].some((each) =>
        live.isWritten(each),
      ),
  };
}

/** Undefined where the browser does not show the body, as with some uploads. */
function fieldsOf(request: Request): Field[] | undefined {
  const [text, type] = [request.postData(), request.headers()['content-type']];
  if (text === null && type !== undefined) return undefined;
  return [...queryFields(request.url()), ...bodyFields(text ?? '', type)];
}

export const messageFacts = (
  readOptions: ReadOptions,
  { url, text = '', bytes }: SocketMessage,
  page = NOTHING_KNOWN,
): RequestFacts => ({
  ...masked(readOptions, { method: SOCKET, path: url }),
  body: bytes ? unreadBodyFacts(bytes) : bodyFacts(bodyFields(text), sourcesOf(readOptions, page), true),
});

interface WriteContext {
  /** The addresses of the step's frame and page. */
  readonly pageUrls: readonly string[];
  /** A write that this holds is the app's, whatever it looks like now. */
  readonly remembered?: Effect | undefined;
  readonly answerHeaders?: Readonly<Record<string, string>> | undefined;
  readonly values?: ValuesOnPage | undefined;
}

/** Undefined for a read, and for a write to a third party. */
export function writeFacts(
  readOptions: ReadOptions,
  request: Request,
  context: WriteContext,
): RequestFacts | undefined {
  const { isWrite, operation } = classify(request);
  if (!isWrite) return undefined;
  const { pageUrls, remembered, answerHeaders, values = NOTHING_KNOWN } = context;
  const [method, fields] = [request.method(), fieldsOf(request)];
  const facts = masked(readOptions, { method, path: request.url(), operation });
  const crossSite = !isOnSiteOf(request.url(), pageUrls) || undefined;
  if (crossSite) {
    const isRemembered = remembered?.writes?.some(
      (write) =>
        (write.crossSite || remembered.version !== EFFECT_VERSION) && printRequest(write) === printRequest(facts),
    );
    const reportsPage = !!fields?.some(({ value }) => typeof value === 'string' && pageUrls.includes(value));
    const seen = { method, resourceType: request.resourceType(), headers: request.headers(), operation };
    if (!isRemembered && !isToAppApi({ ...seen, reportsPage, answerHeaders })) return undefined;
  }
  return { ...facts, crossSite, body: fields && bodyFacts(fields, sourcesOf(readOptions, values)) };
}
