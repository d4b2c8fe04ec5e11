import type { CallExpression, Node } from 'oxc-parser';
import type { SourceLocation } from '../model/chain.js';
import type { Edit } from '../model/patch.js';
import { asCallSite, isFunction, nodesAround, offsetAt, quoterFor, textOf } from './call-sites.js';
import type { ParsedSource } from './parse.js';
import { insertBefore } from './step-edits.js';

type Place = Pick<SourceLocation, 'line' | 'column'>;

/** The call that declares the test which Playwright reports at a place. */
const declarationAt = (source: ParsedSource, { line, column }: Place): CallExpression | undefined =>
  nodesAround(source, offsetAt(source, line, column)).find(
    (node): node is CallExpression => node.type === 'CallExpression' && node.arguments.slice(1).some(isFunction),
  );

function bodyOf(declaration: CallExpression | undefined): { statements: readonly Node[]; fixtures: Node | undefined } {
  const callback = declaration?.arguments.findLast(isFunction);
  return {
    statements: callback?.body?.type === 'BlockStatement' ? callback.body.body : [],
    fixtures: callback?.params[0],
  };
}

/**
 * `test.fail` does not absorb the test's own timeout, so a test that runs into it also gets a shorter one for its steps.
 * A title that is not plain text means that one declaration makes several tests, and a mark would fall on all.
 */
export function addMark(source: ParsedSource, place: Place, note: string, stepTimeoutMs?: number): Edit | undefined {
  const declaration = declarationAt(source, place);
  const {
    statements: [first],
    fixtures,
  } = bodyOf(declaration);
  if (!declaration || !first || declaration.arguments[0]?.type !== 'Literal') return undefined;
  if (stepTimeoutMs && !(fixtures && /[{,]\s*page\s*[,}]/.test(textOf(source, fixtures)))) return undefined;
  const test = textOf(source, declaration.callee).replace(/\..*/s, '');
  const codes = [
    `${test}.fail(true, ${quoterFor(source)(note)})`,
    ...(stepTimeoutMs ? [`page.setDefaultTimeout(${stepTimeoutMs})`] : []),
  ];
  return {
    ...insertBefore(source, first, ''),
    text: codes.map((code) => insertBefore(source, first, code).text).join(''),
  };
}

/** A mark with a condition, or on a whole group, says more than this one run has disproved. */
export function removeMark(source: ParsedSource, place: Place): Edit | undefined {
  const { file } = source;
  const declaration = declarationAt(source, place);
  const declared = asCallSite(source, declaration);
  if (declared?.method === 'fail')
    return { file, start: declared.receiver.end, end: declared.call.callee.end, text: '' };
  const { statements } = bodyOf(declaration);
  const index = statements.findIndex((statement) =>
    /^\w+\.fail\(\s*(?:\)|true\b\s*[,)])/.test(textOf(source, statement)),
  );
  const [mark, next, afterNext] = index < 0 ? [] : statements.slice(index);
  const cameWithMark =
    mark &&
    next &&
    textOf(source, mark).includes('defects/') &&
    textOf(source, next).startsWith('page.setDefaultTimeout(');
  const last = cameWithMark ? next : mark;
  if (!mark || !last) return undefined;
  const following = cameWithMark ? afterNext : next;
  const gap = following ? (/^\s*/.exec(source.text.slice(last.end))?.[0].length ?? 0) : 0;
  return { file, start: mark.start, end: last.end + gap, text: '' };
}
