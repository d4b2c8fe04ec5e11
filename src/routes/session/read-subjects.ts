// Finds what "read the table" and "read the success message" mean, which name a kind of thing and no label.
import { inventoryOf } from '../../browser/page-call.js';
import { UserError } from '../../model/user-error.js';
import { hasRole, isChrome, lineOf, under, type ViewElement, viewOf } from '../../model/view.js';
import type { Spot } from '../browser/dispatch.js';
import { entriesOf } from '../browser/look.js';
import { noticesOn } from '../browser/notices.js';
import type { RouteContext } from '../browser/route-context.js';

const TABLE = /^(?:the )?(?:whole |results? |main )?(?:table|grid)(?: of results)?$|^(?:the )?results$/i;
const MESSAGE =
  /^(?:the )?(?:(?:success|confirmation|status|flash) )?(?:message|notice|notification|toast|banner|confirmation)$/i;
const MOST_CANDIDATES = 8;

async function tablesOn({ page, readOptions }: RouteContext): Promise<ViewElement[]> {
  const inventory = await inventoryOf(page.mainFrame(), readOptions.testIdAttribute);
  const isTable = (element: ViewElement): boolean => element.tag === 'table' || hasRole(element, 'table grid treegrid');
  const all = (inventory ? viewOf(inventory, []).elements : []).filter((each) => isTable(each) && !isChrome(each));
  const holdsData = (table: ViewElement): boolean => {
    const isOwnRow = (part: ViewElement): boolean =>
      (part.tag === 'tr' || hasRole(part, 'row')) && lineOf(part).find(isTable) === table;
    const [first, second] = under(table).filter(isOwnRow);
    // A form's first row has captions too, each beside its field.
    const isBlank = (cell: ViewElement): boolean =>
      !cell.text && under(cell).every(({ accepts = 'tick' }) => accepts === 'tick');
    const isHeader = (cell: ViewElement): boolean => cell.tag === 'th' || hasRole(cell, 'columnheader');
    return (
      !!first &&
      !!second &&
      first.children.filter((cell) => isHeader(cell) && cell.text).length > 1 &&
      first.children.every((cell) => isHeader(cell) || isBlank(cell))
    );
  };
  // Tables also lay out pages, forms and pagers. Those have no row of headers above other rows.
  return all.some(holdsData) ? all.filter(holdsData) : all.filter((table) => !under(table).slice(1).some(isTable));
}

/** The only table, or the only message, on the page. */
export async function onlyOfItsKind(context: RouteContext, phrase: string): Promise<Spot | undefined> {
  const messages = async (): Promise<{ ref: number }[]> => {
    const all = await noticesOn(context, context.noticesBefore);
    const isNew = ({ text }: { text: string }): boolean => !context.noticesBefore.some((old) => old.text === text);
    const marked = all.filter((notice) => notice.kind === 'message' || (notice.kind === 'error' && isNew(notice)));
    const ranks = [marked.filter(isNew), marked, all.filter(({ kind }) => kind === 'remark')];
    return ranks.find(({ length }) => length > 0) ?? [];
  };
  const [only, other] = TABLE.test(phrase) ? await tablesOn(context) : MESSAGE.test(phrase) ? await messages() : [];
  return only && !other ? { frame: context.page.mainFrame(), entry: [], ref: only.ref } : undefined;
}

/** The ref of the only message that the last action brought up, which may be gone by now. */
export function onlyNewMessage({ messagesSince }: RouteContext, phrase: string): number | undefined {
  const [only, other] = MESSAGE.test(phrase) ? new Set(messagesSince.map(({ ref }) => ref)) : [];
  return other === undefined ? only : undefined;
}

export async function nothingToRead(context: RouteContext, phrase: string): Promise<UserError> {
  const isTable = /\b(?:table|grid)\b/i.test(phrase);
  const headersOf = (table: ViewElement): string =>
    under(table)
      .flatMap((cell) => ((cell.tag === 'th' || hasRole(cell, 'columnheader')) && cell.text) || [])
      .slice(0, MOST_CANDIDATES / 2)
      .join(', ');
  const candidates = isTable
    ? (await tablesOn(context)).map((table) =>
        table.name ? `table "${table.name}"` : `a table of ${headersOf(table)}`,
      )
    : (await entriesOf(context)).flatMap(({ kind, printed }) => (/^(?:text|alert|heading)$/.test(kind) ? printed : []));
  const offered =
    candidates.length > 0 ? candidates.slice(0, MOST_CANDIDATES).join('; ') : `no ${isTable ? 'table' : 'text'}`;
  return new UserError(
    `no single element fits "${phrase}". Use the words of its label, and say which row or section it is in. The page has ${offered}.`,
  );
}
