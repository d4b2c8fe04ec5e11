import { fieldsOf, rootOf, stringOf, within, type Fact } from '../fact.js';
import type { Machine } from '../interpreter/machine.js';

interface Call {
  readonly receiver: Fact;
  readonly name: string;
  readonly args: readonly Fact[];
}

/** The functions of `fs` whose second argument is the file that they write. */
const HAS_DESTINATION = /^(copy|cp|rename|move|link|symlink)/;

export const isOfFiles = (receiver: Fact): boolean => /^(node:)?fs\b/.test(rootOf(receiver).name);

const hasUsualName = (path: Fact): boolean =>
  within(path).some((part) => /snapshot(s\b|s__|Path|Dir)|__screenshots__/.test(stringOf(part) ?? part.name));

/** Whether a call writes to where the expected snapshots are kept, by Playwright's usual names or by a config. */
export function writesSnapshot(machine: Machine, { receiver, name, args }: Call): boolean {
  if (!isOfFiles(receiver) && name !== 'saveAs' && name !== 'screenshot') return false;
  const given = name === 'screenshot' ? [fieldsOf(args[0]).get('path') ?? []].flat() : args;
  const path = given[HAS_DESTINATION.test(name) ? 1 : 0];
  return given.some(hasUsualName) || (path !== undefined && machine.isSnapshotPath(path));
}
