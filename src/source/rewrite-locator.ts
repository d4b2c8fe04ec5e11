import { type Argument, type Chain, isOptions, link, type Link, printString, sameLink } from '../model/chain.js';
import { commonEnds } from '../model/common-ends.js';
import type { Edit } from '../model/patch.js';
import { callAt, type CallSite, isFunction, nodesAround, pageInScope, textOf } from './call-sites.js';
import type { Site } from './fact.js';
import type { Project } from './project.js';
import { hasVariables, isSpeltOut, LocatorPrinter, printValue, valuesOf, type WrittenValue } from './written-values.js';

export interface RewriteScope {
  readonly project: Project;
  /** Where the text that a call was given is spelt out: in a constant, a selector map, or a caller. */
  definitionsOf(site: CallSite, text: string): readonly Site[];
}

export interface Rewrite {
  readonly edits: readonly Edit[];
  /** It goes around a broken locator that is made elsewhere, and leaves that one as it is. */
  readonly bypasses: boolean;
}

/** Links that stand in one expression. */
type Run = readonly { readonly link: Link; readonly site: CallSite }[];

export const samePlace = ({ at: a }: Link, { at: b }: Link): boolean => !!a && JSON.stringify(a) === JSON.stringify(b);

export const isQuery = ({ method }: Link): boolean =>
  method === 'locator' || method === 'frameLocator' || method.startsWith('getBy');

/** The links of each chain that the other does not share at its start or end. `from` is where they begin. */
export function difference(
  old: Chain,
  next: Chain,
): { readonly from: number; readonly old: Chain; readonly next: Chain } {
  let [from, kept] = commonEnds(old, next, sameLink);
  // A link that is only added needs a neighbour to be written beside.
  if (from + kept === old.length && old.length !== next.length)
    [from, kept] = from > 0 ? [from - 1, kept] : [0, kept - 1];
  return { from, old: old.slice(from, old.length - kept), next: next.slice(from, next.length - kept) };
}

/** The edits that turn the source of one locator into another, each made where its link was made. */
export function rewriteLocator(scope: RewriteScope, written: Chain, better: Chain): Rewrite | undefined {
  const whole = written.filter(({ method }) => method !== 'describe');
  const { old, next } = difference(whole, foldFilters(whole, better));
  const runs = runsOf(scope.project, old);
  if (!runs || runs.length === 0) return runs && { edits: [], bypasses: false };
  for (const shares of sharesOf(next, runs)) {
    const edits = runs.map((run, index) => rewriteRun(scope, run, shares[index] ?? []));
    if (edits.every((each) => each !== undefined)) return { edits: edits.flat(), bypasses: false };
  }
  const edit = runs.length > 1 && bypass(scope.project, whole, better);
  return edit ? { edits: [edit], bypasses: true } : undefined;
}

/** `locator(selector, { hasText })` is read as two links, and should stay one call. */
export function foldFilters(old: Chain, next: Chain): Chain {
  return next.reduce<Link[]>((folded, each) => {
    const last = folded.at(-1);
    const call = old.find(
      (other) => other.method === 'locator' && sameLink(link('filter', ...other.args.slice(1)), each),
    );
    return each.method === 'filter' && call && last?.method === 'locator' && last.args.length === 1
      ? [...folded.slice(0, -1), { ...last, args: [...last.args, ...each.args], at: call.at }]
      : [...folded, each];
  }, []);
}

function runsOf(project: Project, chain: Chain): Run[] | undefined {
  const runs: Run[number][][] = [];
  for (const made of chain) {
    const site = made.at && callAt(project.parsed(made.at.file), made.at);
    if (!site || (site.method !== made.method && chain.length > 1)) return undefined;
    const run = runs.at(-1);
    if (run && run.at(-1)?.site.call === site.receiver) run.push({ link: made, site });
    else runs.push([{ link: made, site }]);
  }
  return runs;
}

/** Every way to deal the new links out to the runs, such that each run still does its part. */
function sharesOf(links: Chain, [run, ...later]: readonly Run[]): Chain[][] {
  if (!run) return links.length === 0 ? [[]] : [];
  const belongsTo = (other: Run, each: Link): boolean => other.some(({ link: old }) => samePlace(old, each));
  const queries = run.some(({ link: old }) => isQuery(old));
  return Array.from({ length: links.length + 1 }, (_, size) => size).flatMap((size) => {
    const [own, rest] = [links.slice(0, size), links.slice(size)];
    const fits =
      own.some(isQuery) === queries &&
      !rest.some((each) => belongsTo(run, each)) &&
      !own.some((each) => later.some((other) => belongsTo(other, each)));
    return fits ? sharesOf(rest, later).map((shares) => [own, ...shares]) : [];
  });
}

function rewriteRun(scope: RewriteScope, run: Run, links: Chain): Edit[] | undefined {
  const old = run.map((each) => each.link);
  const [first, last] = [run[0]?.site, run.at(-1)?.site];
  const values = valuesIn(run);
  if (!first || !last || !values) return undefined;
  const next = links.length > old.length ? joinSelectors(links, false) : links;
  const inPlace = (): Edit[] | undefined => {
    // `page.click(selector)` takes no locator.
    if (first.method !== old[0]?.method) return undefined;
    const gap = first.source.text.slice(first.receiver.end, first.start);
    const printer = new LocatorPrinter(first, values, pageFor(first));
    const text = printer.chain(next, /^\s+\.$/.test(gap) ? gap : '.');
    const start = next.length > 0 ? first.start : first.receiver.end;
    return printer.isFaithful ? [{ file: first.source.file, start, end: last.call.end, text }] : undefined;
  };
  const loosely = (chain: Chain): Chain => chain.map((each, index) => withOptionsOf(old[index], each));
  return (
    swapTexts(scope, old, next, values) ??
    inPlace() ??
    swapTexts(scope, old, loosely(next), values) ??
    swapTexts(scope, old, joinSelectors(links, true), values)
  );
}

function valuesIn(run: Run): WrittenValue[] | undefined {
  const values = run.map(({ site, link: old }) => valuesOf(site, old));
  return values.every((each) => each !== undefined) ? values.flat() : undefined;
}

/** A name that comes from elsewhere can be changed there, but the call's options cannot. */
function withOptionsOf(old: Link | undefined, next: Link): Link {
  const strip = (argument: Argument): Argument[] => {
    if (!isOptions(argument) || old?.args.some((other) => isOptions(other) && 'exact' in other)) return [argument];
    const { exact: _, ...rest } = argument;
    return Object.keys(rest).length > 0 ? [rest] : [];
  };
  return { ...next, args: next.args.flatMap(strip) };
}

const leavesOf = (chain: Chain): Argument[] =>
  chain.flatMap(({ args }) => args.flatMap((each) => (isOptions(each) ? Object.values(each) : [each])));

const shapeOf = (chain: Chain): string =>
  JSON.stringify(
    chain.map(({ method, args }) => [method, args.map((each) => (isOptions(each) ? Object.keys(each) : 0))]),
  );

export const sameShape = (a: Chain, b: Chain): boolean => shapeOf(a) === shapeOf(b);

/** Where only texts differ, only they are replaced: in the call, or where they are defined. */
function swapTexts(scope: RewriteScope, old: Chain, next: Chain, values: readonly WrittenValue[]): Edit[] | undefined {
  if (!sameShape(old, next) || leavesOf(old).length !== values.length) return undefined;
  const edits = values.map((written, index): Edit[] | undefined => {
    const { value, node, site } = written;
    const wanted = leavesOf(next)[index];
    if (wanted === undefined || printValue(wanted) === printValue(value)) return [];
    if (typeof wanted !== 'string') return undefined;
    const printer = new LocatorPrinter(site, [written], undefined);
    const text = printer.value(wanted);
    if (printer.isFaithful) return [{ file: site.source.file, start: node.start, end: node.end, text }];
    if (isSpeltOut(node) || typeof value !== 'string' || wanted.includes('{{')) return undefined;
    const definitions = scope.definitionsOf(site, value).map((place) => {
      const usual = scope.project.read(place.file)?.[place.start] === '"' ? '"' : "'";
      const other = usual === '"' && wanted.includes('"') && !wanted.includes("'") && !place.file.endsWith('.json');
      return { ...place, text: printString(wanted, other ? "'" : usual) };
    });
    return definitions.length > 0 ? definitions : undefined;
  });
  return edits.every((each) => each !== undefined) ? edits.flat() : undefined;
}

/** Neighbouring selectors as one. Unless `always`, only where both are plain CSS. */
function joinSelectors(chain: Chain, always: boolean): Chain {
  const isCss = (selector: string): boolean => !/^(?:[\w:-]+=|\.?\.?\/|\(|["'])|,/.test(selector);
  return chain.reduce<Link[]>((joined, each) => {
    const last = joined.at(-1);
    const [before, after] = [last?.args[0], each.args[0]];
    const areSelectors = last?.method === 'locator' && each.method === 'locator' && last.args.length === 1;
    if (!areSelectors || typeof before !== 'string' || typeof after !== 'string') return [...joined, each];
    const selector =
      isCss(before) && isCss(after) ? `${before} ${after.replace(/^:scope /, '')}` : always && `${before} >> ${after}`;
    return selector ? [...joined.slice(0, -1), link('locator', selector, ...each.args.slice(1))] : [...joined, each];
  }, []);
}

/** The page or frame that the expression starts from. */
function pageFor({ source, receiver, start }: CallSite): string | undefined {
  const [, root] =
    /^((?:this\.)?#?\w*(?:page|frame|popup)\w*)(?:\s*\.\s*(?:getBy|locator)|$)/i.exec(textOf(source, receiver)) ?? [];
  return root ?? pageInScope(source, start);
}

/** Writes the whole locator at its last place, starting from the page. */
function bypass(project: Project, old: Chain, better: Chain): Edit | undefined {
  const runs = runsOf(project, old) ?? [];
  const [origin, run = []] = [runs[0]?.[0]?.site, runs.at(-1)];
  const [first, last, values] = [run[0]?.site, run.at(-1)?.site, valuesIn(run)];
  const earlier = valuesIn(runs.slice(0, -1).flat());
  if (!origin || !first || !last || !values || !earlier || hasVariables(earlier)) return undefined;
  const page = pageOf(origin, first);
  const printer = new LocatorPrinter(first, values, page);
  const text = `${page}.${printer.chain(joinSelectors(better, false))}`;
  return page && printer.isFaithful
    ? { file: first.source.file, start: first.receiver.start, end: last.call.end, text }
    : undefined;
}

/** What names, at `use`, the page that a locator was started from at `origin`. */
export function pageOf(origin: CallSite | undefined, use: CallSite): string | undefined {
  const home = origin && nodesAround(origin.source, origin.start).find(isFunction);
  const isVisible = home && origin.source === use.source && home.start <= use.start && use.start < home.end;
  return isVisible ? textOf(origin.source, origin.receiver) : pageInScope(use.source, use.start);
}
