import MagicString from 'magic-string';
import type { CallExpression } from 'oxc-parser';
import {
  findConfigExport,
  findWrapperCalls,
  findWrapperImport,
  isPromise,
  loadedModule,
  WRAPPER,
  type ConfigExport,
  type TopLevel,
  type WrapperImport,
} from './config-syntax.js';
import { lineEndOf } from './edits.js';
import { nodesOf, parseSource, type ParsedSource } from './parse.js';

export type ConfigEdit =
  | { readonly state: 'edited'; readonly text: string; readonly removedOptions?: string | undefined }
  | { readonly state: 'unchanged' }
  | { readonly state: 'manual'; readonly reason: string };

/** Comments that speak of the whole file, and only work or make sense above its first statement. */
const FILE_COMMENT = /@ts-(?:no)?check|^\/ <reference|^!|copyright|licen[cs]e|eslint(?!-disable-next)/i;

/** Wraps the exported config and imports the wrapper. It only inserts text, so `unwrapConfig` restores every byte. */
export function wrapConfig(file: string, text: string): ConfigEdit {
  const source = parseSource(file, text);
  if (source.problem) return syntaxError(source);
  if (findWrapperCalls(source.program).length > 0) return { state: 'unchanged' };
  const exported = findConfigExport(source.program);
  if (!exported || /Function|Sequence/.test(exported.value.type)) {
    return { state: 'manual', reason: 'its default export is not a config that is written in this file' };
  }
  if (isPromise(exported.value, source.program)) {
    return { state: 'manual', reason: 'it exports a promise, and the config inside it is what must be wrapped' };
  }

  const edit = new MagicString(text);
  const imported = findWrapperImport(source.program);
  if (!imported) addImport(edit, source, exported);
  const { start, end } = exported.value;
  const space = /\w/.test(text[start - 1] ?? '') ? ' ' : '';
  edit.appendRight(start, `${space}${imported?.localName ?? WRAPPER}(`).appendLeft(end, ')');
  return checked(file, edit);
}

export function unwrapConfig(file: string, text: string): ConfigEdit {
  const source = parseSource(file, text);
  if (source.problem) return syntaxError(source);
  const calls = findWrapperCalls(source.program);
  const imported = findWrapperImport(source.program);
  if (calls.length === 0 && !imported) return { state: 'unchanged' };
  const [call] = calls;
  const [config, options] = call?.arguments ?? [];
  if (!call || !config || calls.length > 1 || config.type === 'SpreadElement') {
    return { state: 'manual', reason: `it does not make exactly one plain call of ${WRAPPER}` };
  }

  const edit = new MagicString(text);
  removeCall(edit, source, call, config);
  if (imported) removeImport(edit, text, imported);
  return checked(file, edit, options && text.slice(options.start, options.end));
}

function addImport(edit: MagicString, source: ParsedSource, exported: ConfigExport): void {
  const { text, program } = source;
  const statements = program.body.filter((statement) => !('directive' in statement && statement.directive));
  const loads = statements.filter((statement) => loadedModule(statement) && statement.end <= exported.statement.start);
  const imports = loads.filter(({ type }) => type === 'ImportDeclaration');
  const asImport = exported.syntax === 'module' || imports.length > 0;
  const neighbour = imports.at(-1) ?? loads.at(-1);
  const restOfLine = neighbour && /^[ \t]*(?:\/\/.*)?\r?\n/.exec(text.slice(neighbour.end));
  const offset = restOfLine
    ? neighbour.end + restOfLine[0].length
    : startWithComments(source, neighbour ?? statements[0] ?? exported.statement);

  const model = neighbour ?? exported.statement;
  const firstString = nodesOf(program).find((node) => node.type === 'Literal' && typeof node.value === 'string');
  const quote = (firstString && text[firstString.start]) ?? "'";
  const isTight = loads.some(({ start, end }) => /\{\w/.test(text.slice(start, end)));
  const names = isTight ? `{${WRAPPER}}` : `{ ${WRAPPER} }`;
  const from = `${quote}mendwright${quote}`;
  const semicolon = text[model.end - 1] === ';' || /^\s*[([`]/.test(text.slice(offset)) ? ';' : '';
  const line = asImport ? `import ${names} from ${from}` : `const ${names} = require(${from})`;
  edit.appendLeft(offset, `${line}${semicolon}${/\r?\n/.exec(text.slice(offset))?.[0] ?? lineEndOf(text)}`);
}

/** A comment such as `@type` belongs to the statement below it, so nothing may come between them. */
function startWithComments({ text, comments }: ParsedSource, statement: TopLevel): number {
  let { start } = statement;
  for (const comment of comments.filter(({ end }) => end <= statement.start).toReversed()) {
    const touches = /^[ \t]*(?:\r?\n)?[ \t]*$/.test(text.slice(comment.end, start));
    if (!touches || FILE_COMMENT.test(comment.value) || text.startsWith('#!', comment.start)) break;
    start = comment.start;
  }
  return start;
}

function removeCall(
  edit: MagicString,
  { text, comments }: ParsedSource,
  call: CallExpression,
  config: CallExpression['arguments'][number],
): void {
  const start =
    comments.find((comment) => comment.start > call.start && comment.end <= config.start)?.start ?? config.start;
  edit.remove(call.start, start).remove(config.end, call.end);

  // A formatter will have moved the config to a line of its own. Indentation inside a template is data, and stays.
  const indent = /\n([ \t]+)$/.exec(text.slice(call.start, start))?.[1];
  const kept = text.slice(start, config.end);
  const hasLongTemplate = kept.split('`').some((part, index) => index % 2 === 1 && part.includes('\n'));
  if (!indent || hasLongTemplate) return;
  for (const { index } of kept.matchAll(new RegExp(`(?<=\n)${indent}`, 'g'))) {
    edit.remove(start + index, start + index + indent.length);
  }
}

function removeImport(edit: MagicString, text: string, { statement, bindings, binding }: WrapperImport): void {
  const index = bindings.indexOf(binding);
  const [previous, next] = [bindings[index - 1], bindings[index + 1]];
  if (next) edit.remove(binding.start, next.start);
  else if (previous) edit.remove(previous.end, binding.end);
  else edit.remove(statement.start, statement.end + (/^\r?\n/.exec(text.slice(statement.end))?.[0].length ?? 0));
}

function checked(file: string, edit: MagicString, removedOptions?: string): ConfigEdit {
  const text = edit.toString();
  return parseSource(file, text).problem
    ? { state: 'manual', reason: 'the edit would not be valid code' }
    : { state: 'edited', text, removedOptions };
}

const syntaxError = ({ problem }: ParsedSource): ConfigEdit => ({
  state: 'manual',
  reason: `it has a syntax error on line ${problem?.line} (${problem?.message})`,
});
