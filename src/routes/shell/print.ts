import { plainText, printRows } from '../../model/plain-text.js';
import type { Answer } from '../browser/outputs.js';
import type { RunResult } from '../replay/run-result.js';
import type { RouteDetails, RouteList, RouteSummary } from '../session/routes.js';

const STOPS = {
  repair: 'needs a repair',
  stopped: 'stopped',
  partial: 'read only a part of a list',
  refused: 'had its input refused',
  'not-found': 'found no such record',
  outage: 'met an outage',
  'sign-in': 'met a sign-in wall',
  retired: 'is retired',
} as const;

export const printOutputs = (outputs: Readonly<Record<string, Answer>>): string[] =>
  Object.entries(outputs).flatMap(([name, answer]) => {
    if (typeof answer === 'string') return `${name}: ${plainText(answer)}`;
    if ('file' in answer) return `${name}: ${plainText(answer.file)}`;
    const rows = [answer.columns, ...answer.rows].filter((cells) => cells.length > 0);
    return [`${name}:`, ...rows.map((cells) => `  ${cells.map(plainText).join('\t')}`)];
  });

export function printRun(result: RunResult, isHeld: boolean): string {
  if (result.status === 'done') return printOutputs(result.outputs).join('\n') || `${result.route} is done.`;
  const { route, step, purpose, reason, writes } = result;
  const repair = isHeld ? `npx mendwright route repair ${route} REF` : 'run it again without --hold 0, then repair it';
  return [
    ...(result.status === 'partial' ? printOutputs(result.outputs) : []),
    `mendwright: the route ${route} ${STOPS[result.status]} at step ${step}`,
    ...printRows([
      ['purpose', purpose],
      ['why', reason],
      ['sent', writes?.join(', ')],
      ...(result.status === 'repair'
        ? result.controls.map(
            ({ ref, element }, index) => [index === 0 ? 'on the page' : '', `${ref}  ${element}`] as const,
          )
        : [['facts', 'facts' in result ? result.facts?.join('; ') : undefined] as const]),
      ['next', result.status === 'repair' ? repair : result.next],
    ]),
  ].join('\n');
}

const printSummary = (route: RouteSummary): string[] => [
  plainText(`${route.name}  ${route.site}`),
  ...printRows([
    ['retired', route.retired],
    ['about', route.description],
    ['parameters', route.parameters.join(', ')],
    ['secrets', route.secrets.join(', ')],
    ['outputs', route.outputs.join(', ')],
    ['sends', route.writes.join(', ')],
  ]),
];

export const printDetails = (route: RouteDetails): string =>
  [
    ...printSummary(route),
    ...printRows([
      ['facts', route.facts.join('; ')],
      ...route.steps.map(
        ({ purpose, check }, index) => [`step ${index + 1}`, purpose + (check ? `  (${check})` : '')] as const,
      ),
      ...route.repairs.map(
        ({ at, step, from, to }) => ['repaired', `${at.slice(0, 10)}, step ${step}: ${from} → ${to}`] as const,
      ),
    ]),
  ].join('\n');

export const printList = ({ routes, facts, problems = [] }: RouteList): string =>
  [
    ...(routes.length > 0
      ? routes.flatMap(printSummary)
      : ['No routes. Learn one with: npx mendwright route learn NAME --url URL STEP…']),
    ...Object.entries(facts).map(([site, list]) => plainText(`Facts about ${site}: ${list.join('; ')}`)),
    ...problems.map(plainText),
  ].join('\n');
