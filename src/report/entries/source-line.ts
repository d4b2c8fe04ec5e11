import { resolve } from 'node:path';
import { findCase } from '../../cases/find-case.js';
import { memoize } from '../../match/memoize.js';
import type { TestName } from '../../model/patch.js';
import { isInProject } from '../../store/paths.js';
import { readText } from '../../store/read-text.js';
import { stringsIn, withoutStrings } from '../../secrets/source-strings.js';
import { unescaped } from '../../store/test-source.js';

const MAX_LENGTH = 400;

const contentsIn = (line: string): string[] => stringsIn(line).map(({ content }) => content);

export class SourceLines {
  readonly #linesOf = memoize((file) =>
    ((isInProject(this.root, file) && readText(resolve(this.root, file))) || '').split(/\r?\n/),
  );

  constructor(private readonly root: string) {}

  /** The line, with no string but those of the locator. Undefined where it no longer holds any part of the locator. */
  holding(locator: string, file: string, line: number): string | undefined {
    const lines = this.#linesOf(file);

    const belongs = (text: string): boolean =>
      text.split(/\$\{.*?\}/).every((part) => unescaped(locator).includes(unescaped(part)));
    const text = (lines[line - 1] ?? '').trim();
    if (text.length > MAX_LENGTH) return undefined;
    const strings = contentsIn(text);
    if (!strings.some(belongs) && (strings.length > 0 || !/\b(?:getBy\w+|locator)\(/.test(text))) return undefined;
    return withoutStrings(text, belongs);
  }

  /** The file of the case that a test names in a comment. */
  caseOf({ file, titles }: TestName): string | undefined {
    const lines = this.#linesOf(file);
    if (!lines.some((text) => /\/\/\s*spec:/i.test(text))) return undefined;
    const line = lines.findIndex((text) => contentsIn(text).includes(titles.at(-1) ?? '')) + 1;
    const link = findCase(this.root, { file, titles, line });
    return link.state === 'found' ? link.case.file : undefined;
  }
}
