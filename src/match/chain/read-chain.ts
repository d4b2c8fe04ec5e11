import type { Argument, Chain, Link, Value } from '../../model/chain.js';

const METHOD =
  /^\.?(getBy(?:Role|Text|Label|Placeholder|AltText|Title|TestId)|locator|frameLocator|contentFrame|filter|first|last|nth)\(/;
const LITERAL = /^(?:'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)"|\/((?:\\.|[^/\\])+)\/([a-z]*)|(-?\d+)|(true|false))/;

export const startsWithLocatorCall = (source: string): boolean => METHOD.test(source);

/** Reads locator calls with literal arguments. Nothing is run. What cannot be read is thrown as a `Problem`. */
export function readChain(source: string, Problem: new (message: string) => Error): Chain {
  let rest = source;
  const take = (pattern: RegExp): RegExpExecArray | undefined => {
    const match = pattern.exec(rest) ?? undefined;
    if (match) rest = rest.slice(match[0].length).replace(/^\s*,?\s*/, '');
    return match;
  };
  const need = (pattern: RegExp): RegExpExecArray => {
    const match = take(pattern);
    if (match) return match;
    throw new Problem(
      `the locator cannot be read from "${rest}". It can hold locator calls with literal arguments, or a selector.`,
    );
  };
  const value = (): Value => {
    const [, single, double, regex, flags = '', number, truth] = need(LITERAL);
    if (regex) return { regex, flags };
    return number ? Number(number) : truth ? truth === 'true' : (single ?? double ?? '').replace(/\\(.)/g, '$1');
  };
  const argument = (): Argument => {
    if (!take(/^\{/)) return value();
    const options: [string, Value][] = [];
    while (!take(/^\}/)) options.push([need(/^(\w+)\s*:/)[1] ?? '', value()]);
    return Object.fromEntries(options);
  };
  const chain: Link[] = [];
  while (rest) {
    const [, method = ''] = need(METHOD);
    const args: Argument[] = [];
    while (!take(/^\)/)) args.push(argument());
    chain.push({ method, args });
  }
  return chain;
}
