import { link } from '../../model/chain.js';
import { also, attributeClaims, type Claim, segment, type Segment } from './segment.js';
import { splitTopLevel } from './split.js';

export function xpathSegments(path: string): Segment[] {
  const whole = link('locator', `xpath=${path}`);
  const [, inner, index] = /^\((.*)\)\[(\d+|last\(\))\]$/s.exec(path) ?? [];
  if (inner && index) {
    const segments = xpathSegments(inner);
    const pick = link('nth', index === 'last()' ? -1 : Number(index) - 1);
    const position: Claim = { kind: 'position', from: index === 'last()' ? 'fromEnd' : 'fromStart' };
    return segments.map((each) =>
      each === segments.at(-1) ? { ...each, refinements: [pick], refinementClaims: [position] } : each,
    );
  }
  if (path.startsWith('(') || splitTopLevel(path, /\|/).length > 1)
    return [segment(whole, [{ kind: 'opaque', selector: path }])];
  return splitTopLevel(path, /\/\/?/)
    .filter(({ piece }) => piece && piece !== '.')
    .map(({ before, piece }) => {
      const [node, ...predicates] = splitTopLevel(piece, /\[/).map((part) =>
        part.before ? part.piece.trim().slice(0, -1) : part.piece,
      );
      const tag: Claim = { kind: 'identifier', selector: node ?? '*', distinctive: false };
      const claims = predicates
        .flatMap((predicate) => splitTopLevel(predicate, /\s+and\s+/))
        .flatMap((part) => predicateClaims(part.piece.trim()));
      return segment(
        link('locator', before === '//' ? `//${piece}` : `xpath=./${piece}`),
        [tag, ...claims],
        /^(?:\.\.|parent::|ancestor|following|preceding)/.test(piece),
      );
    });
}

function predicateClaims(predicate: string): Claim[] {
  const test = link('locator', `xpath=self::*[${predicate}]`);
  if (/^\d+$|last\(\)|position\(\)/.test(predicate))
    return [{ kind: 'position', from: predicate.includes('last') ? 'fromEnd' : 'fromStart' }];
  if (/^not\s*\(/.test(predicate) || predicate.includes('!=')) return [{ kind: 'state', link: test, negative: true }];
  const value = [...predicate.matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, double, single]) => double ?? single).at(-1);
  const bare = predicate.replace(/"[^"]*"|'[^']*'/g, '');
  if (/\sor\s|\/|::/.test(bare)) return [{ kind: 'state', link: test }];
  const attribute = /@([\w:-]+)/.exec(bare)?.[1];
  // A state goes on into the locator that replaces this one, where CSS reads better.
  const inCss = /^@[\w-]+\s*=\s*["'][\w-]+["']$/.test(predicate) && also(link('locator', `[${attribute}="${value}"]`));
  if (attribute) return attributeClaims(attribute, value?.trim(), `xpath=self::*[${predicate}]`, inCss || test);
  return [value === undefined ? { kind: 'state', link: test } : { kind: 'text', link: test, written: value }];
}
