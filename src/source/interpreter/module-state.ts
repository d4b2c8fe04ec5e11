// A worker loads each module once, so what a spec leaves in a module's variables and objects is there for the next spec.
import { named, type Site } from '../fact.js';
import { exportsOf, type Module } from './modules.js';
import type { Value } from './values.js';

/** A variable, field or item that no longer holds what it held when its module had loaded. */
export interface StateChange {
  readonly file: string;
  /** The file, then the names that lead to it. */
  readonly place: string;
  /** Where the new value was written, if that is known. */
  readonly site: Site | undefined;
}

/** A module's variables, or an object or a list that they lead to. */
interface Holder {
  readonly path: string;
  entries(): Map<string, Value>;
  set(key: string, value: Value): void;
}

const OVERWRITTEN = named('a value from another spec');

function variablesOf(module: Module): Holder {
  const { file, bindings } = module.scope;
  return {
    path: file,
    entries: () => new Map([...bindings].flatMap(([name, { value, imported }]) => (imported ? [] : [[name, value]]))),
    set(name, value) {
      const [binding, exports] = [bindings.get(name), exportsOf(module)];
      if (binding) binding.value = value;
      if (exports.type === 'object' && exports.fields.has(name)) exports.fields.set(name, value);
    },
  };
}

function holderOf(value: Value, path: string): Holder | undefined {
  if (value.type === 'class') return holderOf(value.statics, path);
  if (value.type === 'object')
    return { path, entries: () => new Map(value.fields), set: (key, field) => value.fields.set(key, field) };
  if (value.type !== 'array') return undefined;
  return {
    path,
    entries: () => new Map(value.items.map((item, index) => [String(index), item])),
    set: (key, item) => (value.items[Math.min(Number(key), value.items.length)] = item),
  };
}

const isSame = (one: Value | undefined, other: Value | undefined): boolean =>
  one === other || (one?.type === 'fact' && other?.type === 'fact' && one.text === other.text);

/** What the modules that one spec imports held when they had loaded. */
export class ModuleState {
  readonly #loaded: { file: string; holder: Holder; entries: Map<string, Value> }[] = [];
  readonly #seen = new Set<Value>();

  /** `overwritten` are changes to act out, as if another spec had run first. */
  constructor(private readonly overwritten: readonly StateChange[] = []) {}

  noteLoaded(module: Module): void {
    const { file } = module.scope;
    const places = this.overwritten.filter((change) => change.file === file).map(({ place }) => place);
    const visit = (holder: Holder | undefined): void => {
      if (!holder) return;
      const entries = holder.entries();
      this.#loaded.push({ file, holder, entries });
      for (const [key, value] of entries) {
        if (value.type === 'fact' || this.#seen.has(value)) continue;
        this.#seen.add(value);
        visit(holderOf(value, `${holder.path}\n${key}`));
      }
      for (const place of places) {
        const end = place.lastIndexOf('\n');
        if (place.slice(0, end) === holder.path) holder.set(place.slice(end + 1), OVERWRITTEN);
      }
    };
    // A data file has no variables.
    visit(module.scope.bindings.size > 0 ? variablesOf(module) : holderOf(module.handle, file));
  }

  changes(): StateChange[] {
    return this.#loaded.flatMap(({ file, holder, entries }) => {
      const now = holder.entries();
      return [...new Set([...entries.keys(), ...now.keys()])].flatMap((key) => {
        const value = now.get(key);
        const site = value?.type === 'fact' ? value.site : undefined;
        return isSame(entries.get(key), value) ? [] : { file, place: `${holder.path}\n${key}`, site };
      });
    });
  }
}
