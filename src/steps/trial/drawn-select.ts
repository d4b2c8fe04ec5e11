// `selectOption` works only on a native select. On one that the page draws, a person opens the list and clicks the option.
import type { Frame, Locator } from '@playwright/test';
import { enter } from '../../locators/locate.js';
import { redacted } from '../../match/mask-facts.js';
import { printChain } from '../../model/chain.js';
import type { MissingStep } from '../../model/trial.js';
import { type Attempt, isNotASelect, outcomeOf } from '../core/call.js';
import type { HealableStep } from '../heal/healable-step.js';

const CLICK_MS = 3_000;

/** Undefined unless exactly one option has the name, and takes the click. */
async function clickOption(frame: Frame, control: Locator, name: string): Promise<MissingStep['clicksOption']> {
  const named = (exact: boolean): Locator => frame.getByRole('option', { name, exact });
  const picking = await outcomeOf(
    (async () => {
      await control.click({ timeout: CLICK_MS });
      await named(false).first().waitFor({ timeout: CLICK_MS });
      // An option's value often differs from its text only in case. A text that merely holds it is another option.
      const exact = (await named(true).count()) > 0;
      if (!exact && (await named(false).innerText()).trim().toLowerCase() !== name.toLowerCase()) return undefined;
      await named(exact).click({ timeout: CLICK_MS });
      return { exact };
    })(),
  );
  return picking.ok ? picking.result : undefined;
}

/** The step, able to pick its option from a drawn select too. `onPicked` is told of the clicks that the test lacks. */
export function withDrawnSelect<Result>(
  step: HealableStep<Result>,
  onPicked: (missing: MissingStep) => void,
): HealableStep<Result> {
  const { call, readOptions } = step;
  const { option, chain, usedAt } = call;
  if (!option) return step;
  const run = (attempt: Attempt = {}): Promise<Result> =>
    call.run(attempt).catch(async (error: unknown) => {
      // Only a heal gives a locator, so the clicks are guarded and proven as any healed action is.
      const place = attempt.locator && isNotASelect(error) ? await enter(call.frame, chain) : undefined;
      const clicksOption = place && attempt.locator && (await clickOption(place.frame, attempt.locator, option));
      if (!clicksOption) throw error;
      const locator = redacted(readOptions, chain);
      const told = { control: printChain(locator), controlName: '', revealed: 'the option', revealedName: '' };
      onPicked({ ...told, click: locator, locator, clicksOption, usedAt });
      return { values: [option] } as Result;
    });
  return { ...step, call: { ...call, run } };
}
