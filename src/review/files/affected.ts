import { posix } from 'node:path';
import { escapePattern } from '../../model/escape-pattern.js';
import { isSourceFile } from '../../source/parse.js';
import { onlyDefines } from '../../source/suite/definitions.js';
import { usersThroughFixtures } from './fixture-users.js';
import { usersOfProduct } from './product-users.js';
import { isMemoryFile } from './memory.js';
import { hasTestPath } from '../../source/suite/product-files.js';
import { isInFolder } from '../../source/suite/read-config.js';
import { resolvesAnew } from '../../source/suite/reuse-traces.js';
import type { Suite } from '../../source/suite/suite.js';

/** Files that every project has, and that a test names for other reasons than their content. */
const isProjectFile = (file: string): boolean =>
  /(^|\/)(package\.json|[tj]sconfig[\w.-]*\.json|readme\.\w+|\.\w+)$/i.test(file);

const LISTS_FILES = /\b(readdir|opendir|glob)\w*\(|\bglob\.\w+\(/i;

/** The command that starts the product, and the addresses that it serves. */
const NAMES_PRODUCT =
  /(?:\bcommand:(?<=\bwebServer\b[^]*)|\.(?:goto|route|waitFor(?:URL|Request|Response)|toHaveURL)\()\s*(['"`])(?!file:).*?\1/g;

/** A file that a test only writes. */
const NAMES_OUTPUT = /\.(?:screenshot|pdf)\(\s*\{[^{}]*?\bpath:\s*(['"`]).*?\1/g;

/** The test code that names a file, as in `setInputFiles('photo.png')`, or that lists its folder or computes a name in it. */
export function filesNaming(suite: Suite, file: string): string[] {
  if (isProjectFile(file)) return [];
  const [ownName, ownFolder] = [posix.basename(file), posix.basename(posix.dirname(file))];
  const [name, folder, extension] = [ownName, ownFolder, posix.extname(file)].map(escapePattern);
  const path = new RegExp(`(?<=['"\`/ ])(?:[\\w.-]+/)*${name}(?=['"\` ])`, 'g');
  const namesFolder = new RegExp(`['"\`/]${folder}(/?['"\`]|/[\\w-]*(\\*|\\$\\{))`);
  const computesName = new RegExp(`\\}${extension}\`|\\+ *['"]${extension}['"]`);
  const fits = (written: string): boolean => {
    const tail = written.replace(/^(\.+\/)+/, '');
    return `/${file}`.endsWith(`/${tail}`) || tail.endsWith(`/${file}`);
  };
  const lists = (text: string): boolean =>
    ownFolder !== '.' && namesFolder.test(text) && (LISTS_FILES.test(text) || computesName.test(text));
  // A name alone is an address, unless the file lies with the tests, above them, or in a folder that they name.
  const isInReach = (user: string): boolean =>
    hasTestPath(file) ||
    [user, ...suite.configs.map((config) => config.file)].some((near) => isInFolder(posix.dirname(file), near)) ||
    [...suite.files].some(
      (other) =>
        new RegExp(`['"\`/ ]${folder}['"\`/]`).test(suite.project.read(other) ?? '') && !suite.isProduct(other),
    );
  return [...suite.files].filter((user) => {
    const whole = isSourceFile(user) ? (suite.project.read(user) ?? '') : '';
    if (!whole.includes(ownName) && !lists(whole)) return false;
    const code = whole.replace(/^[ \t]*(\/\/|\/?\*).*/gm, '').replace(NAMES_OUTPUT, '');
    const text = hasTestPath(file) ? code : code.replace(NAMES_PRODUCT, '');
    const isNamed = text.includes(ownName) && (text.match(path) ?? []).some(fits) && isInReach(user);
    return (isNamed || lists(text.replace(/\bfrom\s*['"].*/g, ''))) && !suite.isProduct(user);
  });
}

/** The files whose meaning edits of some may have changed. */
export function affectedBy(files: readonly string[], before: Suite, after: Suite): Set<string> {
  const users = files
    .filter((file) => !isSourceFile(file) && !isMemoryFile(file))
    .flatMap((file) => filesNaming(after, file));
  const rerouted = files.some((file) => /(config[\w.-]*|package)\.json$/.test(file))
    ? [...before.testCode].filter((file) => resolvesAnew(before.project, after.project, file))
    : [];
  const isDefinitions = (file: string): boolean =>
    onlyDefines(before.project, after.project, file) && !resolvesAnew(before.project, after.project, file);
  const isInSuite = (file: string): boolean => before.files.has(file) || after.files.has(file);
  const isOfProduct = (file: string): boolean =>
    after.files.has(file) &&
    after.isProduct(file) &&
    [before, after].every(({ project }) => !project.parsed(file)?.problem);
  const [product, others] = [files.filter(isOfProduct), files.filter((file) => !isOfProduct(file))];
  const definitions = new Set(others.filter((file) => isInSuite(file) && isDefinitions(file)));
  const reached = [
    ...others.filter((file) => !definitions.has(file)),
    ...product.flatMap((file) => usersOfProduct(before, after, file)),
    ...users,
    ...rerouted,
  ];
  for (const file of definitions) {
    for (const importer of after.importersOf(file)) {
      if (isDefinitions(importer)) definitions.add(importer);
      else reached.push(...(usersThroughFixtures(after, importer, file) ?? [importer]));
    }
  }
  return new Set([...definitions, ...[before, after].flatMap((suite) => [...suite.dependentsOf(reached)])]);
}
