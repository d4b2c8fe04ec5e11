import { posix } from 'node:path';
import { parse, type ParseError } from 'jsonc-parser';
import { fact, literal, named, not, regex, startOf, template, UNDEFINED, type Primitive, type Site } from '../fact.js';
import { PROJECT_ROOT } from '../project-view.js';
import { assigned } from './assignments.js';
import { discard } from './awaiting.js';
import { promiseClass, sleep } from './promises.js';
import type { Machine } from './machine.js';
import {
  arrayOf,
  isCallable,
  membersOf,
  native,
  objectOf,
  promiseOf,
  textOf,
  truthOf,
  type Native,
  type Value,
} from './values.js';

type Model = (args: readonly Value[], site: Site) => Value | undefined;

export function jsonValue(text: string, site: Site): Value | undefined {
  const convert = (data: unknown): Value => {
    if (Array.isArray(data)) return arrayOf(data.map(convert));
    if (typeof data !== 'object' || data === null) return literal(data as Primitive, site);
    return objectOf(Object.entries(data).map(([key, field]) => [key, convert(field)]));
  };
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors);
  return errors.length > 0 ? undefined : convert(data);
}

/** A function that we model where we can, and that is an unknown call elsewhere. */
function modelled(machine: Machine, owner: string, name: string, model: Model): Native {
  const unknown = owner ? fact('member', name, [named(owner)]) : named(name);
  return native(unknown.text, (args, site) => model(args, site) ?? machine.call(unknown, args, site));
}

function namespace(machine: Machine, name: string, models: Readonly<Record<string, Model>>): Value {
  const members = objectOf(
    Object.entries(models).map(([key, model]) => [key, modelled(machine, name, key, model)]),
    [],
    named(name),
  );
  return native(
    name,
    (args, site) => machine.call(named(name), args, site),
    (key) => (key === 'default' || key === 'promises' ? members : machine.member(members, key)),
  );
}

const withTexts =
  (compute: (...texts: string[]) => string): Model =>
  (args, site) => {
    const texts = args.map(textOf).filter((text) => text !== undefined);
    return texts.length === args.length && texts.length > 0 ? literal(compute(...texts), site) : undefined;
  };

const withPrimitives =
  (compute: (...values: never[]) => number): Model =>
  (args, site) => {
    const values = args.map((arg) => (arg.type === 'fact' && arg.form === 'literal' ? arg.value : undefined));
    const isKnown = values.every((value) => typeof value === 'number' || typeof value === 'string');
    return isKnown ? literal(compute(...(values as never[])), site) : undefined;
  };

const MATH = ['abs', 'ceil', 'floor', 'max', 'min', 'round', 'trunc'] as const;

/** The modules of Node that tests use to reach their data, or to sleep. */
export function nodeModule(machine: Machine, name: string): Value | undefined {
  const readFile: Model = ([path]) => {
    const file = posix.relative(PROJECT_ROOT, posix.resolve(PROJECT_ROOT, textOf(path) ?? ''));
    const text = file.startsWith('..') ? undefined : machine.project.read(file);
    if (text === undefined) return undefined;
    machine.used.dataFiles.add(file);
    return literal(text.replaceAll('\r\n', '\n'), startOf(file));
  };
  switch (name) {
    case 'path':
      return namespace(machine, name, {
        join: withTexts((...parts) => posix.join(...parts)),
        resolve: withTexts((...parts) => posix.resolve(PROJECT_ROOT, ...parts)),
        dirname: withTexts((path) => posix.dirname(path)),
      });
    case 'url':
      return namespace(machine, name, { fileURLToPath: withTexts((path) => path) });
    case 'fs':
    case 'fs/promises':
      return namespace(machine, 'fs', { readFileSync: readFile, readFile });
    case 'timers/promises':
      return namespace(machine, name, { setTimeout: ([duration], site) => promiseOf(sleep(machine, duration, site)) });
    default:
      return undefined;
  }
}

function objectModels(machine: Machine): Record<string, Model> {
  const listing =
    (item: (key: string, value: Value) => Value): Model =>
    ([object]) =>
      object?.type === 'object' && object.parent?.type !== 'fact'
        ? arrayOf([...object.fields].map(([key, value]) => item(key, value)))
        : undefined;
  return {
    freeze: ([value]) => value,
    keys: listing((key) => literal(key)),
    values: listing((_, value) => value),
    entries: listing((key, value) => arrayOf([literal(key), value])),
    fromEntries: ([list]) => {
      if (list?.type !== 'array') return undefined;
      const fields = list.items.flatMap((entry) => {
        const [key, value] = entry.type === 'array' ? entry.items : [];
        const name = textOf(key);
        return name !== undefined && value ? [[name, value] as const] : [];
      });
      return fields.length === list.items.length ? objectOf(fields, machine.flow.guards) : undefined;
    },
    assign: ([target, ...sources]) => {
      if (target?.type !== 'object' || !sources.every((source) => source.type === 'object')) return undefined;
      for (const [key, value] of sources.flatMap((source) => [...source.fields])) {
        target.fields.set(key, assigned(machine, value, target.fields.get(key) ?? UNDEFINED, target.madeUnder));
      }
      return target;
    },
  };
}

export function globalValue(machine: Machine, name: string, file: string): Value {
  const path = posix.join(PROJECT_ROOT, file);
  const model = (call: Model): Value => modelled(machine, '', name, call);
  switch (name) {
    case 'undefined':
      return UNDEFINED;
    case 'Infinity':
      return literal(Infinity);
    case '__filename':
      return literal(path);
    case '__dirname':
      return literal(posix.dirname(path));
    case 'import.meta':
      return objectOf(
        Object.entries({ url: literal(path), filename: literal(path), dirname: literal(posix.dirname(path)) }),
        [],
        named(name),
      );
    case 'require': {
      const resolve = modelled(
        machine,
        name,
        'resolve',
        withTexts((specifier) => posix.join(PROJECT_ROOT, machine.project.resolve(specifier, file) ?? specifier)),
      );
      const load = ([specifier]: readonly Value[]): Value | undefined =>
        textOf(specifier) ? machine.load(textOf(specifier) ?? '', file) : undefined;
      return { ...modelled(machine, '', name, load), member: (key) => (key === 'resolve' ? resolve : undefined) };
    }
    case 'console':
      return membersOf(name, (key) => native(key, () => UNDEFINED));
    case 'Promise':
      return promiseClass(machine);
    case 'Object':
      return namespace(machine, name, objectModels(machine));
    case 'JSON':
      return namespace(machine, name, {
        parse: ([text], site) =>
          text?.type === 'fact' ? jsonValue(textOf(text) ?? '?', text.site ?? site) : undefined,
      });
    case 'String':
      return model(([value], site) => value && template([machine.factOf(value)], site));
    case 'Boolean':
      return model(([value = UNDEFINED], site) =>
        truthOf(value) === undefined ? not(not(machine.factOf(value))) : literal(truthOf(value), site),
      );
    case 'Number':
    case 'parseInt':
    case 'parseFloat':
      return model(withPrimitives(globalThis[name]));
    case 'Math':
      return namespace(machine, name, Object.fromEntries(MATH.map((key) => [key, withPrimitives(Math[key])])));
    case 'RegExp':
      return model(([source, flags = literal('')], site) => {
        const [pattern, letters] = [textOf(source), textOf(flags)];
        return pattern === undefined || letters === undefined
          ? undefined
          : regex(pattern.replace(/\\?\//g, '\\/'), letters, site);
      });
    case 'URL':
      return model(([relative, base], site) =>
        textOf(base)?.startsWith(PROJECT_ROOT)
          ? withTexts((to, from = '') => posix.join(posix.dirname(from), to))(
              [relative ?? UNDEFINED, base ?? UNDEFINED],
              site,
            )
          : undefined,
      );
    case 'setTimeout':
      return model(([callback, duration], site) => {
        if (isCallable(callback))
          machine.flow.under([named('a timer fires')], () => discard(machine, machine.call(callback, [], site)));
        return sleep(machine, duration, site);
      });
    default:
      return named(name);
  }
}
