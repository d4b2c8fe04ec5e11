import {
  type Argument,
  type Chain,
  isNestedChain,
  isPattern,
  link,
  type Link,
  type LinkOptions,
  optionsOf,
} from '../../model/chain.js';
import { cssBranches } from './css.js';
import { also, type Claim, claimsOf, linksOf, segment, type Segment } from './segment.js';
import { selectorParts } from './split.js';
import { xpathSegments } from './xpath.js';

/** One way in which a locator can match. `or` and selector lists give several. */
export type Branch = readonly Segment[];

const MAX_BRANCHES = 8;

/** Reads a chain that stays within one frame. */
export function branchesOf(chain: Chain): Branch[] {
  return chain.reduce<Branch[]>((branches, next) => follow(branches, next).slice(0, MAX_BRANCHES), [[]]);
}

function follow(branches: Branch[], next: Link): Branch[] {
  const [first] = next.args;
  const nested = isNestedChain(first) ? branchesOf(first.chain) : [];
  const extend = (tails: readonly Branch[]): Branch[] =>
    branches.flatMap((branch) => tails.map((tail) => [...branch, ...tail]));
  switch (next.method) {
    case 'describe':
      return branches;
    case 'or':
      return [...branches, ...nested];
    case 'within':
      return nested.flatMap((outer) => branches.map((branch) => [...outer, ...branch]));
    case 'and':
      return branches.map((branch) => refine(branch, next, conjunctionClaims(branch, nested)));
    case 'first':
    case 'last':
    case 'nth':
      return branches.map((branch) =>
        refine(branch, next, [positionClaim(next.method === 'last' ? -1 : Number(first ?? 0))]),
      );
    case 'visible':
      return branches.map((branch) => refine(branch, next, [{ kind: 'state', link: next }]));
    case 'filter':
      return filter(branches, next);
    case 'locator':
      return filter(typeof first === 'string' ? followSelector(branches, first, next) : extend(nested), next);
    default:
      return extend([[{ ...segment(next, queryClaims(next)), endsLink: true }]]);
  }
}

const positionClaim = (index: number): Claim =>
  index < 0 ? { kind: 'position', from: 'fromEnd', index: -1 - index } : { kind: 'position', from: 'fromStart', index };

/** `page.click(selector)` takes the first of several matches without saying so. */
export const asFirst = (segments: readonly Segment[]): Segment[] =>
  segments.map((each) =>
    each === segments.at(-1) ? { ...each, refinementClaims: [...each.refinementClaims, positionClaim(0)] } : each,
  );

const writtenIn = (argument: Argument | undefined): string =>
  isPattern(argument) ? argument.regex : typeof argument === 'string' ? argument : '';

function refine(branch: Branch, refinement: Link, claims: readonly Claim[]): Branch {
  const last = branch.at(-1);
  if (!last) return branch;
  return [
    ...branch.slice(0, -1),
    {
      ...last,
      refinements: [...last.refinements, refinement],
      refinementClaims: [...last.refinementClaims, ...claims],
    },
  ];
}

function conjunctionClaims(branch: Branch, others: readonly Branch[]): Claim[] {
  const [other] = others;
  const last = other?.at(-1);
  if (!other || !last || others.length > 1) return [{ kind: 'opaque', selector: 'and' }];
  return [...claimsOf(last), { kind: 'conjunct', chain: linksOf(other) }, { kind: 'conjunct', chain: linksOf(branch) }];
}

function filter(branches: Branch[], source: Link): Branch[] {
  const options = optionsOf(source);
  const claims = Object.entries(options).map(([name, value]): Claim => {
    const test = link('filter', { [name]: value });
    return name === 'hasText'
      ? { kind: 'text', link: test, written: writtenIn(value) }
      : { kind: 'state', link: test, negative: name.startsWith('hasNot') };
  });
  return claims.length === 0
    ? branches
    : branches.map((branch) => refine(branch, { ...link('filter', options), at: source.at }, claims));
}

function queryClaims(query: Link): Claim[] {
  const [subject] = query.args;
  if (query.method === 'getByTestId')
    return [{ kind: 'identifier', selector: JSON.stringify(subject), distinctive: true }];
  if (query.method !== 'getByRole') {
    const isKnown = /^getBy(?:Text|Label|Placeholder|AltText|Title)$/.test(query.method);
    return [
      isKnown
        ? { kind: 'text', link: also(query), written: writtenIn(subject) }
        : { kind: 'opaque', selector: query.method },
    ];
  }
  const role = writtenIn(subject);
  const { name, exact = false, includeHidden = false, ...states } = optionsOf(query);
  const claims: Claim[] = [{ kind: 'role', role, selector: `role=${role}` }];
  const visibility: LinkOptions = includeHidden ? { includeHidden } : {};
  if (name !== undefined)
    claims.push({
      kind: 'text',
      link: also(link('getByRole', role, { name, exact, ...visibility })),
      written: writtenIn(name),
    });
  if (Object.keys(states).length > 0)
    claims.push({ kind: 'state', link: also(link('getByRole', role, { ...states, ...visibility })) });
  return claims;
}

function followSelector(branches: Branch[], selector: string, source: Link): Branch[] {
  const followed = selectorParts(selector.trim()).reduce((sofar, { lead, engine, body }) => {
    const asLink = link('locator', lead + body);
    if (engine === 'nth') return sofar.map((branch) => refine(branch, asLink, [positionClaim(Number(body))]));
    if (engine === 'visible') return sofar.map((branch) => refine(branch, asLink, [{ kind: 'state', link: asLink }]));
    const tails = engineBranches(engine, body, asLink);
    return sofar.flatMap((branch) =>
      tails.map((tail) => [...branch, ...tail.map((each) => ({ ...each, base: { ...each.base, at: source.at } }))]),
    );
  }, branches);
  return followed.map((branch) => branch.map((each) => (each === branch.at(-1) ? { ...each, endsLink: true } : each)));
}

function engineBranches(engine: string, body: string, part: Link): Branch[] {
  if (engine === 'css') return cssBranches(body);
  if (engine === 'xpath') return [xpathSegments(body)];
  if (engine === 'text')
    return [[segment(part, [{ kind: 'text', link: also(part), written: body.replace(/^["']|["']$/g, '') }])]];
  if (/^(?:id|data-test(?:-?id)?)$/.test(engine))
    return [[segment(part, [{ kind: 'identifier', selector: `${engine}=${body}`, distinctive: true }])]];
  const [, role, name] = engine === 'role' ? (/^(\w+)(?:\[name\s*=\s*["']([^"']*)["'][is]?\])?$/.exec(body) ?? []) : [];
  if (!role) return [[segment(part, [{ kind: 'opaque', selector: `${engine}=${body}` }])]];
  const naming: Claim[] = name === undefined ? [] : [{ kind: 'text', link: also(part), written: name }];
  return [[segment(part, [{ kind: 'role', role, selector: `role=${role}` }, ...naming])]];
}

/** A collection is known before its filters, which are applied again to the re-found members. */
export function membersOf(local: Chain): Chain {
  const [branch, ...others] = branchesOf(local);
  const last = branch?.at(-1);
  return branch && last && others.length === 0 ? [...linksOf(branch.slice(0, -1)), last.base] : local;
}

/** The links that lead to each frame on the way, and those that run inside the last one. */
export function splitAtFrames(chain: Chain): { readonly owners: readonly Chain[]; readonly local: Chain } {
  const owners: Link[][] = [];
  let local: Link[] = [];
  for (const next of chain) {
    const owner = local.length === 0 ? owners.at(-1) : undefined;
    if (next.method === 'frameLocator' || next.method === 'contentFrame') {
      owners.push(next.method === 'contentFrame' ? local : [...local, { ...next, method: 'locator' }]);
      local = [];
    } else if (owner && next.method === 'owner') local = owners.pop() ?? [];
    else if (owner && ['first', 'last', 'nth'].includes(next.method)) owner.push(next);
    else local.push(next);
  }
  return { owners, local };
}
