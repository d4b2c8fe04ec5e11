import {
  applyEdits,
  findNodeAtLocation,
  modify,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { UserError } from '../../model/user-error.js';
import { lineEndOf } from '../../source/edits.js';
import { type ClientConfig, type Launch, SERVER } from './loops.js';
import { hasTomlServer, mergeToml } from './merge-toml.js';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Other tools, Playwright's own `init-agents` among them, replace a client's config whole. */
export function hasServer(text: string | undefined, { files, key, newerKey = '' }: ClientConfig): boolean {
  if (files[0]?.endsWith('.toml')) return hasTomlServer(text ?? '', key);
  const tree = parseTree(text ?? '');
  return [[key], [key, newerKey]].some((holder) => tree && findNodeAtLocation(tree, [...holder, SERVER]));
}

/** The client's config with our server in it. Comments, other servers, and options that a user gave ours all stay. */
export function mergeConfig(file: string, before: string | undefined, client: ClientConfig, launch: Launch): string {
  if (file.endsWith('.toml')) return mergeToml(file, before ?? '', client, launch);
  const { key } = client;
  const errors: ParseError[] = [];
  const parsed: unknown = parse(before ?? '', errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = before?.slice(0, error.offset).split('\n').length;
    throw new UserError(
      `${file}:${line} is not valid JSON (${printParseErrorCode(error.error)}), so nothing was written.`,
    );
  }
  const servers = isObject(parsed) ? parsed[key] : parsed;
  if ((parsed !== undefined && !isObject(parsed)) || (servers !== undefined && !isObject(servers)))
    throw new UserError(`${file} has to hold an object, with one under "${key}", so nothing was written.`);
  const text =
    parsed === undefined ? `${before?.trim() ? `${before.trimEnd()}${lineEndOf(before)}` : ''}{}\n` : (before ?? '');
  const indent = /^([ \t]+)"/m.exec(text)?.[1] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: lineEndOf(text) };
  const newer = client.newerKey === undefined ? undefined : servers?.[client.newerKey];
  const isNewer = isObject(newer) && !servers?.[SERVER];
  const holder = isNewer ? [key, client.newerKey ?? ''] : [key];
  const set = (source: string, path: string[], value: unknown): string =>
    applyEdits(
      source,
      modify(source, [...holder, SERVER, ...path], value, { formattingOptions, getInsertionIndex: () => 0 }),
    );
  const known = (isNewer ? newer : servers)?.[SERVER];
  if (!isObject(known)) return set(text, [], client.entry(launch));
  const words = [known['command'], known['args']].flat().filter((word) => typeof word === 'string');
  // A server that a user starts in a way of their own is theirs.
  if (!words.slice(0, 3).includes('npx') || !words.includes('mcp')) return text;
  const namesConfig = launch.args.includes('-c');
  const isConfig = (at: number): boolean => /^(?:-c|--config)$/.test(words[at] ?? '');
  const extra = words.filter(
    (_, at) => at > words.indexOf('mcp') && !(namesConfig && (isConfig(at) || isConfig(at - 1))),
  );
  return Object.entries(client.entry({ ...launch, args: [...launch.args, ...extra] }))
    .filter(([name, value]) => JSON.stringify(known[name]) !== JSON.stringify(value))
    .reduce((source, [name, value]) => set(source, [name], value), text);
}
