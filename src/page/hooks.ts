import { withoutGenerated } from '../match/hooks/words.js';
import { stableClass } from '../match/tokens.js';
import type { PageHook } from '../model/hook.js';
import type { CodePatterns, PageCode } from '../model/page-api.js';
import { visibleHeadings } from './sections.js';
import { ancestorsOf, elementsUnder, is, queryAll, shadowRootsOf } from './tree.js';

const NO_HOOK = /^(?:style|href|src|srcset|value|d|points|content|on\w+)$/;
const MAX_VALUE_LENGTH = 100;
/** A list of thousands has as many ids, and they must not crowd out its one class. */
const MAX_FOR_ATTRIBUTE = 2_000;
const MAX_PREFIXED = 8;

/** The hooks that hold one of the fragments, whatever their case and separators. */
export function hooksHolding(fragments: readonly string[]): PageHook[] {
  const judged = new Map<string, Set<string>>();
  const found = new Map<string, PageHook[]>();
  const note = (attribute: string, value: string, { localName: tag }: Element): void => {
    const values = judged.get(attribute) ?? new Set<string>();
    if (values.has(value) || value.length > MAX_VALUE_LENGTH) return;
    judged.set(attribute, values.add(value));
    const bare = `${attribute.includes('-') ? attribute : ''}${value}`.toLowerCase().replace(/[\s_-]/g, '');
    const hooks = found.get(attribute) ?? [];
    if (
      fragments.includes(value) ||
      (hooks.length < MAX_FOR_ATTRIBUTE && fragments.some((part) => bare.includes(part)))
    )
      found.set(attribute, hooks).get(attribute)?.push({ attribute, value, tag });
  };
  for (const element of elementsUnder(document)) {
    for (const name of element.getAttributeNames()) {
      const value = NO_HOOK.test(name) ? null : element.getAttribute(name);
      if (value !== null)
        for (const each of name === 'class' ? (value.match(/\S+/g) ?? []) : [value]) note(name, each, element);
    }
  }
  return [...found.values()].flat();
}

/** Classes with one of the prefixes, outside the element's own small box, where a prefix may be that box's state. */
export function prefixedClasses(element: Element | undefined, prefixes: readonly string[]): string[] {
  const holdsPage = (node: Element): boolean =>
    is(node, 'main, [role=main]') || visibleHeadings(document).some((each) => is(each, 'h1') && node.contains(each));
  const box =
    element &&
    (ancestorsOf(element)
      .slice(0, 2)
      .findLast((node) => !holdsPage(node)) ??
      element);
  return prefixes.flatMap((prefix) => {
    const names = queryAll(`[class*="${prefix}"]`)
      .filter((other) => !box?.contains(other))
      .flatMap((other) => Array.from(other.classList))
      .filter((name) => name.startsWith(prefix) && /^[A-Za-z_-]+$/.test(name))
      .filter((name) => stableClass(name) === name && withoutGenerated(name) === name);
    // Short names are those of components, which stay while their states come and go.
    return [...new Set(names)].sort((a, b) => a.length - b.length || (a < b ? -1 : 1)).slice(0, MAX_PREFIXED);
  });
}

/** Which of the patterns occur in the styles, scripts and templates that the document itself can read. */
export function searchCode(patterns: readonly CodePatterns[]): PageCode {
  const styles = styleRules()
    .map(({ selectorText }) => selectorText)
    .join('\n')
    .replaceAll('\\', '');
  const scripts = queryAll('script, template')
    .map((element) => element.innerHTML.replaceAll('\\', ''))
    .join('\n');
  return {
    found: patterns.map(
      ({ style, script }) => new RegExp(style, 'u').test(styles) || new RegExp(script, 'u').test(scripts),
    ),
    addresses: queryAll('script[src], link[rel=modulepreload]').map(
      (element) => (element as HTMLScriptElement).src ?? (element as HTMLLinkElement).href,
    ),
  };
}

export const styleRules = (): CSSStyleRule[] =>
  [document, ...shadowRootsOf(document)]
    .flatMap((root) => [...Array.from(root.styleSheets), ...root.adoptedStyleSheets])
    .flatMap(rulesIn);

function rulesIn(sheet: CSSStyleSheet | CSSGroupingRule): CSSStyleRule[] {
  try {
    return Array.from(sheet.cssRules).flatMap((rule) => {
      const inner = (rule as CSSImportRule).styleSheet ?? ('cssRules' in rule ? (rule as CSSGroupingRule) : undefined);
      return [...(rule instanceof CSSStyleRule ? [rule] : []), ...(inner ? rulesIn(inner) : [])];
    });
  } catch {
    // The rules of a sheet from another origin cannot be read here.
    return [];
  }
}
