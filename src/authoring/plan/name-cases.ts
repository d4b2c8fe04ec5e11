import { quote } from '../../english/engine.js';
import type { Marks } from '../explore/marks.js';
import type { Scenario } from '../explore/scenario.js';

/** The scenarios as a plan has them: with a variable for each visit's mark, and with no two titles alike. */
export function asCases(scenarios: readonly Scenario[], marks: Marks): Scenario[] {
  const general = JSON.parse(marks.asVariable(JSON.stringify(scenarios))) as Scenario[];
  const placed = general.map(({ title, group }) =>
    general.some((other) => other.title === title && other.group !== group) ? `${title} on ${quote(group)}` : title,
  );
  return general.map((scenario, at) => {
    const repeats = placed.slice(0, at).filter((title) => title === placed[at]).length;
    return { ...scenario, title: `${placed[at]}${repeats > 0 ? `, way ${repeats + 1}` : ''}` };
  });
}
