import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { specsFolder } from '../../cases/read-cases.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { findConfig, isDefaultConfig } from '../../runner/find-config.js';
import { lineEndOf } from '../../source/edits.js';
import { projectPath } from '../../store/paths.js';
import { readText } from '../../store/read-text.js';
import { writeText } from '../../store/write-text.js';
import { seedFile } from '../seed/seed.js';
import { isOurs, type Launch, launchOn, type Loop, LOOPS, SERVER, stampOf } from './loops.js';
import { mergeConfig } from './merge-config.js';
import { ROLES } from './roles.js';

export interface InitAgentsRequest {
  readonly loop: string;
  readonly config?: string | undefined;
  readonly project?: string | undefined;
}

export interface Written {
  readonly loop: string;
  /** From the working directory. */
  readonly files: readonly { readonly file: string; readonly status: 'created' | 'updated' | 'unchanged' }[];
  readonly note?: string | undefined;
}

const SPECS_README = `# Cases

Each Markdown file here says what the product promises, in scenarios with steps and expected results.

- \`npx mendwright plan\`, or the planner agent, writes drafts.
- \`npx mendwright approve FILE\` marks them approved, once you have read them.
- \`npx mendwright generate FILE\`, or the generator agent, turns them into tests.
`;

/** Writes the client's files in the working directory, which is where the client is opened. */
export async function initAgents(request: InitAgentsRequest): Promise<Written> {
  const loop = Object.hasOwn(LOOPS, request.loop) ? LOOPS[request.loop] : undefined;
  if (!loop)
    throw new UserError(`unknown loop "${plainText(request.loop)}". Choose from: ${Object.keys(LOOPS).join(', ')}.`);
  const config = findConfig(request.config);
  const here = (path: string): string => projectPath(process.cwd(), path);
  const naming = isDefaultConfig(config) ? [] : ['-c', here(config.file)];
  // `npx` looks for a package upwards only, and a monorepo may have installed ours below.
  const isBelow = config.root !== process.cwd() && existsSync(join(config.root, 'node_modules', SERVER));
  const launch = launchOn(process.platform, [
    ...(isBelow ? ['--prefix', here(config.root)] : []),
    SERVER,
    'mcp',
    ...naming,
  ]);
  const texts = clientFiles(loop, launch);
  const readme = here(join(specsFolder(config.root), 'README.md'));
  texts.set(readme, readText(readme) ?? SPECS_README);
  const seed = await seedFile(config, { project: request.project });
  const files = [...texts].map(([file, text]) => {
    const before = readText(file);
    if (before !== text) writeText(resolve(file), text);
    return { file, status: before === undefined ? 'created' : before === text ? 'unchanged' : 'updated' } as const;
  });
  return {
    loop: request.loop,
    files: [...files, { file: here(resolve(config.root, seed.file)), status: seed.created ? 'created' : 'unchanged' }],
    note: loop.note,
  };
}

/** All are made before any is written, so that a refusal changes nothing. */
function clientFiles(loop: Loop, launch: Launch): Map<string, string> {
  const texts = new Map<string, string>();
  for (const role of ROLES) {
    const file = loop.fileOf(role);
    const before = readText(file);
    if (before !== undefined && !isOurs(before))
      throw new UserError(`${file} exists and is not ours, so nothing was written. Rename it or remove it.`);
    texts.set(file, `${loop.define(role, launch)}\n${stampOf(loop, role)}\n`.replaceAll('\n', lineEndOf(before ?? '')));
  }
  const file = loop.config.files.find((name) => existsSync(name)) ?? loop.config.files[0];
  if (file) texts.set(file, mergeConfig(file, readText(file), loop.config, launch));
  return texts;
}

export const printWritten = ({ loop, files, note }: Written): string =>
  [
    `mendwright: the planner, the generator and the healer are set up for ${loop}`,
    ...files.map(({ file, status }) => `  ${status.padEnd(10)}${plainText(file)}`),
    ...(note ? [note] : []),
    `Restart the client, and ask ${ROLES[0]?.name} for a plan.`,
  ].join('\n');
