import type { TestName } from '../../model/patch.js';
import { unescaped } from '../../store/test-source.js';
import type { CallSite } from '../call-sites.js';
import { type Site, stringOf, within } from '../fact.js';
import type { Project } from '../project.js';
import type { Trace, TracedSpec } from './trace.js';

interface Traced {
  readonly project: Project;
  trace(file: string): TracedSpec;
}

/** What a test does, by its source. Where its title is computed, every test of its file stands in. */
export function tracesOf(suite: Traced, { file, titles }: TestName): readonly Trace[] {
  const { tests } = suite.trace(file);
  const own = tests.filter((trace) => trace.titles.join('\n') === titles.join('\n'));
  return own.length > 0 ? own : tests;
}

/** Where a text that this test hands to a call is spelt out. */
export function definitionsIn(suite: Traced, test: TestName, { source, call }: CallSite, text: string): Site[] {
  const steps = tracesOf(suite, test).flatMap((trace) => trace.steps);
  const isThisCall = (site: Site | undefined): boolean => site?.file === source.file && site.end === call.end;
  const given = [
    ...within(...steps.flatMap(({ target, args }) => [target, ...args])).flatMap(({ form, site, parts }) =>
      form === 'link' && isThisCall(site) ? parts.slice(1) : [],
    ),
    ...steps.flatMap(({ site, target }) => (isThisCall(site) ? target.parts.slice(1) : [])),
  ];
  const isSpelt = (site: Site): boolean => {
    const code = suite.project.textAt(site);
    return /^(["'`]).*\1$/s.test(code) && unescaped(code.slice(1, -1)) === unescaped(text);
  };
  const sites = within(...given).flatMap((value) =>
    stringOf(value) === text && value.site && isSpelt(value.site) ? value.site : [],
  );
  if (sites.length === 0) return inDataFiles(suite, test, text);
  return [...new Map(sites.map((site) => [`${site.file} ${site.start}`, site])).values()];
}

/** A text from JSON has no site, so it counts only where it is the one such value in the test's JSON files. */
function inDataFiles(suite: Traced, test: TestName, text: string): Site[] {
  const written = JSON.stringify(text);
  const sites = [...new Set(suite.trace(test.file).files)]
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) =>
      [...(suite.project.read(file) ?? '').matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?/g)].flatMap(
        ({ 1: value, 2: colon, index }) =>
          value === written && !colon ? { file, start: index, end: index + written.length } : [],
      ),
    );
  return sites.length === 1 ? sites : [];
}
