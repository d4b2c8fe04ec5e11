import { fact, named, UNDEFINED } from '../fact.js';
import { later } from '../interpreter/awaiting.js';
import { nodeModule } from '../interpreter/globals.js';
import type { Machine } from '../interpreter/machine.js';
import { arrayOf, native, objectOf, textOf, type Value } from '../interpreter/values.js';
import { PLAYWRIGHT_EXPECT } from '../step.js';
import { mergeTests, stepDefiners, testFunction, type Declarations } from './declarations.js';
import { clausesOf, readsAsCheck, sentenceStep } from './sentences.js';
import { expectFunction } from './expect.js';

export const isPlaywright = (specifier: string): boolean =>
  /^(@playwright\/|playwright(-core|\/test)?$)/.test(specifier);

/** Playwright's test runner, or a package whose tests it runs. */
export const isTestRunner = (specifier: string): boolean =>
  /^(@playwright\/(test|experimental-ct-)|playwright\/test$|playwright-bdd(\/|$)|mendwright\/english$)/.test(specifier);

/** The step that stands for all the tests that `englishTests` declares. Its argument is their path. */
export const ENGLISH_TESTS = 'englishTests';

export const isOtherRunner = (specifier: string): boolean =>
  /^(vitest|@jest\/globals|(node|bun):test|mocha|ava|tap|uvu)(\/|$)/.test(specifier);

/** The key under which a config keeps the options that were given to `withMendwright`. */
export const POLICY_KEY = 'mendwright';

/** A module that is not among the project's files. Its `test` and `expect` are taken to be built on Playwright's. */
export function outerModule(
  machine: Machine,
  declarations: Declarations,
  matchers: Map<string, Value>,
  specifier: string,
): Value {
  const name = specifier.replace(/^node:/, '');
  const builtIn = nodeModule(machine, name);
  if (builtIn) return builtIn;
  // A relative path changes when its importer moves.
  const origin = named(name.replace(/^(\.\.?\/)+/, './').replace(/\.[cm]?[jt]s$/, ''));
  const test = testFunction(machine, declarations, []);
  const member = (key: string): Value => {
    if (key === 'default') return isPlaywright(name) ? test : origin;
    if (key === 'expect') return isPlaywright(name) ? declarations.expect : expectFunction(machine, origin, matchers);
    if ((key === 'test' || key === 'it') && !isOtherRunner(specifier)) return test;
    if (key === 'createBdd') return native(key, ([own]) => stepDefiners(machine, declarations, own));
    if (name === 'mendwright/english' && key === 'english') return english(machine, fact('member', key, [origin]));
    if (name === 'mendwright/english' && key === ENGLISH_TESTS) return englishTests(machine, test);
    if (key === 'mergeTests') return mergeTests(machine, declarations);
    if (key === 'mergeExpects') return native(key, () => expectFunction(machine, PLAYWRIGHT_EXPECT, matchers));
    if (key === 'defineConfig' && isPlaywright(name))
      return native(key, (configs) => configs.reduce(mergeConfigs, objectOf()));
    if (key === 'withMendwright')
      return native(key, ([config = UNDEFINED, options = objectOf()]) =>
        mergeConfigs(config, objectOf([[POLICY_KEY, options]])),
      );
    return fact('member', key, [isPlaywright(name) ? named('playwright') : origin]);
  };
  return native(origin.name, (args, site) => machine.call(origin, args, site), member);
}

const english = (machine: Machine, unknown: Value): Value =>
  native('english', (args, site) => {
    const text = textOf(args[1]);
    if (text === undefined) return machine.call(unknown, args, site);
    return later(machine, () => {
      for (const clause of clausesOf(text)) machine.recorder.emit(sentenceStep(clause, readsAsCheck(clause), site));
      return UNDEFINED;
    });
  });

const englishTests = (machine: Machine, usual: Value): Value =>
  native(ENGLISH_TESTS, ([path = UNDEFINED, options], site) => {
    const check = { ...sentenceStep('', true, site), name: ENGLISH_TESTS, args: [machine.factOf(path)] };
    const body = native(ENGLISH_TESTS, () => (machine.recorder.emit(check), UNDEFINED));
    const test = options?.type === 'object' ? options.fields.get('test') : undefined;
    return machine.call(test ?? usual, [path, body], site);
  });

function mergeConfigs(base: Value, added: Value): Value {
  if (base.type !== 'object') return mergeConfigs(objectOf([['...', base]]), added);
  if (added.type !== 'object') return mergeConfigs(base, objectOf([['...', added]]));
  const merged = objectOf(base.fields, [], added.parent ?? base.parent);
  for (const [key, value] of added.fields) {
    const earlier = base.fields.get(key);
    if (earlier?.type === 'array' && value.type === 'array' && key === 'projects')
      merged.fields.set(key, arrayOf([...earlier.items, ...value.items]));
    else
      merged.fields.set(
        key,
        earlier?.type === 'object' && value.type === 'object' ? mergeConfigs(earlier, value) : value,
      );
  }
  return merged;
}
