import type { Node } from 'oxc-parser';
import {
  type Argument,
  type Chain,
  isNestedChain,
  isOptions,
  isPattern,
  type Link,
  printChain,
} from '../model/chain.js';
import { escapePattern } from '../model/escape-pattern.js';
import { type CallSite, quoterFor, textOf } from './call-sites.js';

/** One value of a locator: what it was when the test ran, and the expression that gave it. */
export interface WrittenValue {
  readonly value: Argument;
  readonly node: Node;
  readonly site: CallSite;
}

/** A part of a locator that the source does not spell out. */
interface Variable {
  readonly value: string;
  readonly code: string;
  /** It is a piece of a template, not a whole argument. */
  readonly isPiece: boolean;
}

export const printValue = (value: Argument): string => printChain([{ method: '', args: [value] }]);

export const isSpeltOut = (node: Node): boolean =>
  node.type === 'Literal' ||
  node.type === 'UnaryExpression' ||
  (node.type === 'TemplateLiteral' && node.expressions.length === 0);

export function valuesOf(site: CallSite, { args }: Link): WrittenValue[] | undefined {
  const pair = (value: Argument, node: Node | undefined): (WrittenValue | undefined)[] => {
    if (!node || node.type === 'SpreadElement') return [undefined];
    if (!isOptions(value) || node.type !== 'ObjectExpression') return [{ value, node, site }];
    const nodeOf = (name: string): Node | undefined =>
      node.properties.flatMap((property) =>
        property.type === 'Property' && textOf(site.source, property.key).replace(/['"]/g, '') === name
          ? property.value
          : [],
      )[0];
    return Object.entries(value).flatMap(([name, option]) => pair(option, nodeOf(name)));
  };
  const values = args.flatMap((value, index) => pair(value, site.call.arguments[index]));
  return values.every((value) => value !== undefined) ? values : undefined;
}

function variablesIn({ value, node, site }: WrittenValue): Variable[] {
  if (isSpeltOut(node)) return [];
  const whole = [{ value: printValue(value), code: textOf(site.source, node), isPiece: false }];
  if (isNestedChain(value))
    return /\$\{|[(,:]\s*[a-z_$][\w$.]*\s*[,)}]|\{\s*\w+\s*\}/i.test(whole[0]?.code ?? '') ? whole : [];
  const parts = partsOf(node);
  if (typeof value !== 'string' || parts.length < 2) return whole;
  const pattern = parts.map((part) => (typeof part === 'string' ? escapePattern(part) : '(.*?)')).join('');
  const pieces = new RegExp(`^${pattern}$`, 's').exec(value)?.slice(1);
  const codes = parts.flatMap((part) => (typeof part === 'string' ? [] : textOf(site.source, part)));
  return pieces?.every(Boolean)
    ? pieces.map((piece, index) => ({ value: piece, code: codes[index] ?? '', isPiece: true }))
    : whole;
}

/** A template, or texts joined by `+`, as its fixed texts and its expressions. */
function partsOf(node: Node): (string | Node)[] {
  if (node.type === 'Literal' && typeof node.value === 'string') return [node.value];
  if (node.type === 'BinaryExpression' && node.operator === '+') {
    const parts = [...partsOf(node.left), ...partsOf(node.right)];
    if (parts.some((part) => typeof part === 'string')) return parts;
  }
  if (node.type !== 'TemplateLiteral') return [node];
  return node.quasis.flatMap((quasi, index) => [quasi.value.cooked ?? '', ...node.expressions.slice(index, index + 1)]);
}

export const hasVariables = (values: readonly WrittenValue[]): boolean => values.flatMap(variablesIn).length > 0;

/** Prints locators as source, with the variables of the ones that they replace. */
export class LocatorPrinter {
  readonly #values: readonly WrittenValue[];
  readonly #variables: readonly Variable[];
  readonly #used = new Set<Variable>();
  readonly #quote: (text: string) => string;
  readonly #page: string | undefined;
  #isComplete = true;

  /** `page` starts a locator that is the argument of another. */
  constructor(site: Pick<CallSite, 'source'>, values: readonly WrittenValue[], page: string | undefined) {
    this.#values = values;
    this.#variables = values.flatMap(variablesIn);
    this.#quote = quoterFor(site.source);
    this.#page = page;
  }

  /** False if what was printed lost a variable, or holds something that only one run knows. */
  get isFaithful(): boolean {
    const kept = new Set([...this.#used].map(({ code }) => code));
    return this.#isComplete && this.#variables.every(({ code }) => kept.has(code));
  }

  chain(chain: Chain, separator = '.'): string {
    const print = ({ method, args }: Link): string => {
      const isRole = (each: Argument, index: number): each is string =>
        method === 'getByRole' && index === 0 && typeof each === 'string' && !this.#isVariable(each);
      return `${method}(${args.map((each, at) => (isRole(each, at) ? this.#quote(each) : this.value(each))).join(', ')})`;
    };
    return chain.map(print).join(separator);
  }

  value(value: Argument): string {
    const same = this.#values.filter((written) => printValue(written.value) === printValue(value));
    const written = same.find(({ node }) => !isSpeltOut(node)) ?? same[0];
    if (written) {
      const codes = variablesIn(written).map(({ code }) => code);
      for (const variable of this.#variables) if (codes.includes(variable.code)) this.#used.add(variable);
      return textOf(written.site.source, written.node);
    }
    if (typeof value === 'string') return this.#text(value);
    if (isNestedChain(value)) {
      this.#isComplete &&= this.#page !== undefined;
      return `${this.#page}.${this.chain(value.chain)}`;
    }
    if (isPattern(value) || !isOptions(value)) return printValue(value).slice(1, -1);
    const fields = Object.entries(value).map(([name, option]) => [name, this.value(option)]);
    return `{ ${fields.map(([name, code]) => (name === code ? name : `${name}: ${code}`)).join(', ')} }`;
  }

  #isVariable(value: Argument): boolean {
    return this.#variables.some((variable) => variable.value === printValue(value));
  }

  #text(text: string): string {
    const pieces = this.#variables.filter(({ isPiece }) => isPiece).sort((a, b) => b.value.length - a.value.length);
    const pattern = pieces.map(({ value }) => escapePattern(value)).join('|');
    const parts = pattern ? text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${pattern})(?![\\p{L}\\p{N}])`, 'u')) : [text];
    const codes = parts.map((part, index) => {
      const variable = index % 2 === 1 ? pieces.find(({ value }) => value === part) : undefined;
      if (variable) this.#used.add(variable);
      else this.#isComplete &&= !part.includes('{{');
      return variable?.code;
    });
    if (parts.length === 1) return this.#quote(text);
    if (parts.length === 3 && parts[1] === text && !/^\d+$/.test(text)) return codes[1] ?? '';
    return `\`${parts.map((part, index) => (codes[index] ? `\${${codes[index]}}` : part.replace(/[\\`]|\$\{/g, '\\$&'))).join('')}\``;
  }
}
