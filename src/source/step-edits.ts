// Edits to a single step of a test.
import type { Node, ObjectExpression } from 'oxc-parser';
import type { Chain, SourceLocation } from '../model/chain.js';
import type { Edit } from '../model/patch.js';
import {
  asCallSite,
  callAt,
  type CallSite,
  isFunction,
  nodesAround,
  quoterFor,
  statementAround,
  textOf,
} from './call-sites.js';
import { lineEndOf } from './edits.js';
import type { ParsedSource } from './parse.js';
import type { Project } from './project.js';
import { pageOf } from './rewrite-locator.js';
import { LocatorPrinter } from './written-values.js';

/** Puts a statement before another, with its indentation and its use of semicolons. */
export function insertBefore(source: ParsedSource, { start, end }: Pick<Node, 'start' | 'end'>, code: string): Edit {
  const { text, file } = source;
  const lead = text.slice(text.lastIndexOf('\n', start - 1) + 1, start);
  const startsLine = lead.trim() === '';
  const closing = startsLine
    ? `${/;\s*$/m.test(text.slice(start, end)) || /;\r?$/m.test(text) ? ';' : ''}${lineEndOf(text)}${lead}`
    : '; ';
  return { file, start, end: start, text: code + closing };
}

/** How the code at `use` can name the page of a locator, which it calls `subject`. */
function pageFor(project: Project, [first]: Chain, use: CallSite, subject: Node): string {
  const origin = first?.at && callAt(project.parsed(first.at.file), first.at);
  return pageOf(origin, use) ?? `${textOf(use.source, subject)}.page()`;
}

/** Adds a click before the step that is taken at `usedAt` on `locator`. */
export function addClick(project: Project, click: Chain, locator: Chain, usedAt: SourceLocation): Edit | undefined {
  const use = callAt(project.parsed(usedAt.file), usedAt);
  const statement = use && statementAround(use.source, use.start);
  if (!use || !statement || !nodesAround(use.source, statement.start).find(isFunction)?.async) return undefined;
  const subject =
    use.receiver.type === 'CallExpression' && /^to[A-Z]/.test(use.method) ? use.receiver.arguments[0] : use.receiver;
  const page = subject && pageFor(project, locator, use, subject);
  const printer = new LocatorPrinter(use, [], page);
  const code = `await ${page}.${printer.chain(click)}.click()`;
  return page && printer.isFaithful ? insertBefore(use.source, statement, code) : undefined;
}

/** Turns `a.selectOption(b)` into a click on `a`, and one on the option named `b`. The locator is left to its own edit. */
export function clickOption(
  project: Project,
  locator: Chain,
  usedAt: SourceLocation,
  exact: boolean,
): Edit | undefined {
  const use = callAt(project.parsed(usedAt.file), usedAt);
  const statement = use && statementAround(use.source, use.start);
  if (!use || statement?.type !== 'ExpressionStatement') return undefined;
  const { source, call } = use;
  const [chosen, ...options] = call.arguments;
  const label = chosen?.type === 'ObjectExpression' ? labelIn(chosen) : chosen;
  const isWholeStatement = statement.expression.type === 'AwaitExpression' && statement.expression.argument === call;
  if (!isWholeStatement || !label || options.length > 0 || label.type === 'ArrayExpression') return undefined;
  const name = textOf(source, label) === 'name' ? 'name' : `name: ${textOf(source, label)}`;
  const option = `getByRole(${quoterFor(source)('option')}, { ${name}${exact ? ', exact: true' : ''} })`;
  const between = insertBefore(source, statement, '').text;
  const text = `click()${between}await ${pageFor(project, locator, use, use.receiver)}.${option}.click()`;
  return { file: source.file, start: use.start, end: call.end, text };
}

const labelIn = ({ properties: [only, ...others] }: ObjectExpression): Node | undefined =>
  only?.type === 'Property' && only.key.type === 'Identifier' && only.key.name === 'label' && others.length === 0
    ? only.value
    : undefined;

const TAKES_AN_OBJECT = /^(?:selectOption|setInputFiles|dispatchEvent|toHaveJSProperty|evaluate)/;

export function raiseTimeout(project: Project, usedAt: SourceLocation, timeoutMs: number): Edit | undefined {
  const site = callAt(project.parsed(usedAt.file), usedAt);
  if (!site || TAKES_AN_OBJECT.test(site.method)) return undefined;
  const { source, call } = site;
  const last = call.arguments.at(-1);
  const edit = (start: number, end: number, text: string): Edit => ({ file: source.file, start, end, text });
  if (!last) return edit(call.end - 1, call.end - 1, `{ timeout: ${timeoutMs} }`);
  if (last.type !== 'ObjectExpression') return edit(last.end, last.end, `, { timeout: ${timeoutMs} }`);
  const written = last.properties.find((each) => each.type === 'Property' && textOf(source, each.key) === 'timeout');
  if (written) return edit(written.start, written.end, `timeout: ${timeoutMs}`);
  const end = last.properties.at(-1)?.end;
  return end ? edit(end, end, `, timeout: ${timeoutMs}`) : edit(last.start, last.end, `{ timeout: ${timeoutMs} }`);
}

/** By the read, the matchers that wait for it to be equal to a value, and to contain one. */
const VALUE_MATCHERS: Readonly<Record<string, readonly string[]>> = {
  textContent: ['toHaveText', 'toContainText'],
  innerText: ['toHaveText', 'toContainText'],
  allTextContents: ['toHaveText'],
  allInnerTexts: ['toHaveText'],
  inputValue: ['toHaveValue'],
  count: ['toHaveCount'],
  title: ['toHaveTitle'],
  url: ['toHaveURL'],
};

function waitingMatcher(read: string, { method, call, source }: CallSite): string | undefined {
  const expected = call.arguments.map((each) => textOf(source, each)).join(', ');
  const isEquality = /^to(?:Be|Equal|StrictEqual)$/.test(method);
  if (/^is(?:Visible|Checked|Enabled|Disabled|Editable)$/.test(read))
    return method === 'toBeTruthy' || (isEquality && expected === 'true') ? `toBe${read.slice(2)}()` : undefined;
  const matcher = VALUE_MATCHERS[read]?.[isEquality ? 0 : method === 'toContain' ? 1 : 2];
  return matcher && `${matcher}(${expected})`;
}

/** Turns `expect(await a.textContent()).toBe(b)`, which looks once, into `await expect(a).toHaveText(b)`. */
export function awaitCheck(project: Project, errorAt: SourceLocation): Edit | undefined {
  const check = callAt(project.parsed(errorAt.file), errorAt);
  const statement = check && statementAround(check.source, check.start);
  if (!check || statement?.type !== 'ExpressionStatement' || check.receiver.type !== 'CallExpression') return undefined;
  const { source, receiver: expectation } = check;
  const [subject, ...rest] = expectation.arguments;
  const held = subject?.type === 'Identifier' ? declaredJustBefore(source, statement, subject.name) : undefined;
  const value = held?.value ?? subject;
  const read = asCallSite(source, value?.type === 'AwaitExpression' ? value.argument : value);
  const matcher = read?.call.arguments.length === 0 && waitingMatcher(read.method, check);
  if (!read || !matcher || !/^expect(?:\.soft)?$/.test(textOf(source, expectation.callee))) return undefined;
  const subjects = [read.receiver, ...rest].map((each) => textOf(source, each)).join(', ');
  const text = `await ${textOf(source, expectation.callee)}(${subjects}).${matcher}`;
  return { file: source.file, start: held?.start ?? statement.start, end: check.call.end, text };
}

/** The value of a constant that the statement before declares, and that nothing else uses. */
function declaredJustBefore(
  source: ParsedSource,
  statement: Node,
  name: string,
): { value: Node; start: number } | undefined {
  const block = nodesAround(source, statement.start).find(({ type }) => type === 'BlockStatement');
  if (block?.type !== 'BlockStatement') return undefined;
  const before = block.body[block.body.findIndex((each) => each === statement) - 1];
  const [declared, ...others] = before?.type === 'VariableDeclaration' ? before.declarations : [];
  if (!before || !declared?.init || others.length > 0 || textOf(source, declared.id) !== name) return undefined;
  const isUsedLater = source.text
    .slice(statement.end, block.end)
    .split(/[^\w$]+/)
    .includes(name);
  return isUsedLater ? undefined : { value: declared.init, start: before.start };
}
