import { UserError } from '../../model/user-error.js';
import { guardStep, stoppedProof } from '../../steps/engine.js';
import { type Spot, useOf } from '../browser/dispatch.js';
import type { RouteContext } from '../browser/route-context.js';
import { learnTarget } from '../learn/learn-target.js';
import { observe } from '../browser/outputs.js';
import type { Output, Route, RouteStep, Target } from '../route.js';
import { placeholdersIn } from '../values.js';
import { expectedEffect } from './expected-effect.js';
import { type Halt, stopped } from '../browser/obstacles.js';

/** Nothing was done to the page, so the run can wait for another ref. */
export class UnfitElement extends UserError {}

export function refuse(why: string): never {
  throw new UnfitElement(`that element does not fit: ${why}. Pick another ref.`);
}

/** The step with a full new fingerprint. What it does, and what shows that it landed, stay as they were. */
export async function repairedStep(
  context: RouteContext,
  route: Route,
  step: RouteStep,
  spot: Spot,
): Promise<RouteStep> {
  const old = step.target as Target;
  const { fromStart, fromEnd } = old.fingerprint.position ?? {};
  const position = fromStart ?? (fromEnd === undefined ? undefined : -1 - fromEnd);
  const use = useOf(step.call);
  const { target, doubt } = await learnTarget(context, spot, use, { position }).catch((error: unknown) => {
    throw error instanceof UserError ? new UnfitElement(error.message) : error;
  });
  if (doubt) refuse(doubt);
  const identityOf = ({ fingerprint: { name, text, item, label, column } }: Target): string[] =>
    placeholdersIn([name, text, item, label, column]).filter((each) => route.parameters.includes(each));
  const { lookAlikes: _lookAlikes, ...own } = target.fingerprint;
  const dropped = identityOf(old).find((name) => !placeholdersIn(own).includes(name));
  if (dropped) refuse(`the step is about "${dropped}", and neither this element nor its row shows that value`);
  if (old.isPassword && !target.isPassword) refuse('a password goes only into a password field');
  if (step.output && target.isPassword) refuse('a password field is never read');
  return { ...step, target, output: step.output && (await repairedOutput(context, step.output, spot)) };
}

async function repairedOutput(context: RouteContext, old: Output, spot: Spot): Promise<Output> {
  const { columns, shape } = (await observe(context, spot, old))?.output ?? refuse('it left the page');
  if (!columns !== !old.columns) refuse(`the step reads ${old.columns ? 'a table' : 'a text'}`);
  if (shape === 'none' || (/^\P{L}*#\P{L}*$/u.test(old.shape ?? '') && !shape?.includes('#')))
    refuse('it holds no value of the kind that was learnt');
  return { ...old, columns, shape };
}

/** A repair is a trial: should the ref be the wrong one, its write never reaches the site. */
export async function withOnlyExpectedWrites<Result>(
  context: RouteContext,
  step: Pick<RouteStep, 'landing' | 'target'>,
  { frame }: Spot,
  trial: () => Promise<Result>,
): Promise<Result | Halt> {
  const guard = await guardStep(frame, context.readOptions, expectedEffect(context, step), {
    background: context.requests.background,
  });
  const result = await trial().finally(() => guard.stop());
  const [objection] = guard.stopped;
  return objection ? stopped(stoppedProof(objection).detail) : result;
}
