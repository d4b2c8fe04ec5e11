import { type EnglishSession, expectedText } from '../../english/engine.js';
import type { ResolvedStep } from '../../model/resolved-step.js';
import { type Argument, isPattern, link, type Link, optionsOf } from '../../model/chain.js';
import { ask } from '../../browser/page-call.js';

/**
 * A check as a person would write it: with the case's quotation where the engine has a pattern for it. The quotation
 * asks for no less than its pattern, and is used only where the page bears it out.
 */
export async function plainCheck(
  session: EnglishSession,
  call: ResolvedStep,
  quotations: readonly string[],
): Promise<ResolvedStep> {
  if (call.kind !== 'check' || call.negated || !call.locator) return call;
  const behind = (pattern: Argument | undefined, extent: 'whole' | 'part'): string | undefined =>
    quotations.find(
      (text) =>
        isPattern(pattern) && !pattern.flags && pattern.regex === expectedText({ text, quoted: true }, extent).regex,
    );
  if (call.matcher === 'toHaveText' || call.matcher === 'toHaveValue') {
    const text = behind(call.args[0], 'whole');
    const subject = session.locator(call.locator);
    const shown =
      text &&
      (await ask<string | string[]>(call.matcher === 'toHaveText' ? subject.allInnerTexts() : subject.inputValue()));
    return text && [shown].flat().join() === text ? { ...call, args: [text, ...call.args.slice(1)] } : call;
  }
  if (call.matcher !== 'toBeVisible') return call;
  const plainLink = (each: Link): Link => {
    const { method, args } = each;
    const text = behind(method === 'getByText' ? args[0] : optionsOf(each)['name'], 'part');
    if (text === undefined) return each;
    return method === 'getByText'
      ? link(method, text, { exact: true })
      : link(method, args[0] ?? '', { ...optionsOf(each), name: text, exact: true });
  };
  const locator = call.locator.map(plainLink);
  return (await ask(session.locator(locator).count())) === 1 ? { ...call, locator } : call;
}
