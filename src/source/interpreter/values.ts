import type { ArrowFunctionExpression, Class, Function as FunctionNode, Node } from 'oxc-parser';
import { fact, UNDEFINED, type Fact, type Site } from '../fact.js';
import type { Step } from '../step.js';

/** What an expression evaluates to. Facts never change; the others are the things that code can enter or alter. */
export type Value = Fact | ObjectValue | ArrayValue | Closure | ClassValue | Native | PromiseValue | Either;

export interface ObjectValue {
  readonly type: 'object';
  readonly fields: Map<string, Value>;
  /** Where to look for a missing field: a prototype, or something unknown that was spread. */
  parent?: Value | undefined;
  readonly madeUnder: readonly Fact[];
}

export interface ArrayValue {
  readonly type: 'array';
  items: Value[];
  readonly madeUnder: readonly Fact[];
}

export interface Closure {
  readonly type: 'closure';
  readonly node: FunctionNode | ArrowFunctionExpression;
  readonly scope: Scope;
  readonly isGetter?: boolean;
}

export interface ClassValue {
  readonly type: 'class';
  readonly node: Class;
  readonly scope: Scope;
  readonly base: Value | undefined;
  readonly prototype: ObjectValue;
  readonly statics: ObjectValue;
}

/** A function whose behaviour we model, such as `test` or `Promise.all`. */
export interface Native {
  readonly type: 'native';
  readonly name: string;
  call(args: readonly Value[], site: Site): Value;
  member?(name: string): Value | undefined;
}

export interface PromiseValue {
  readonly type: 'promise';
  readonly value: Value;
  /** The steps that only count if this is awaited. */
  readonly steps: readonly Step[];
  awaited?: boolean;
}

interface Either {
  readonly type: 'either';
  readonly condition: Fact;
  readonly yes: Value;
  readonly no: Value;
}

export interface Binding {
  value: Value;
  readonly madeUnder: readonly Fact[];
  /** Looks an import up again, since a circular one is empty at first. */
  readonly imported?: () => Value;
}

export interface Scope {
  readonly file: string;
  readonly bindings: Map<string, Binding>;
  readonly parent?: Scope;
}

export const siteOf = ({ start, end }: Node, { file }: Scope): Site => ({ file, start, end });

export const childScope = (parent: Scope): Scope => ({ file: parent.file, bindings: new Map(), parent });

export function lookUp(scope: Scope | undefined, name: string): Binding | undefined {
  const binding = scope?.bindings.get(name);
  if (binding?.imported && isUndefined(binding.value)) binding.value = binding.imported();
  return binding ?? (scope && lookUp(scope.parent, name));
}

export const native = (name: string, call: Native['call'], member?: Native['member']): Native => ({
  type: 'native',
  name,
  call,
  ...(member && { member }),
});

export const objectOf = (
  fields: Iterable<readonly [string, Value]> = [],
  madeUnder: readonly Fact[] = [],
  parent?: Value,
): ObjectValue => ({
  type: 'object',
  fields: new Map(fields),
  madeUnder,
  parent,
});

export const arrayOf = (items: Value[], madeUnder: readonly Fact[] = []): ArrayValue => ({
  type: 'array',
  items,
  madeUnder,
});

export const promiseOf = (value: Value, steps: readonly Step[] = []): PromiseValue => ({
  type: 'promise',
  value,
  steps,
});

export const isUndefined = (value: Value): boolean => value.type === 'fact' && value.text === UNDEFINED.text;

export const isCallable = (value: Value | undefined): value is Closure | Native =>
  value?.type === 'closure' || value?.type === 'native';

export const textOf = (value: Value | undefined): string | undefined =>
  value?.type === 'fact' && value.form === 'literal' && typeof value.value === 'string' ? value.value : undefined;

/** Undefined where it depends on the run. */
export function truthOf(value: Value): boolean | undefined {
  if (value.type === 'either') return undefined;
  if (value.type !== 'fact' || value.form === 'link' || value.form === 'regex') return true;
  return value.form === 'literal' ? Boolean(value.value) : undefined;
}

export function either(condition: Fact, yes: Value, no: Value): Value {
  if (yes === no) return yes;
  if (yes.type !== 'fact' || no.type !== 'fact') return { type: 'either', condition, yes, no };
  if (yes.text === no.text) return yes;
  const [positive] = condition.form === 'operator' && condition.name === '!' ? condition.parts : [];
  return fact('choice', '', positive ? [positive, no, yes] : [condition, yes, no]);
}

/** Something that has only members, and does nothing if it is called. */
export const membersOf = (name: string, member: Native['member']): Native => native(name, () => UNDEFINED, member);
