import { createRequire } from 'node:module';
import { dirname, relative, sep } from 'node:path';
import MagicString from 'magic-string';
import type { ArrowFunctionExpression, CallExpression, Function as FunctionNode, Program } from 'oxc-parser';
import { walk } from 'oxc-walker';
import { UserError } from '../model/user-error.js';
import { parseSource } from '../source/parse.js';
import { readText } from '../store/read-text.js';

type Body = ArrowFunctionExpression | FunctionNode;

/** A relative path is the one form that both `import` and `require` take on every system. */
export const importPath = (from: string, module: string): string =>
  JSON.stringify(
    `./${relative(dirname(from), createRequire(import.meta.url).resolve(module))
      .split(sep)
      .join('/')}`,
  );

const header = (spec: string, module = '#english-spec'): string =>
  `/* Made by "mendwright run", which removes it again. */ import { declareFile as mendwrightDeclare } from ${importPath(spec, module)}; `;

export const plainSpec = (spec: string, plan: object): string =>
  `${header(spec)}\nmendwrightDeclare(${JSON.stringify(plan)});\n`;

interface SeedTest {
  readonly call: CallExpression;
  readonly body: Body;
}

export interface SeedSource {
  readonly text: string;
  readonly program: Program;
  readonly first: SeedTest;
  readonly others: readonly SeedTest[];
  /** Those that the first test names, and `page`, with commas between. */
  readonly fixtures: string;
}

export function readSeed(seed: string): SeedSource {
  const text = readText(seed);
  if (text === undefined) throw new UserError(`the seed test ${seed} does not exist.`);
  const { program, problem } = parseSource(seed, text);
  if (problem) throw new UserError(`the seed test ${seed}:${problem.line} does not compile: ${problem.message}`);
  const tests: SeedTest[] = [];
  walk(program, {
    enter(node) {
      if (
        node.type !== 'CallExpression' ||
        node.callee.type !== 'Identifier' ||
        /^(?:describe|step)$/.test(node.callee.name)
      )
        return;
      const [title, body] = [node.arguments[0], node.arguments.at(-1)];
      const isTitle =
        title?.type === 'TemplateLiteral' || (title?.type === 'Literal' && typeof title.value === 'string');
      if (!isTitle || (body?.type !== 'ArrowFunctionExpression' && body?.type !== 'FunctionExpression')) return;
      tests.push({ call: node, body });
      this.skip();
    },
  });
  const [first, ...others] = tests;
  if (!first) throw new UserError(`the seed test ${seed} has no test(…) to start from.`);
  const fixtures = [...new Set(['page', ...fixturesOf(first.body)])].join(', ');
  return { text, program, first, others, fixtures };
}

/**
 * The seed's own source, with its imports, hooks and fixtures, where its test's body goes on into the English steps,
 * or into whatever the `declareFile` of another `module` declares.
 */
export function seededSpec(spec: string, plan: object, seed: string, module?: string): string {
  const { text, first, others, fixtures } = readSeed(seed);
  const source = new MagicString(text).prepend(header(spec, module));
  for (const { call } of others) source.overwrite(call.start, call.end, 'void 0');
  const callee = text.slice(first.call.callee.start, first.call.callee.end);
  source.overwrite(
    first.call.start,
    first.body.start,
    `mendwrightDeclare(${JSON.stringify(plan)}, ${callee}, (mendwrightRun) => async ({ ${fixtures} }, mendwrightInfo) => { await (`,
  );
  source.overwrite(
    first.body.end,
    first.call.end,
    `)({ ${fixtures} }, mendwrightInfo); await mendwrightRun(page, mendwrightInfo); })`,
  );
  return source.toString();
}

function fixturesOf({ params: [first] }: Body): string[] {
  const properties = first?.type === 'ObjectPattern' ? first.properties : [];
  return properties.flatMap((property) =>
    property.type === 'Property' && property.key.type === 'Identifier' ? property.key.name : [],
  );
}
