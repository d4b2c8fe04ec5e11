import { randomBytes } from 'node:crypto';

/** The variable whose value is new each time a test runs, so that the records it makes never meet earlier ones. */
export const UNIQUE = 'unique';

/** Letters only, since a field may take no digits. Without vowels, they spell no word of the app's. */
export const newUniqueWord = (): string => Array.from(randomBytes(6), (byte) => 'bcdfghjkmnpqrtvw'[byte % 16]).join('');
