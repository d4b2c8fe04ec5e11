import { createRequire } from 'node:module';
import { join } from 'node:path';
import { orUndefined } from '../model/or-undefined.js';

/** The entry point that a config in this folder would load, which `npx` alone does not provide. */
export const findInstalledPackage = (root: string): string | undefined =>
  orUndefined(() => createRequire(join(root, 'package.json')).resolve('mendwright'));
