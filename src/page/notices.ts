// What a page says to its user, told by markup and colour, since no list of wordings is complete.
import { complains, saysEmpty } from '../match/notices.js';
import { tokensOf } from '../match/tokens.js';
import type { Notice } from '../model/route-api.js';
import { itemAround } from './items.js';
import { isLive, labelOf } from './neighbours.js';
import { refOf } from './refs.js';
import { nameOf } from './role.js';
import { hasLetters, hasOwnText, textOf } from './text.js';
import { elementsUnder, is, isRendered, lineOf, queryAll } from './tree.js';

const FIELD = 'input:not([type=hidden], [type=submit], [type=button]), select, textarea';
export const ROW = 'tr, [role=row]';
export const NO_PROSE =
  'nav, aside, body > header, body > footer, a, button, label, option, script, style, dt, dd, time';
const ERROR_HOOK = /^(?:error|danger|invalid|fail|warn)/;
const MESSAGE_HOOK = /^(?:alert|toast|notice|flash|snackbar|feedback|success|message(?:list)?|notification)$/;
const HOLDER_DEPTH = 3;
export const MAX_LENGTH = 300;
const MAX_REMARKS = 60;

const hooksOf = (element: Element): string[] =>
  tokensOf(`${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`);

/** The element, and the boxes around it that hold nothing but text. */
export const holdersOf = (element: Element): Element[] =>
  lineOf(element)
    .slice(0, HOLDER_DEPTH)
    .filter((node) => !node.querySelector(`${FIELD}, ${ROW}`));

export const hasErrorHook = (holders: readonly Element[]): boolean =>
  holders.flatMap(hooksOf).some((hook) => ERROR_HOOK.test(hook));

export const isAlert = (holders: readonly Element[]): boolean =>
  holders.some((node) => is(node, '[role=alert]')) && !holders.flatMap(hooksOf).includes('success');

export function isRed(element: Element): boolean {
  const [red = 0, green = 0, blue = 0] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red > 150 && green < red * 0.45 && blue < red * 0.45;
}

/** An error in the box of a single field is about that field. */
function fieldBeside(error: Element): Element | undefined {
  const box = lineOf(error)
    .slice(1, HOLDER_DEPTH + 1)
    .find((node) => node.querySelector(FIELD));
  const fields = box?.querySelectorAll(FIELD);
  const isOwnBox = box?.parentElement?.closest('form') && !box.querySelector('button, [type=submit]');
  return isOwnBox && fields?.length === 1 ? fields[0] : undefined;
}

const about = (field: Element, text: string): string =>
  [(nameOf(field) || labelOf(field))?.replace(/\W+$/, ''), text].filter(Boolean).join(': ');

export const isMessage = (element: Element): boolean =>
  holdersOf(element).some(
    (node) => isLive(node) || hooksOf(node).some((hook) => ERROR_HOOK.test(hook) || MESSAGE_HOOK.test(hook)),
  );

function noticeOf(element: Element): Notice | undefined {
  const text = textOf(element);
  const { width, height } = element.getBoundingClientRect();
  if (!hasLetters(text) || text.length > MAX_LENGTH || width <= 1 || height <= 1) return undefined;
  const holders = holdersOf(element);
  const hooks = holders.flatMap(hooksOf);
  const isMarkedError = hasErrorHook(holders);
  const field = isMarkedError && fieldBeside(element);
  const notice = (kind: Notice['kind'], words = text): Notice => ({ kind, text: words, ref: refOf(element) });
  if (field) return notice('refusal', about(field, text));
  if (element.closest(ROW)) return undefined;
  const isProse = !element.closest(NO_PROSE);
  if (saysEmpty(text) && isProse && !hooks.some((hook) => /^(?:error|danger)/.test(hook))) return notice('empty');
  if (isMessage(element) && !element.closest('a, button, label, nav'))
    return notice((isMarkedError && isProse) || isAlert(holders) || complains(text) ? 'error' : 'message');
  if (!isProse || itemAround(element)?.matches('li, article')) return undefined;
  if (isRed(element) && !/\d/.test(text)) return notice('message');
  // A short text with a caption is a value.
  return text.split(' ').length > 2 || !labelOf(element) ? notice('remark') : undefined;
}

function refusalOf(field: Element): Notice {
  const ids = `${field.getAttribute('aria-errormessage')} ${field.getAttribute('aria-describedby')}`.split(/\s+/);
  const described = ids.flatMap((id) => document.getElementById(id) ?? []).filter(isRendered);
  const said = described.find((each) => hooksOf(each).some((hook) => ERROR_HOOK.test(hook))) ?? described.at(-1);
  const text = (said && textOf(said)) || (field as HTMLInputElement).validationMessage || 'it is marked as invalid';
  return { kind: 'refusal', text: about(field, text), ref: refOf(field) };
}

export function notices(): Notice[] {
  const texts = elementsUnder(document).filter((element) => hasOwnText(element) && isRendered(element));
  // A sentence with a bold word in it is one notice.
  const isPart = (element: Element): boolean =>
    !!element.parentElement && hasOwnText(element.parentElement) && getComputedStyle(element).display === 'inline';
  const found = texts.flatMap((element) => {
    const notice = noticeOf(element);
    return notice && !(isPart(element) && noticeOf(element.parentElement as Element)?.kind === notice.kind)
      ? notice
      : [];
  });
  const refused = queryAll('[aria-invalid=true], :user-invalid').filter(
    (field) => is(field, FIELD) && isRendered(field),
  );
  let remarks = 0;
  return [...refused.map(refusalOf), ...found.filter(({ kind }) => kind !== 'remark' || ++remarks <= MAX_REMARKS)];
}
