import { literal, not, operator, template, type Fact, type Site } from '../fact.js';
import type { Machine } from './machine.js';
import { truthOf, type Value } from './values.js';

// Operands are primitives of any type, and JavaScript's own coercions are the ones wanted.
const FOLDS: Readonly<Record<string, (a: number, b: number) => number | boolean>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
};

const isText = (value: Fact): boolean =>
  value.form === 'template' || (value.form === 'literal' && typeof value.value === 'string');

const isFoldable = (value: Fact): boolean => value.form === 'literal' && typeof value.value !== 'bigint';

export function binary(machine: Machine, name: string, left: Value, right: Value, site: Site): Fact {
  const isNothing = (value: Value): boolean =>
    value.type === 'fact' && value.form === 'literal' && (value.value ?? null) === null;
  if (/^[=!]==?$/.test(name) && [left, right].some(isNothing)) {
    const equal = name.startsWith('=');
    if ([left, right].some(truthOf)) return literal(!equal);
    if (name.length === 2 && [left, right].every(isNothing)) return literal(equal);
  }
  const [a, b] = [machine.factOf(left), machine.factOf(right)];
  if (/^[=!]==?$/.test(name) && a.form === 'literal' && b.form !== 'literal') return binary(machine, name, b, a, site);
  // No number or boolean is loosely equal to a word.
  if (/^[=!]=$/.test(name) && isText(b) && Number.isNaN(Number(b.value ?? 0)))
    return binary(machine, `${name}=`, a, b, site);
  if (name === '+' && (isText(a) || isText(b))) return template([a, b], site);
  const fold = FOLDS[name];
  return fold && isFoldable(a) && isFoldable(b)
    ? literal(fold(a.value as number, b.value as number), site)
    : operator(name, a, b);
}

export function unary(machine: Machine, name: string, value: Value, site: Site): Fact {
  if (name === 'void') return literal(undefined);
  if (name === '!' && truthOf(value) !== undefined) return literal(!truthOf(value), site);
  if (name === 'typeof' && ['closure', 'native', 'class'].includes(value.type)) return literal('function');
  const operand = machine.factOf(value);
  if (name === '!') return not(operand);
  if (name === 'typeof' && operand.form === 'literal') return literal(typeof operand.value);
  if (name === 'typeof' && truthOf(value)) return literal('object');
  if (name === '-' && isFoldable(operand)) return literal(-Number(operand.value), site);
  return operator(name, operand);
}
