import { selectorParts } from '../match/chain/split.js';
import type { Argument, Chain, LinkOptions } from '../model/chain.js';
import { fact, fieldsOf, literal, record, stringOf, template, UNDEFINED, type Fact, type Site } from './fact.js';

/** One call in a locator as it stands in source, with its arguments resolved. */
export interface SourceLink {
  readonly method: string;
  /** Each literal in them has the site where it was written, which may be a constant in another file. */
  readonly args: readonly Fact[];
  /** From the method's name to its closing bracket. */
  readonly site: Site | undefined;
}

/** A locator's calls, and the page, frame or unknown locator that they start from. */
export function linksOf(locator: Fact): { root: Fact; links: SourceLink[] } {
  const [receiver, ...args] = locator.parts;
  if (locator.form !== 'link' || !receiver) return { root: locator, links: [] };
  const { root, links } = linksOf(receiver);
  return { root, links: [...links, { method: locator.name, args, site: locator.site }] };
}

/** The locator as plain data, or undefined if one of its arguments is only known at run time. */
export function chainOf(locator: Fact): Chain | undefined {
  const chain = linksOf(locator).links.map(({ method, args }) => ({ method, args: args.map(argumentOf) }));
  return chain.length > 0 && chain.every(({ args }) => !args.includes(undefined)) ? (chain as Chain) : undefined;
}

function argumentOf(value: Fact): Argument | undefined {
  if (value.form === 'regex') return { regex: String(value.value), flags: value.name };
  if (value.form === 'link') {
    const chain = chainOf(value);
    return chain && { chain };
  }
  if (value.form === 'object') {
    const fields = [...fieldsOf(value)].map(([name, field]) => [name, argumentOf(field)] as const);
    return fields.every(([, field]) => field !== undefined) ? (Object.fromEntries(fields) as LinkOptions) : undefined;
  }
  return ['string', 'number', 'boolean'].includes(typeof value.value) ? (value.value as Argument) : undefined;
}

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/;
const unquote = (text: string): string =>
  /^(["']).*\1$/s.test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text;

/** The same locator in one spelling: `text=Save` as `getByText`, `nth(0)` as `first`, options as filters. */
export function plainLocator(locator: Fact): Fact {
  const { root, links } = linksOf(locator);
  return links
    .flatMap(plainLinks)
    .reduce((receiver, { method, args, site }) => fact('link', method, [receiver, ...args], site), root);
}

function plainLinks({ method, args, site }: SourceLink): SourceLink[] {
  const [first = UNDEFINED, second] = args;
  const made = (name: string, ...values: Fact[]): SourceLink => ({ method: name, args: values, site });
  const optionsIn = (options: Fact | undefined): [string, Fact][] =>
    [...fieldsOf(options)]
      .filter(([name, value]) => value.text !== UNDEFINED.text && !(name === 'exact' && value.value === false))
      .map(([name, value]) => [name, plainLocator(value)]);
  const filters = (options: Fact | undefined): SourceLink[] =>
    options && options.form !== 'object'
      ? [made('filter', options)]
      : optionsIn(options).map((option) => made('filter', record([option])));
  if (method === 'filter') return filters(first);
  if (method === 'nth' && (first.value === 0 || first.value === -1))
    return [made(first.value === 0 ? 'first' : 'last')];
  if (method === 'frameLocator') return [...plainLinks(made('locator', first)), made('contentFrame')];
  const selector = stringOf(first);
  if (method === 'locator') {
    const byAttribute = attributeLink(first, made);
    if (byAttribute) return [byAttribute, ...filters(second)];
    const own =
      selector === undefined ? undefined : selectorParts(selector).map(({ lead, body }) => (lead + body).trim());
    return [
      ...(own?.map((part) => selectorLink(part, first.site, made)) ?? [made(method, plainLocator(first))]),
      ...filters(second),
    ];
  }
  if (second?.form !== 'object') return [made(method, ...args.map(plainLocator))];
  return [optionsIn(second).length > 0 ? made(method, first, record(optionsIn(second))) : made(method, first)];
}

const BY_ATTRIBUTE: Readonly<Record<string, string>> = {
  'aria-label': 'getByLabel',
  placeholder: 'getByPlaceholder',
  alt: 'getByAltText',
  title: 'getByTitle',
};

/** `[aria-label="Save"]` as `getByLabel('Save', { exact: true })`. The value may be computed. */
function attributeLink(selector: Fact, made: (name: string, ...args: Fact[]) => SourceLink): SourceLink | undefined {
  const pieces = selector.form === 'template' ? selector.parts : [selector];
  const outline = pieces.map((piece) => stringOf(piece) ?? '\0').join('');
  const [, attribute = '', quoted] = /^\s*\[([\w-]+)=("[^"\\]+"|'[^'\\]+'|[\w-]+)\]\s*$/.exec(outline) ?? [];
  if (!quoted || !Object.hasOwn(BY_ATTRIBUTE, attribute)) return undefined;
  const computed = pieces.filter((piece) => stringOf(piece) === undefined);
  const parts = unquote(quoted)
    .split('\0')
    .flatMap((text, index) => [literal(text, selector.site), ...computed.slice(index, index + 1)]);
  const joined = template(parts, selector.site);
  const value = joined.parts.length === 1 ? (joined.parts[0] ?? joined) : joined;
  return made(BY_ATTRIBUTE[attribute] ?? '', { ...value, isAttribute: true }, record([['exact', literal(true)]]));
}

function selectorLink(
  selector: string,
  site: Site | undefined,
  made: (name: string, ...args: Fact[]) => SourceLink,
): SourceLink {
  const text = (value: string): Fact => literal(unquote(value), site);
  const exact = ['exact', literal(true)] as const;
  const [, words] = /^text\s*=\s*([^/].*)$/s.exec(selector) ?? /^(["'].*["'])$/s.exec(selector) ?? [];
  if (words)
    return unquote(words) === words ? made('getByText', text(words)) : made('getByText', text(words), record([exact]));
  const [, bracketed, bare] = /^\[data-testid=("[^"]*"|'[^']*'|[\w-]+)\]$|^data-testid=(.+)$/.exec(selector) ?? [];
  if (bracketed ?? bare) return made('getByTestId', text(bracketed ?? bare ?? ''));
  const [, role, name, loose] =
    new RegExp(`^role=(\\w+)(?:\\[name=(${QUOTED.source}) ?(i?)\\])?$`).exec(selector) ?? [];
  // Unlike getByRole, this engine matches the whole name, even when it ignores case.
  if (role)
    return name
      ? made('getByRole', text(role), record([['name', text(name)], loose ? ['whole', literal(true)] : exact]))
      : made('getByRole', text(role));
  if (/^nth=(0|-1)$/.test(selector)) return made(selector === 'nth=0' ? 'first' : 'last');
  const byAttribute = attributeLink(literal(selector, site), made);
  if (byAttribute) return byAttribute;
  const tidy = selector
    .replace(/^css=/, '')
    .replace(/\[([\w-]+[~|^$*]?=)([\w-]+)\]/g, '[$1"$2"]')
    .replace(
      new RegExp(`(${QUOTED.source})|\\s*([>+~,])(?!=)\\s*|(\\\\.)|\\s+`, 'g'),
      (_, quoted?: string, sign?: string, escape?: string) =>
        quoted ? JSON.stringify(unquote(quoted)) : sign ? ` ${sign} ` : (escape ?? ' '),
    );
  return made('locator', literal(tidy, site));
}
