import { rootOf, within, type Fact, type Site } from '../fact.js';
import { callClosure } from '../interpreter/functions.js';
import { factsFor, valueOnly, type Machine } from '../interpreter/machine.js';
import { siteOf, type Closure, type Value } from '../interpreter/values.js';
import { callProduct } from '../playwright/calls.js';
import { PRODUCT } from '../step.js';

export const NAMED_AS_CHECK = /^(assert|expect|verify|check|ensure)([A-Z_]|$)/;

/** A function of the product that waits for something does work, such as making an account, and is not followed. */
export const AWAITS = /\bawait\b/;

/** The fixtures and methods that give something to drive the app with. */
const HANDLES = /^(page|context|browser|request|testInfo|newPage|newContext|frame|mainFrame|waitForEvent)$/;

const isHandle = (value: Fact): boolean =>
  value.form === 'link' || [value, rootOf(value)].every(({ name }) => HANDLES.test(name));

/** Whether a result is made of nothing but constants and what the function was given. */
function isComputedFrom(args: readonly Fact[], result: Fact): boolean {
  const given = new Set(within(...args).map(({ text }) => text));
  return within(result).every(({ form, text }) => form !== 'name' || given.has(text));
}

/** A function that is handed what the app answered, and gives nothing new back, is called for what it throws. */
const onlyValidates = (args: readonly Fact[], result: Fact): boolean =>
  within(...args).some(({ readAt }) => readAt !== undefined) &&
  (result.form === 'literal' || args.some(({ text }) => text === result.text));

/** A function of the product that is given the page or code of the tests, or that checks, is followed as theirs. */
export function callIntoProduct(
  machine: Machine,
  callee: Closure,
  args: readonly Value[],
  site: Site,
  self?: Value,
): Value {
  const follow = (): Value => callClosure(machine, callee, args, self, site);
  const isTestCode = (value: Value): boolean =>
    value.type === 'closure' ? !machine.isProduct(value.scope.file) : value.type === 'fact' && isHandle(value);

  const [name = 'call'] = /^[\w$]+/.exec(machine.project.textAt(site)) ?? [];
  const given = args.flatMap((arg) => (arg.type === 'object' ? [...arg.fields.values()] : [arg]));
  const held = self?.type === 'object' ? [...self.fields.values()].filter(({ type }) => type === 'fact') : [];
  if ([...given, ...held].some(isTestCode) || NAMED_AS_CHECK.test(name)) return follow();
  const asOneStep = (answer?: Fact): Value => callProduct(machine, name, factsFor(machine, args), site, answer);
  const { recorder, flow } = machine;
  machine.used.files.add(callee.scope.file);
  const waits = callee.node.async && AWAITS.test(machine.project.textAt(siteOf(callee.node, callee.scope)));
  const result = waits ? undefined : valueOnly(machine, follow);
  if (!result || flow.isApart) return result ?? asOneStep();
  const [answer, ...facts] =
    valueOnly(machine, () =>
      [result.type === 'promise' ? result.value : result, ...args].map((value) => machine.factOf(value)),
    ) ?? [];
  if (answer && onlyValidates(facts, answer)) return follow();
  if (machine.isProduct(site.file)) return result;
  if (result.type === 'promise') return asOneStep(answer && isComputedFrom(facts, answer) ? answer : undefined);
  // A call whose result the test does not use was made for its effect, whatever the product does in it.
  const own = result.type === 'fact' ? { ...result } : result;
  recorder.undecided.set(own, {
    when: recorder.undecided.get(result)?.when ?? 'unused',
    step: { kind: 'action', name, target: PRODUCT, args: facts, site },
  });
  return own;
}
