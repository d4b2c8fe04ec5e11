import type { Node, Pseudo, Selector } from 'postcss-selector-parser';
import { link, type Link } from '../../model/chain.js';
import { parseCss, written } from './parse-css.js';
import { also, attributeClaims, type Claim, segment, type Segment } from './segment.js';

/** The segments of each selector in a list. */
export const cssBranches = (list: string): Segment[][] =>
  parseCss(list)?.map(segmentsOf) ?? [[segment(link('locator', list), [{ kind: 'opaque', selector: list }])]];

/** The parts of a selector that each stand for one element, with the combinator before each. */
export function compoundsOf({ nodes }: Selector): { combinator: string; parts: Node[] }[] {
  const compounds = [{ combinator: '', parts: [] as Node[] }];
  for (const node of nodes)
    if (node.type === 'combinator') compounds.push({ combinator: node.value.trim(), parts: [] });
    else if (node.type !== 'comment') compounds.at(-1)?.parts.push(node);
  return compounds.filter(({ parts }) => parts.length > 0);
}

function segmentsOf(selector: Selector): Segment[] {
  return compoundsOf(selector)
    .map(({ combinator, parts }) => ({
      combinator,
      text: parts.map(written).join(''),
      claims: parts.flatMap(claimsIn),
    }))
    .filter(({ text }) => text !== ':scope')
    .map(({ combinator, text, claims }, index, all) => {
      const isSideways = /[+~]/.test(combinator);
      // `.card + .card` names a place. After a label's text, the label says which element is meant.
      const isLabelled = all[index - 1]?.claims.some(({ kind }) => kind === 'text');
      const place: Claim[] = isSideways && index > 0 && !isLabelled ? [{ kind: 'position', from: 'fromStart' }] : [];
      const base = link('locator', combinator ? `:scope ${combinator} ${text}` : text);
      return segment(base, [...claims, ...place], isSideways);
    });
}

function claimsIn(part: Node): Claim[] {
  const selector = written(part);
  const test = also(link('locator', selector));
  if (part.type === 'class') return [{ kind: 'class', name: part.value, selector }];
  if (part.type === 'attribute') return attributeClaims(part.attribute.toLowerCase(), part.value, selector, test);
  if (part.type === 'pseudo') return pseudoClaims(part, selector, test);
  return [{ kind: 'identifier', selector, distinctive: part.type === 'id' }];
}

function pseudoClaims({ value, nodes }: Pseudo, selector: string, test: Link): Claim[] {
  const name = value.toLowerCase();
  // Of alternatives none is certain, and a selector with a combinator speaks of other elements too.
  const [only, ...others] = nodes.flatMap(compoundsOf);
  if (/^:(?:is|where)$/.test(name) && only && !only.combinator && others.length === 0)
    return only.parts.flatMap(claimsIn);
  if (/^:(?:is|where|nth-match|light)$/.test(name)) return [{ kind: 'opaque', selector }];
  if (/^:(?:nth|first|last|only)-/.test(name)) {
    const position: Claim = { kind: 'position', from: name.includes('last') ? 'fromEnd' : 'fromStart', link: test };
    return name.startsWith(':only') ? [position, { kind: 'position', from: 'fromEnd' }] : [position];
  }
  if (/^:(?:has-text|text)/.test(name))
    return [{ kind: 'text', link: test, written: only?.parts[0]?.value?.replace(/^["']|["']$/g, '') ?? '' }];
  return [{ kind: 'state', link: test, negative: name === ':not' }];
}
