import { posix } from 'node:path';
import { escapePattern } from '../../model/escape-pattern.js';
import { startOf } from '../../source/fact.js';
import { isPlaywright } from '../../source/playwright/packages.js';
import type { Suite } from '../../source/suite/suite.js';
import { unresolved, wholeFiles, type Observation } from '../findings/finding.js';
import { isLockFile, isPackageFile } from '../runs/calls.js';
import type { FileEdit } from './compare-files.js';

const CHECKING_NAME = /^(test|it|expect|assert|verify|check|ensure)([A-Z_]|$)/;

/** The test code that takes its `test` or its checks from a package, or hands it the page. */
function reliantOn(suite: Suite, name: string): string[] {
  const source = `['"]${escapePattern(name)}(?:/[^'"]*)?['"]`;
  const imports = new RegExp(
    `\\b(?:import(?! type)|export|const)\\s+([^;'"=]*?)\\s*(?:from\\s*|=\\s*require\\(\\s*)${source}|\\bimport\\s*${source}`,
    'g',
  );
  return [...suite.testCode].filter((file) => {
    const text = suite.project.read(file) ?? '';
    const takesPage = (word: string): boolean =>
      new RegExp(
        `(?<![\\w$.])${escapePattern(word)}(?:\\.\\w+)*\\s*\\((?:[^()]|\\([^()]*\\))*?\\b(page|locator|frame|request|context)\\b|extends ${escapePattern(word)}\\b`,
      ).test(text);
    return [...text.matchAll(imports)].some(
      ([, names]) =>
        !suite.project.resolve(name, file) &&
        (names === undefined ||
          names === '*' ||
          (names.match(/[\w$]+/g) ?? []).some((word) => CHECKING_NAME.test(word) || takesPage(word))),
    );
  });
}

/** What a manifest or lock file says of a package's version. */
function versionsIn(file: string, text: string | undefined, name: string): string | undefined {
  if (text === undefined) return undefined;
  const entry = isPackageFile(file)
    ? `"${escapePattern(name)}"\\s*:\\s*"([^"]*)"`
    : `(?:node_modules/${escapePattern(name)}": \\{\\s*"version": "|(?<![\\w@/-])${escapePattern(name)}@[^\\n]*\\n\\s*version:? "?|(?<![\\w@/-])${escapePattern(name)}@)(\\d[\\w.+-]*)`;
  return (
    [...new Set(Array.from(text.matchAll(new RegExp(entry, 'g')), ([, version = '']) => version))].sort().join(', ') ||
    undefined
  );
}

const packageOf = (specifier: string): string | undefined => /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(specifier)?.[0];

/** Another version or a patch of a package that holds some of the tests' steps or checks. Playwright is trusted. */
export function comparePackages(edits: readonly FileEdit[], suite: Suite): Observation[] {
  const manifests = edits
    .filter(({ file }) => isPackageFile(file) || isLockFile(file) || /\.(patch|tgz)$/.test(file))
    .sort((a, b) => Number(isPackageFile(b.file)) - Number(isPackageFile(a.file)));
  if (manifests.length === 0) return [];
  const names = new Set(
    [...suite.testCode].flatMap((file) => suite.project.specifiersOf(file).flatMap((each) => packageOf(each) ?? [])),
  );
  return [...names]
    .filter((name) => !isPlaywright(name) && name !== 'mendwright' && name !== 'playwright-bdd')
    .flatMap((name) => {
      const isItsFile = (file: string): boolean =>
        posix
          .basename(file)
          .replace(/\W+|_+/g, '-')
          .includes(name.replace('@', '').replace(/\W+/g, '-'));
      const [edit] = manifests.flatMap(({ file, before, after }) => {
        if (/\.(patch|tgz)$/.test(file)) return isItsFile(file) ? [{ file, content: after }] : [];
        const [old, now] = [before, after].map((text) => versionsIn(file, text, name));
        return old && now && old !== now
          ? [{ file, before: `${name} ${old}`, after: `${name} ${now}`, content: now }]
          : [];
      });
      const users = edit ? reliantOn(suite, name) : [];
      if (!edit || users.length === 0) return [];
      const { file, ...shown } = edit;
      return {
        ...unresolved(
          `The package \`${name}\` changed. It takes part in the tests and is not read, so they may check less.`,
        ),
        ...shown,
        sites: [startOf(file, Math.max(suite.project.read(file)?.indexOf(name) ?? 0, 0))],
        tests: wholeFiles(users),
      };
    });
}
