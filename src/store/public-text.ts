import type { IsPublic } from '../secrets/public-prose.js';
import { printMemory } from './memory-format.js';
import { isInProject } from './paths.js';
import { readSpecMemory } from './read-memory.js';
import { TestSource } from './test-source.js';

/** What these files, the files that they import and their memory spell out. All of that is committed anyway. */
export function publicIn(root: string, files: readonly string[]): IsPublic {
  const own = [...new Set(files)].filter((file) => isInProject(root, file));
  const sources = own.map((file) => new TestSource(root, file));
  const memory = own.flatMap((file) => [...printMemory(readSpecMemory(root, file).memory).values()]).join('\n');
  const words = new Set(memory.match(/[\p{L}\p{M}]+/gu));
  return (text) =>
    words.has(text) || memory.includes(JSON.stringify(text)) || sources.some((source) => source.mentions(text));
}
