// Whether a write makes a record, or concerns one that exploring made. Every other write may change somebody's data.
import type { Field } from '../../match/body-fields.js';
import { tokensOf } from '../../match/tokens.js';
import { groupBy } from '../../model/group-by.js';
import { pathPattern } from '../../secrets/path-pattern.js';
import type { Marks } from './marks.js';

/** A request or a socket message that is about to leave. */
export interface Write {
  readonly method: string;
  /** Its path. The query is among the fields. */
  readonly address: string;
  readonly operation?: string | undefined;
  readonly fields: readonly Field[];
}

/** What exploring does as the write leaves. */
export interface Attempt {
  /** The name of the control that it uses. */
  readonly control: string;
  /** The path of the screen. */
  readonly screen: string;
  /** The control stands in a row or card that exploring made. */
  readonly isInOwnRow: boolean;
  readonly form?: FormUse | undefined;
  /** The control that opened the form says that it adds a record. */
  readonly isMeantToAdd?: boolean | undefined;
  /** The record of ours that was opened or picked just before, and that the control is meant for. */
  readonly ownRecord?: OwnRecord | undefined;
}

export interface OwnRecord {
  /** Those in the addresses of its row and its page, and in its tick box. Many rows show none. */
  readonly ids: readonly string[];
  /** Its row is on the screen, so the control belongs to that row's menu, dialog or tick. */
  readonly isListed?: boolean | undefined;
  /** The form came with the record's mark in a field. */
  readonly isInForm?: boolean | undefined;
}

export interface FormUse {
  /** What exploring types into it. */
  readonly typed: readonly string[];
  /** None of its fields came with words in it, as those of a stored record do. */
  readonly isBlank: boolean;
  /** It has tick boxes that pick rows. */
  readonly picksRows: boolean;
}

const ID_KEY = /^_?(?:id|pk|uuid|guid)s?$/i;
/** Protocols wrap a call's own arguments in these. */
const WRAPPER = /^(?:\?|\[\d?\]|variables|input|params|data|json|where|\d)$/;
/** These words only ever permit, so one that is missing costs a case and no data. */
const MAKES = /^(?:add|new|create|insert|place|register)$/;

export const saysItAdds = (text: string | undefined): boolean => MAKES.test(tokensOf(text ?? '')[0] ?? '');

const segmentsOf = (address: string): string[] => address.replace(/\?.*/s, '').split(/[/#!]/).filter(Boolean);

const isId = (segment: string): boolean => pathPattern(`/${segment}`) === '/:id';

/** The records that an address names, each as its kind and id: `/api/notes/7` and `/note/7/edit` both name `note 7`. */
function recordsAt(address: string): string[] {
  const segments = segmentsOf(address);
  const kindOf = (segment = ''): string => segment.toLowerCase().replace(/(?:ies|y|e?s|e)$/, '');
  return segments.flatMap((segment, at) => (isId(segment) ? `${kindOf(segments[at - 1])} ${segment}` : []));
}

/** The id at the end of an address, as in `/notes/7/edit`, and those in its query. An earlier one is a parent's. */
export const idsAt = (url: URL): string[] => [
  ...segmentsOf(url.pathname + url.hash)
    .slice(-2)
    .filter(isId)
    .slice(-1),
  ...[...url.searchParams].flatMap(([key, value]) => (ID_KEY.test(key) && value) || []),
];

const idsIn = ({ fields }: Write): string[] =>
  fields.flatMap(({ path, value }) => {
    const [key = '', ...others] = path.filter((part) => !WRAPPER.test(part));
    // A call's number in its protocol is no record's id.
    const isCallNumber = path.length === 1 && fields.some((field) => field.path[0] === 'jsonrpc');
    return ID_KEY.test(key) && others.length === 0 && value && value !== '0' && !isCallNumber ? String(value) : [];
  });

/** The records that exploring has made. They are known by a mark that it types into them, and that no other record has. */
export class OwnRecords {
  /** Whether each record that was seen is ours. The first sight decides. */
  readonly #records = new Map<string, boolean>();

  constructor(readonly marks: Marks) {}

  /** Takes in the links of one screen. A record that was there without the mark stays another's, whatever links to it. */
  note(links: readonly { readonly address: string; readonly name: string | undefined }[]): void {
    for (const isOurs of [true, false])
      for (const { address } of links.filter(({ name }) => this.marks.areIn(name) === isOurs)) {
        const record = recordsAt(address).at(-1);
        if (record && !this.#records.has(record)) this.#records.set(record, isOurs);
      }
  }

  /** Whether the address names a record of ours. In a nested address, the last record is the one that is meant. */
  isAt(address: string): boolean {
    const record = recordsAt(address).at(-1);
    return record
      ? this.#records.get(record) === true
      : segmentsOf(address).some((segment) => this.marks.areIn(segment));
  }

  /** `attempt` is undefined while a page that nobody has touched sends what it sends to any visitor. */
  permits(write: Write, attempt: Attempt | undefined): boolean {
    if (attempt?.isInOwnRow || this.isAt(write.address)) return true;
    if (attempt?.ownRecord && this.#namesOnly(write, attempt.ownRecord)) return true;
    if (recordsAt(write.address).length > 0) return false;
    const ids = idsIn(write);
    if (!attempt) return isPost(write) && ids.length === 0;
    if (ids.length === 0) return makesRecord(write, attempt);
    const own = this.isAt(attempt.screen) ? recordsAt(attempt.screen).at(-1)?.split(' ')[1] : undefined;
    return ids.every((id) => id === own);
  }

  /** Whether the write names that record, and no other. */
  #namesOnly(write: Write, { ids, isListed, isInForm }: OwnRecord): boolean {
    const record = recordsAt(write.address).at(-1);
    if (record && this.#records.get(record) === false) return false;
    const named = new Set([...(record?.split(' ').slice(-1) ?? []), ...idsIn(write)]);
    const sendsMark = isInForm === true && write.fields.some(({ value }) => this.marks.isCurrentIn(String(value)));
    // A control that is meant for one record, and a write that names one, are about the same.
    if (ids.length === 0) return named.size <= 1 && (sendsMark || (named.size === 1 && isListed === true));
    if (named.size > 0) return [...named].every((id) => ids.includes(id));
    const byKey = [...groupBy(write.fields, ({ path }) => path.join()).values()];
    const lists = byKey.map((fields) => fields.flatMap(({ value }) => String(value).split(',')));
    const picks = lists.filter((values) => values.some((value) => ids.includes(value)));
    return sendsMark || (picks.length > 0 && picks.flat().every((value) => ids.includes(value)));
  }
}

/** A form can only post, and so names any other method in a field. */
const isPost = ({ method, fields }: Write): boolean =>
  method === 'POST' && !fields.some(({ path, value }) => path.at(-1) === '_method' && !/^post$/i.test(String(value)));

function makesRecord(write: Write, { control, screen, form, isMeantToAdd = false }: Attempt): boolean {
  if (!isPost(write) || form?.picksRows) return false;
  const last = (address: string): string => segmentsOf(address).at(-1)?.toLowerCase() ?? '';
  const isFresh = form ? form.isBlank || MAKES.test(last(screen)) : true;
  if (isFresh && [control, write.operation, last(write.address)].some(saysItAdds)) return true;
  const carriesTyped = write.fields.some(({ value }) => form?.typed.includes(String(value)));
  const isToCollection = /[^s]s$/.test(last(write.address));
  return isFresh && carriesTyped && (isToCollection || isMeantToAdd || MAKES.test(last(screen)));
}
