// `selectOption` works only on a native select. On one that the page draws, a person opens the list and clicks the option.
import type { Frame, Locator } from '@playwright/test';
import { ask } from '../../browser/page-call.js';
import { enter, locate } from '../../locators/locate.js';
import { redacted } from '../../match/mask-facts.js';
import { printChain } from '../../model/chain.js';
import type { MissingStep } from '../../model/trial.js';
import { messageOf } from '../../model/user-error.js';
import { type Attempt, outcomeOf } from '../core/call.js';
import type { HealableStep } from '../heal/healable-step.js';

const NOT_A_SELECT = /not a <select> element/;
const OPENS_LIST = '[role=combobox], [aria-haspopup=listbox]';
const CLICK_MS = 3_000;

/** A wrapper that holds a native select is left to the ordinary heal. */
async function isDrawnSelect(frame: Frame, element: Locator): Promise<boolean> {
  const [own, inside, native] = await Promise.all(
    [element.and(frame.locator(OPENS_LIST)), element.locator(OPENS_LIST), element.locator('select:visible')].map(
      (each) => ask(each.count()),
    ),
  );
  return !native && (own === 1 || inside === 1);
}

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
      const control = attempt.locator ?? locate(call.frame, chain);
      const { frame } = (NOT_A_SELECT.test(messageOf(error)) && (await enter(call.frame, chain))) || {};
      const clicksOption =
        frame && (await isDrawnSelect(frame, control)) && (await clickOption(frame, control, option));
      if (!clicksOption) throw error;
      const locator = redacted(readOptions, chain);
      const told = { control: printChain(locator), controlName: '', revealed: 'the option', revealedName: '' };
      onPicked({ ...told, click: locator, locator, clicksOption, usedAt });
      return { values: [option] } as Result;
    });
  return { ...step, call: { ...call, run } };
}
