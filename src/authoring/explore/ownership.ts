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
  /** The control stands in the row of a record that exploring made, or was reached from that row. */
  readonly isForOwn: boolean;
  readonly form?: FormUse | undefined;
  /** The control that opened the form says that it adds a record. */
  readonly isMeantToAdd?: boolean | undefined;
}

/** An id that the app showed, and the words that stood with it. */
export interface Sighting {
  readonly id: string;
  readonly text: string;
}

export interface FormUse {
  /** What exploring types into it. */
  readonly typed: readonly string[];
  /** None of its fields came with words in it, as those of a stored record do. */
  readonly isBlank: boolean;
  /** It has tick boxes that pick rows. */
  readonly picksRows: boolean;
}

export const ID_KEY = /^_?(?:id|pk|uuid|guid)s?$/i;
/** Protocols wrap a call's own arguments in these. */
const WRAPPER = /^(?:\?|\[\d?\]|variables|input|params|data|json|where|\d)$/;
/** These words only ever permit, so one that is missing costs a case and no data. */
const MAKES = /^(?:add|new|create|insert|place|register)$/;

export const saysItAdds = (text: string | undefined): boolean => MAKES.test(tokensOf(text ?? '')[0] ?? '');

const segmentsOf = (address: string): string[] => address.replace(/\?.*/s, '').split(/[/#!]/).filter(Boolean);

export const isId = (segment: string): boolean => pathPattern(`/${segment}`) === '/:id';

/** The records that an address names, each as its kind and id: `/api/notes/7` and `/note/7/edit` both name `note 7`. */
function recordsAt(address: string): string[] {
  const segments = segmentsOf(address);
  const kindOf = (segment = ''): string => segment.toLowerCase().replace(/(?:ies|y|e?s|e)$/, '');
  return segments.flatMap((segment, at) => (isId(segment) ? `${kindOf(segments[at - 1])} ${segment}` : []));
}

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
  /** The same for each bare id, by where it was seen. */
  readonly #ids = new Map<string, boolean>();
  /** The ids of our records, each with the mark of the visit that made it. */
  readonly #ownIds = new Map<string, string>();

  constructor(readonly marks: Marks) {}

  /** Takes in the links of one screen. A record that was there without the mark stays another's, whatever links to it. */
  note(links: readonly { readonly address: string; readonly name: string | undefined }[]): void {
    for (const isOurs of [true, false])
      for (const { address } of links.filter(({ name }) => this.marks.areIn(name) === isOurs)) {
        const record = recordsAt(address).at(-1);
        if (record && !this.#records.has(record)) this.#records.set(record, isOurs);
      }
  }

  /** Takes in the rows of a screen, or the objects of an answer. An id that another's row has too is not ours. */
  noteIds(address: string, sightings: readonly Sighting[]): void {
    for (const isOurs of [false, true])
      for (const { id, text } of sightings.filter((each) => this.marks.areIn(each.text) === isOurs)) {
        const key = `${pathPattern(address)} ${id}`;
        if (!this.#ids.has(key)) this.#ids.set(key, isOurs);
        if (this.#ids.get(key) && this.marks.isCurrentIn(text)) this.#ownIds.set(id, this.marks.current);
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
    if (this.isAt(write.address) || (attempt?.isForOwn && this.#namesOnlyOwn(write))) return true;
    if (recordsAt(write.address).length > 0) return false;
    const ids = idsIn(write);
    if (!attempt) return isPost(write) && ids.length === 0;
    if (ids.length === 0) return makesRecord(write, attempt);
    const own = this.isAt(attempt.screen) ? recordsAt(attempt.screen).at(-1)?.split(' ')[1] : undefined;
    return ids.every((id) => id === own);
  }

  /** Whether the write names this visit's record, by its id or its mark, and no other. A faulty app may name any. */
  #namesOnlyOwn(write: Write): boolean {
    const record = recordsAt(write.address).at(-1);
    if (record && this.#records.get(record) === false) return false;
    const isOwn = (id: string): boolean => this.#ownIds.get(id) === this.marks.current;
    const named = [...(record?.split(' ').slice(-1) ?? []), ...idsIn(write)];
    if (named.length > 0) return named.every(isOwn);
    const byKey = [...groupBy(write.fields, ({ path }) => path.join()).values()];
    const lists = byKey.map((fields) => fields.flatMap(({ value }) => String(value).split(',')));
    const picked = lists.filter((values) => values.some(isOwn)).flat();
    return picked.length > 0 ? picked.every(isOwn) : lists.flat().some((value) => this.marks.isCurrentIn(value));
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
