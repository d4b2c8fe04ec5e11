import type { MendwrightOptions } from '../../model/options.js';
import { fieldsOf, record, startOf, stringOf, UNDEFINED, type Fact } from '../../source/fact.js';
import { POLICY_KEY } from '../../source/playwright/packages.js';
import { entriesOf, isOutput } from '../../source/suite/config-projects.js';
import { changed, type Observation } from '../findings/finding.js';
import { compareSteps } from '../steps/compare-steps.js';
import { plainStep } from '../steps/plain-step.js';
import { policyOf, type Config } from '../../source/suite/read-config.js';
import type { Suite } from '../../source/suite/suite.js';
import { compareOptions } from './compare-options.js';

function flatten(value: Fact, path = ''): [string, Fact][] {
  if (value.form !== 'object' || path === 'shard') return value.text === UNDEFINED.text ? [] : [[path, value]];
  return [...fieldsOf(value)].flatMap(([key, field]) => flatten(field, path ? `${path}.${key}` : key));
}

/** The options of each project, with those that it inherits. */
function projectsOf({ value }: Config): Map<string, Map<string, Fact>> {
  const fields = fieldsOf(value);
  const projects = fields.get('projects');
  const entries = projects?.form === 'array' ? entriesOf(projects) : [];
  const names = entries.flatMap((entry) => stringOf(fieldsOf(entry).get('name')) ?? []);
  // Two branches of a condition may each have a project of one name.
  const isListed =
    projects?.form === 'array' &&
    entries.every(({ form }) => form === 'object') &&
    new Set(names).size === names.length;
  const shared =
    value.form === 'object'
      ? flatten(record([...fields].filter(([key]) => key !== POLICY_KEY && (key !== 'projects' || !isListed))))
      : flatten(value, 'config');
  const listed = isListed && entries.length > 0 ? entries : [record([])];
  return new Map(
    listed.map((project, index) => [
      stringOf(fieldsOf(project).get('name')) ?? String(index),
      new Map([...shared, ...flatten(project)]),
    ]),
  );
}

function comparePolicies(old: MendwrightOptions, now: MendwrightOptions): Observation[] {
  const isLooser =
    (old.names === 'exact' && now.names !== 'exact') || (!old.assertionSubjects && now.assertionSubjects);
  const loosened = changed('config', "Mendwright's policy was loosened, so more changes will pass without review.");
  return isLooser ? [{ ...loosened, before: JSON.stringify(old), after: JSON.stringify(now) }] : [];
}

function compareConfigs(before: Config, after: Config): Observation[] {
  const [old, now] = [projectsOf(before), projectsOf(after)];
  const fresh = [...now].filter(([name]) => !old.has(name)).map(([, options]) => options);
  const projects = [...old].flatMap(([name, options]) => {
    const successor = now.get(name);
    if (successor) return compareOptions(options, successor);
    const [closest] = fresh.map((other) => compareOptions(options, other)).sort((a, b) => a.length - b.length);
    const removal = changed('skip', `The project "${name}" was removed, so its tests no longer run there.`);
    return closest ?? [{ ...removal, oldSites: [options.get('name')?.site] }];
  });
  const steps = compareSteps(before.steps.map(plainStep), after.steps.map(plainStep)).map((found) => ({
    ...found,
    ...changed('config', 'Loading the config does something else, so the tests may run under other conditions.'),
  }));
  return [...projects, ...comparePolicies(policyOf([before]), policyOf([after])), ...steps].map((found) => ({
    ...found,
    testSite: startOf(after.file),
  }));
}

/** A project's name and its metadata change nothing by themselves, but a test may skip or expect by them. */
function labelsThatTestsRead({ testCode, project }: Suite, before: Config, after: Config): Observation[] {
  const isRead = (pattern: RegExp): boolean => [...testCode].some((file) => pattern.test(project.read(file) ?? ''));
  const successors = projectsOf(after);
  const isRenamed =
    [...projectsOf(before).keys()].some((name) => !successors.has(name)) && successors.size >= projectsOf(before).size;
  const metadataOf = (options: ReadonlyMap<string, Fact>): string =>
    record([...options].filter(([path]) => path.startsWith('metadata'))).text;
  const hasOtherMetadata = [...projectsOf(before)].some(
    ([name, options]) => metadataOf(options) !== metadataOf(successors.get(name) ?? options),
  );
  return [
    ...(isRenamed && isRead(/\bproject\.name\b/) ? ["A project's name"] : []),
    ...(hasOtherMetadata && isRead(/\b(config|project)\.metadata\b/) ? ['`metadata`'] : []),
  ].map((what) => ({
    ...changed('config', `${what} changed. Tests read it, so they may be skipped or expect another value.`),
    sites: [startOf(after.file)],
    showsLines: true,
  }));
}

/** Playwright empties `outputDir` before it looks for tests. */
function erasedTests(before: Suite, after: Suite, config: Config): Observation[] {
  const erases = (suite: Suite): boolean =>
    suite.configs.some(
      (each) => each.file === config.file && [...before.testCode].some((file) => isOutput(each, file)),
    );
  const message = '`outputDir` now holds tests, which each run deletes.';
  return erases(after) && !erases(before) ? [{ ...changed('skip', message), sites: [startOf(config.file)] }] : [];
}

/** Compares each affected config with its successor. */
export function configChanges(
  before: Suite,
  after: Suite,
  affected: ReadonlySet<string>,
  unreadable: ReadonlySet<string>,
): Observation[] {
  const fresh = after.configs.filter(({ file }) => !before.configs.some((old) => old.file === file));
  const edited = before.configs.flatMap((old) => {
    if (!affected.has(old.file)) return [];
    const now = after.configs.find(({ file }) => file === old.file) ?? fresh.shift();
    if (now)
      return unreadable.has(now.file) ? [] : [...compareConfigs(old, now), ...labelsThatTestsRead(before, old, now)];
    return [
      { ...changed('config', 'A config was removed, so its tests may no longer run.'), oldSites: [startOf(old.file)] },
    ];
  });
  // Playwright takes one config from a folder, so a new one beside another may take its place.
  const stem = (file: string): string => file.replace(/\.\w+$/, '');
  const hadSpecs = before.configs.length === 0 && [...before.testCode].some((file) => before.isSpec(file));
  const first = hadSpecs ? fresh.flatMap((now) => compareConfigs({ ...now, value: record([]), steps: [] }, now)) : [];
  return [
    ...edited,
    ...first,
    ...after.configs.filter(({ file }) => affected.has(file)).flatMap((config) => erasedTests(before, after, config)),
    ...fresh.flatMap((now) =>
      before.configs.filter((old) => stem(old.file) === stem(now.file)).flatMap((old) => compareConfigs(old, now)),
    ),
  ];
}
