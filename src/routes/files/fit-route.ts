import { fitEffect, fitFingerprint, fitRequestName } from '../../match/fit-for-git.js';
import { mapTexts } from '../../match/map-texts.js';
import { digested } from '../../secrets/digest.js';
import { publicProse } from '../../secrets/public-prose.js';
import { hasPrivateShape, replacePrivateShapes } from '../../secrets/shapes.js';
import { useOf } from '../browser/dispatch.js';
import type { Landing, Output, Route, RouteStep, Target } from '../route.js';

const fitLanding = (landing: Landing): Landing => ({
  ...landing,
  effect: fitEffect(landing.effect),
  reads: landing.reads?.map(fitRequestName),
  complaints: landing.complaints?.map((text) => digested(text)),
  notices: landing.notices && mapTexts(landing.notices, (text) => digested(text)),
  question: landing.question && digested(landing.question),
});

/** A choice is the name of an option or a tab, so it stays in clear. */
const fitOutput = ({ shape, choices, ...output }: Output): Output => ({
  ...output,
  passing: output.passing && digested(output.passing),
  shape: shape && hasPrivateShape(shape.replaceAll('#', '0')) ? 'text' : shape,
  choices: Object.fromEntries(
    Object.entries(choices).map(([label, choice]) => [label, replacePrivateShapes(choice, digested)]),
  ),
});

const fitTarget = ({ fingerprint, keyPlaces, ...target }: Target, action: string): Target => ({
  fingerprint: {
    ...fitFingerprint(fingerprint, action, target.locators.flat()),
    // Memory leaves this to its cache, which a route does not have.
    beside: fingerprint.beside && digested(fingerprint.beside),
  },
  ...target,
  question: target.question && { ...target.question, text: digested(target.question.text) },
  keyPlaces: keyPlaces && Object.fromEntries(Object.entries(keyPlaces).map(([key, place]) => [digested(key), place])),
});

/** The route as it may be committed. Its calls and locators are its source, and stay in clear. */
export function fitRoute(route: Route): Route {
  const source = JSON.stringify(route.steps.map(({ call, target, when }) => [call, target?.locators, when]));
  const prose = (text: string): string => publicProse(text, (quoted) => source.includes(quoted));
  const fitStep = (step: RouteStep): RouteStep => {
    const { purpose, call, target, landing, output } = step;
    const action = useOf(call).kind === 'action' ? 'click' : call ? 'toBeVisible' : 'innerText';
    return {
      ...step,
      purpose: prose(purpose),
      target: target && fitTarget(target, action),
      output: output && fitOutput(output),
      landing: landing && fitLanding(landing),
    };
  };
  return {
    ...route,
    background: route.background.map(fitRequestName),
    endless: route.endless.map(fitRequestName),
    steps: route.steps.map(fitStep),
    repairs: route.repairs?.map((repair) => ({ ...repair, from: prose(repair.from), to: prose(repair.to) })),
  };
}
