import { printLocator, printStep, type ResolvedStep } from '../../model/resolved-step.js';
import { CONDITION_MS, needsSettledPage } from '../../english/engine.js';
import { link } from '../../model/chain.js';
import { plainText } from '../../model/plain-text.js';
import { acts, type PerformedClause } from './performed-case.js';

const REACTION_MS = 1_000;

const PAUSE = [
  '// This could pass before the app has reacted. A result that appears, listed before it, would save the wait.',
  `await page.waitForTimeout(${REACTION_MS});`,
];

/** The body of a test, in lines: each step's words as a comment, and then its calls. */
export function printSteps(clauses: readonly PerformedClause[], isTypeScript: boolean): string[] {
  const print = (call: ResolvedStep): string[] =>
    (isTypeScript ? printStep(call) : printStep(call).replace(/(process\.env\.\w+)!/g, '$1')).split('\n');
  let answers = 0;
  return clauses.flatMap((clause, at) => {
    const { comment, calls, when, answer } = clause;
    const comments = (comment?.split('\n') ?? []).map((line) => `// ${plainText(line)}`);
    const start = [...(at > 0 && /^\d/.test(comment ?? '') ? [''] : []), ...comments];
    const lines = [...calls.flatMap(print), ...printReveal(clause)];
    if (when) {
      const shown = printLocator(when.at(-1)?.method === 'first' ? when : [...when, link('first')]);
      const appears = `await ${shown}.waitFor({ timeout: ${CONDITION_MS} }).then(() => true, () => false)`;
      return [...start, `if (${appears}) {`, ...lines.map((line) => `  ${line}`), '}'];
    }
    if (isFirstAndOld(clauses, at)) return [...start, ...PAUSE, ...lines];
    if (!answer || !isFollowedTooEarly(clauses.slice(at + 1))) return [...start, ...lines];
    const name = `answer${++answers}`;
    return [...start, `const ${name} = page.waitForResponse(/${answer.regex}/);`, ...lines, `await ${name};`];
  });
}

/** `toBeVisible` alone would pass while a toast is still transparent, or a panel folded. */
function printReveal({ revealed }: PerformedClause): string[] {
  if (!revealed) return [];
  const subject = printLocator(revealed.locator);
  return revealed.concealment === 'transparent'
    ? [
        `await expect.poll(() => ${subject}.evaluate((element) => element.checkVisibility({ opacityProperty: true }))).toBe(true);`,
      ]
    : [`await ${subject}.scrollIntoViewIfNeeded();`, `await expect(${subject}).toBeInViewport();`];
}

/** "No error is shown" would pass before the app has answered, and so could never fail. */
function isFollowedTooEarly(later: readonly PerformedClause[]): boolean {
  const next = later.findIndex(acts);
  const checks = next < 0 ? later : later.slice(0, next);
  const calls = checks.length > 0 ? checks.flatMap((clause) => clause.calls) : (later[0]?.calls.slice(0, 1) ?? []);
  // A reload would cut off a write that is still on its way.
  const isReloaded = later[next]?.calls.some((call) => call.kind === 'action' && call.method === 'reload') === true;
  return isReloaded || checks.some(({ news }) => news === 'old') || calls.some(needsSettledPage);
}

/** It would also pass before the app has drawn its answer, unless an earlier check has waited for that. */
function isFirstAndOld(clauses: readonly PerformedClause[], at: number): boolean {
  const earlier = clauses.slice(0, at);
  return clauses[at]?.news === 'old' && !earlier.slice(earlier.findLastIndex(acts) + 1).some(({ news }) => news);
}
