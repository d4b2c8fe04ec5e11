import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { isDefaultConfig, quotedPath, type FoundConfig } from '../runner/find-config.js';
import { unwrapConfig, wrapConfig, type ConfigEdit } from '../source/config-edit.js';
import { writeText } from '../store/write-text.js';
import { findInstalledPackage } from './installed-package.js';

export interface InitResult {
  /** Relative to the working directory. */
  readonly config: string;
  readonly status: ConfigEdit['state'];
  readonly message: string;
  /** What is left for the user to do. */
  readonly next: readonly string[];
}

export function addToConfig(found: FoundConfig): InitResult {
  const { config, edit, source } = editFile(found, wrapConfig);
  if (edit.state === 'manual') {
    const isCommonJs = found.file.endsWith('.cjs') || /\bmodule\.exports\b/.test(source);
    const next = isCommonJs
      ? [`const { withMendwright } = require('mendwright');`, 'module.exports = withMendwright(yourConfig);']
      : [`import { withMendwright } from 'mendwright';`, 'export default withMendwright(yourConfig);'];
    return { config, status: edit.state, message: `did not edit ${config}: ${edit.reason}. Add this yourself:`, next };
  }
  const flag = isDefaultConfig(found) ? '' : ` -c ${quotedPath(config)}`;
  const next = [
    ...(findInstalledPackage(found.root)
      ? []
      : ['Install mendwright as a dev dependency: the config cannot load it yet.']),
    `Run the suite while it is green, then commit .mendwright/memory: npx playwright test${flag}`,
    `If it is red already: npx mendwright heal${flag}`,
  ];
  const message = edit.state === 'edited' ? `added withMendwright to ${config}.` : `${config} is already set up.`;
  return { config, status: edit.state, message, next };
}

export function removeFromConfig(found: FoundConfig): InitResult {
  const { config, edit } = editFile(found, unwrapConfig);
  const result = { config, status: edit.state };
  switch (edit.state) {
    case 'manual': {
      const next = ['Remove the withMendwright call and its import yourself.'];
      return { ...result, message: `did not edit ${config}: ${edit.reason}.`, next };
    }
    case 'unchanged':
      return { ...result, message: `${config} does not use withMendwright.`, next: [] };
    case 'edited': {
      const options = edit.removedOptions ? `, with its options ${edit.removedOptions.replace(/\s+/g, ' ')}` : '';
      const next = ['Memory stays in .mendwright. Delete that folder if you no longer need it.'];
      return { ...result, message: `removed withMendwright from ${config}${options}.`, next };
    }
  }
}

export const printInit = ({ message, next }: InitResult): string =>
  [`mendwright: ${message}`, ...next.map((line) => `  ${line}`)].map(plainText).join('\n');

function editFile(
  { file }: FoundConfig,
  change: (file: string, text: string) => ConfigEdit,
): { config: string; source: string; edit: ConfigEdit } {
  const config = relative(process.cwd(), file);
  const bytes = accessing(config, () => readFileSync(file));
  const source = bytes.toString();
  const edit: ConfigEdit = isUtf8(bytes)
    ? change(file, source)
    : { state: 'manual', reason: 'it is not saved as UTF-8' };
  if (edit.state === 'edited') accessing(config, () => writeText(file, edit.text));
  return { config, source, edit };
}

function accessing<T>(config: string, access: () => T): T {
  try {
    return access();
  } catch (error) {
    throw new UserError(`cannot edit ${config}, which is unchanged: ${(error as Error).message}`);
  }
}
