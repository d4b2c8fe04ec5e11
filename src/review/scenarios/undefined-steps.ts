import { escapePattern } from '../../model/escape-pattern.js';
import { regex, type Fact } from '../../source/fact.js';
import { matches } from '../../source/match-pattern.js';
import { bddFileMatcher, skipsUndefinedSteps } from '../../source/suite/bdd-config.js';
import type { Suite } from '../../source/suite/suite.js';

const PARAMETERS: Readonly<Record<string, string>> = {
  '{string}': `("[^"]*"|'[^']*')`,
  '{int}': '-?\\d+',
  '{float}': '-?[\\d.]+',
  '{word}': '\\S+',
};

/** The pattern that a definition's title starts with: a regular expression, or a Cucumber expression in quotes. */
function patternOf(title: string): Fact {
  const [, source, flags = ''] = /^\/(.*)\/([a-z]*)(?: |$)/.exec(title) ?? [];
  if (source !== undefined) return regex(source, flags);
  const expression = /^'((?:\\.|[^'\\])*)'/.exec(title)?.[1]?.replace(/\\(.)/g, '$1') ?? '';
  const converted = expression.replace(/\\.|\{\w*\}|\([^)]*\)|\p{L}+(?:\/\p{L}+)+|./gu, (part) => {
    if (part.length === 1 || part.startsWith('\\')) return escapePattern(part.slice(-1));
    if (part.startsWith('{')) return PARAMETERS[part] ?? '.*';
    return part.startsWith('(') ? `(${escapePattern(part.slice(1, -1))})?` : `(${part.replaceAll('/', '|')})`;
  });
  return regex(`^${converted}$`, '');
}

/** Tells the steps that make playwright-bdd skip their scenario, because no definition answers to them. */
export function skipFinder(suite: Suite): (sentence: string) => boolean {
  const stepFiles = suite.configs.filter(skipsUndefinedSteps).map(bddFileMatcher);
  const patterns = [...suite.testCode]
    .filter((file) => stepFiles.some((fits) => fits(file)))
    .flatMap((file) => suite.trace(file).definitions.map(({ titles }) => patternOf(titles.join(' '))));
  return (sentence) => stepFiles.length > 0 && !patterns.some((pattern) => matches(pattern, sentence));
}
