// What the source of the tests, and the history of the app's, say about an element that no memory knows.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { hooksIn } from '../../match/hooks/written-hooks.js';
import { link, printLocation } from '../../model/chain.js';
import type { TestName } from '../../model/patch.js';
import type { Replacement, TrialHints } from '../../model/trial.js';
import { changesMentioning } from '../../runner/git-history.js';
import { type Fact, type Site, stringOf, within } from '../../source/fact.js';
import { plainLocator } from '../../source/locator.js';
import { namesAround } from '../../source/names-around.js';
import type { Step } from '../../source/step.js';
import type { Suite } from '../../source/suite/suite.js';
import { tracesOf } from '../../source/suite/test-facts.js';
import { projectPath, projectTop } from '../../store/paths.js';
import { spells, successorsIn } from './replacements.js';

const MIN_TEXT_LENGTH = 3;
/** They must fit on a command line. */
const MAX_TEXTS_LENGTH = 20_000;
const MAX_CLASSES = 300;
const MAX_RENAMES_IN_A_ROW = 3;

/** They cover every step of the tests, since a trial gets further than the run before it. */
export function trialHints(root: string, suite: Suite, tests: readonly TestName[]): TrialHints {
  const steps = tests.flatMap((test) => tracesOf(suite, test)).flatMap((trace) => trace.steps);
  const links = within(...steps.flatMap(({ target, args }) => [target, ...args])).filter(({ form }) => form === 'link');
  const expected = steps.flatMap(({ kind, args }) => (kind === 'check' ? textsOf(args.slice(0, 1)) : []));
  return {
    names: namesByPlace(suite, links, steps),
    replacements: replacementsOf(root, suite, [...links.flatMap(textsIn), ...expected]),
    classes: [...new Set(links.flatMap(classesIn))].slice(0, MAX_CLASSES),
  };
}

function namesByPlace({ project }: Suite, links: readonly Fact[], steps: readonly Step[]): TrialHints['names'] {
  const namesAt = (site: Site | undefined): string[] => {
    const source = site && project.parsed(site.file);
    return site && source ? namesAround(source, site.start) : [];
  };
  // A selector may be spelt out in a constant, whose name is the nearest of all.
  const constantsOf = ({ parts: [, selector], site }: Fact): string[] =>
    selector?.site && site && !holds(site, selector.site) ? namesAt(selector.site).slice(0, 1) : [];
  const places = new Map<string, { readonly site: Site; readonly link?: Fact }>();
  for (const each of links) if (each.site) places.set(JSON.stringify(each.site), { site: each.site, link: each });
  for (const { site } of steps) if (!places.has(JSON.stringify(site))) places.set(JSON.stringify(site), { site });
  const names: Record<string, string[]> = {};
  for (const { site, link: made } of places.values()) {
    const place = printLocation(project.locate(site));
    const all = [...(names[place] ?? []), ...(made ? constantsOf(made) : []), ...namesAt(site)];
    if (all.length > 0) names[place] = [...new Set(all)];
  }
  return names;
}

const holds = (outer: Site, inner: Site): boolean =>
  outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;

const textsOf = (facts: readonly Fact[]): string[] =>
  within(...facts).flatMap((part) =>
    part.form === 'regex' ? String(part.value).replace(/^\^|\$$/g, '') : (stringOf(part) ?? []),
  );

/** The hooks and wordings that one call in a locator spells. */
function textsIn(made: Fact): string[] {
  const { name, parts } = plainLocator(made);
  const given = textsOf(parts.slice(name === 'getByRole' ? 2 : 1));
  const inSelector = (selector: string): string[] => [
    ...hooksIn([link('locator', selector)], '').map(({ value }) => value),
    ...Array.from(selector.matchAll(/(["'])(.+?)\1/g), ([, , quoted = '']) => quoted),
  ];
  const selector = made.name === 'locator' ? stringOf(made.parts[1]) : undefined;
  return [...(selector ? inSelector(selector) : []), ...(name === 'locator' ? [] : given)];
}

function classesIn({ name, parts }: Fact): string[] {
  const selector = name === 'locator' ? stringOf(parts[1]) : undefined;
  const hooks = selector ? hooksIn([link('locator', selector)], '') : [];
  return hooks.flatMap(({ attribute, value }) => (attribute === 'class' ? value : []));
}

function replacementsOf(root: string, { project, testCode }: Suite, written: readonly string[]): Replacement[] {
  const top = projectTop(root);
  const found: Replacement[] = [];
  /** By the text to look for, the one that the test spells. */
  let sought = new Map(searchable(written).map((text) => [text, text]));
  for (let round = 0; round < MAX_RENAMES_IN_A_ROW && sought.size > 0; round++) {
    const renamedAgain = new Map<string, string>();
    for (const hunk of changesMentioning(root, [...sought.keys()])) {
      const file = projectPath(realpathSync(root), resolve(top, hunk.file));
      if (testCode.has(file) || [...project.dependentsOf([file])].slice(1).some((user) => testCode.has(user))) continue;
      const now = project.read(file) ?? '';
      for (const [text, before] of sought) {
        for (const after of successorsIn(hunk, text).filter((each) => each !== before)) {
          if (spells(now, after) || !spells(now, text))
            found.push({ old: before, new: after, commit: hunk.commit, file });
          if (!spells(now, after)) renamedAgain.set(after, before);
        }
      }
    }
    sought = renamedAgain;
  }
  return found.filter(
    (each, index) => found.findIndex((other) => other.old === each.old && other.new === each.new) === index,
  );
}

function searchable(texts: readonly string[]): string[] {
  let length = 0;
  return [...new Set(texts)].filter(
    (text) => text.length >= MIN_TEXT_LENGTH && !/\p{Cc}/u.test(text) && (length += text.length) <= MAX_TEXTS_LENGTH,
  );
}
