import { parse, stringify, TomlError, type TomlTable } from 'smol-toml';
import { orUndefined } from '../../model/or-undefined.js';
import { UserError } from '../../model/user-error.js';
import { lineEndOf } from '../../source/edits.js';
import { type ClientConfig, type Launch, SERVER } from './loops.js';

export const hasTomlServer = (text: string, key: string): boolean =>
  orUndefined(() => (parse(text)[key] as TomlTable | undefined)?.[SERVER]) !== undefined;

/** The config with our server's table at its end. An entry that is there already is the user's, and stays as it is. */
export function mergeToml(file: string, before: string, client: ClientConfig, launch: Launch): string {
  try {
    parse(before);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UserError(`${file}:${error.line} is not valid TOML, so nothing was written.`);
  }
  if (hasTomlServer(before, client.key)) return before;
  const table = `${stringify({ [client.key]: { [SERVER]: client.entry(launch) } }).trim()}\n`;
  const gap = before.trim() === '' ? '' : before.endsWith('\n') ? '\n' : '\n\n';
  const merged = before + (gap + table).replaceAll('\n', lineEndOf(before));
  if (hasTomlServer(merged, client.key)) return merged;
  throw new UserError(
    `${file} has "${client.key}" in one line, so nothing was written. Give each server a table, as in [${client.key}.NAME].`,
  );
}
