import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { memoize } from '../match/memoize.js';
import type { SourceLocation } from '../model/chain.js';
import { getOrInsert } from '../model/get-or-insert.js';
import { isScript } from './paths.js';
import { readText } from './read-text.js';

const RELATIVE_IMPORT = /(?:from|import|require)\s*\(?\s*["'](\.{1,2}\/[^"']+)["']/g;
const EXTENSIONS = ['', '.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.json', '/index.ts', '/index.js'];
const MAX_FILES = 300;
const MAX_CALL_LINES = 8;

interface SourceFile {
  readonly lines: readonly string[];
  /** Its text, `unescaped`. */
  readonly bare: string;
  readonly imports: readonly string[];
}

const load = memoize((path): SourceFile => {
  const text = readText(path) ?? '';
  const imports = [...text.matchAll(RELATIVE_IMPORT)].flatMap(([, specifier = '']) => {
    const target = join(dirname(path), specifier);
    const options = [...EXTENSIONS.map((extension) => target + extension), target.replace(/js(x?)$/, 'ts$1')];
    return (
      options.find(
        (option) =>
          statSync(dirname(option), { throwIfNoEntry: false })?.isDirectory() &&
          statSync(option, { throwIfNoEntry: false })?.isFile(),
      ) ?? []
    );
  });
  return { lines: text.split(/\r?\n/), bare: unescaped(text), imports };
}, Infinity);

/** The source of one test as plain text. Workers load no parser, and only need to know what is written and what is made up. */
export class TestSource {
  readonly #root: string;
  readonly #files = new Map<string, SourceFile>();
  readonly #answers = new Map<string, boolean>();

  constructor(root: string, spec: string) {
    this.#root = root;
    this.include(spec);
  }

  include(file: string): SourceFile {
    const path = resolve(this.#root, file);
    const source = load(path);
    if (!this.#files.has(path) && this.#files.size < MAX_FILES) {
      this.#files.set(path, source);
      this.#answers.clear();
      for (const imported of source.imports) this.include(imported);
    }
    return source;
  }

  mentions(text: string): boolean {
    const bare = unescaped(text);
    return getOrInsert(this.#answers, bare, () => [...this.#files.values()].some((file) => file.bare.includes(bare)));
  }

  /** Whether the text is a whole string or pattern somewhere. */
  hasLiteral(text: string): boolean {
    return ["'", '"', '`', '/'].some((quote) => this.mentions(quote + text + quote));
  }

  importsHaveTitle(title: string): boolean {
    return [...this.#files.values()].slice(1).some(({ bare }) => hasLiteral(bare, title));
  }

  /** A plain-English file has its titles without quotes. */
  specHasTitle(title: string): boolean {
    const [[path, { bare }] = ['', { bare: '' }]] = this.#files;
    return isScript(path) ? hasLiteral(bare, title) : bare.includes(title);
  }

  /** The call that starts at a place, without layout, quotes and backslashes. */
  callAt({ file, line, column }: SourceLocation): string {
    const text = this.include(file)
      .lines.slice(line - 1, line - 1 + MAX_CALL_LINES)
      .join('')
      .slice(column - 1);
    let [depth, end] = [0, 0];
    for (const char of text) {
      end += char.length;
      if (char === '(') depth++;
      if (char === ')' && --depth === 0) break;
    }
    return withoutLayout(text.slice(0, end));
  }
}

export const withoutLayout = (source: string): string => source.replace(/[\s"'`\\,]/g, '');

/** Whether a spec still holds a title. A computed title cannot be looked for. */
export function holdsTitles(root: string, spec: string, titles: readonly string[]): boolean {
  const bare = unescaped(readText(resolve(root, spec)) ?? '');
  // A plain-English file has its titles without quotes, or is named by its file name.
  if (!isScript(spec)) return bare !== '';
  return bare !== '' && titles.every((title) => hasLiteral(bare, title));
}

const hasLiteral = (bare: string, text: string): boolean =>
  ["'", '"', '`'].some((quote) => bare.includes(quote + unescaped(text) + quote));

/** So that a text is found however it was escaped. */
export const unescaped = (text: string): string => text.replaceAll('\\', '');
