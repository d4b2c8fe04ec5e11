// Tests that are written in words, as the traces that tests in code give.
import { parseCases } from '../../cases/parse-cases.js';
import { isFeature, readFeature, type Lines } from '../../cases/read-feature.js';
import { orUserError } from '../../model/or-user-error.js';
import { UserError } from '../../model/user-error.js';
import { literal, named, UNDEFINED, type Site } from '../../source/fact.js';
import { clausesOf, readsAsCheck, sentenceStep } from '../../source/playwright/sentences.js';
import { MARKS, type Step } from '../../source/step.js';
import type { Trace } from '../../source/suite/trace.js';

type PartialStep = Pick<Step, 'kind' | 'name' | 'site'> & Partial<Step>;

export interface Scenario extends Trace {
  readonly isDraft?: boolean;
  /** Whether it has the fields of a case, which other Markdown has not. */
  readonly isCase?: boolean;
}

function inTurn(steps: readonly PartialStep[]): Step[] {
  let actions = 0;
  const usual = { target: named('test'), args: [], options: new Map(), negated: false, via: undefined, guards: [] };
  return steps.map((step, index) => ({
    ...usual,
    phase: 'body',
    alongside: [],
    pending: 0,
    actionsBefore: step.kind === 'action' ? actions++ : actions,
    stepsBefore: index,
    ...step,
  }));
}

/** The site of some lines of a text, counted from 1. */
function lineSites(file: string, text: string): (first: number, last?: number) => Site {
  const lines = [...text.matchAll(/^.*$/gm)].filter(({ index }) => text.slice(index - 1, index + 1) !== '\r\n');
  return (first, last = first) => {
    const [from, to] = [lines[first - 1], lines[last - 1]];
    return {
      file,
      start: (from?.index ?? 0) + Math.max(from?.[0].search(/\S/) ?? 0, 0),
      end: to ? to.index + to[0].length : 0,
    };
  };
}

/** A sentence that denies something can pass before the page has reacted. */
const DENIES = /\b(no|not|never|without|empty|hidden|gone)\b|n't\b/i;

const sentence = (text: string, isCheck: boolean, site: Site): PartialStep => ({
  ...sentenceStep(text, isCheck, site),
  negated: isCheck && DENIES.test(text),
});

function tagStep(tag: string, site: Site): PartialStep {
  const [name = '', value] = tag.slice(1).split(':');
  if (MARKS.includes(name)) return { kind: 'mark', name, site };
  return {
    kind: 'setting',
    name: /^(slow|timeout|retries)$/.test(name) ? name : tag,
    args: [value ? literal(Number(value) || value) : UNDEFINED],
    site,
  };
}

/** What the project around a feature makes of it. */
export interface FeatureContext {
  /** Whether anything goes by a tag. */
  readonly isObeyed: (tag: string) => boolean;
  /** Whether a step has its scenario skipped. */
  readonly skips: (sentence: string) => boolean;
}

/** Undefined for a text that is not strict Gherkin. */
function readGherkin(file: string, text: string, { isObeyed, skips }: FeatureContext): Scenario[] | undefined {
  const siteOf = lineSites(file, text);
  const at = ({ line, endLine }: Lines): Site => siteOf(line, endLine);
  // playwright-bdd takes tags from the names of a feature's folders and file too.
  const pathTags = (file.match(/@[^@\s./]+/g) ?? []).map((name) => ({ name, line: 1, endLine: 1 }));
  return readFeature(text, file)?.map(({ feature, title, example, tags, steps, ...lines }) => ({
    file,
    titles: [feature, title],
    tags: [],
    site: at(example ?? lines),
    steps: inTurn([
      ...[...pathTags, ...tags]
        .filter(({ name }) => /^@(skip|fixme|fail|only|slow|timeout:|retries:|mode:)/.test(name) || isObeyed(name))
        .map((tag) => tagStep(tag.name, at(tag))),
      ...steps
        .filter((step) => skips(step.text))
        .map((step): PartialStep => ({ kind: 'mark', name: 'undefined', guards: [named(step.text)], site: at(step) })),
      ...steps.map((step) => {
        const argument = step.table ?? step.docString;
        const words = argument === undefined ? step.text : `${step.text} ${JSON.stringify(argument)}`;
        return { ...sentence(words, step.isOutcome, at(step)), args: [literal(words, at(example ?? step))] };
      }),
    ]),
  }));
}

function readCases(file: string, text: string): Scenario[] {
  const siteOf = lineSites(file, text);
  const clauses = (passage: { text: string; line: number }, isExpected: boolean): PartialStep[] =>
    clausesOf(passage.text.replace(/\s+/g, ' ')).map((clause) =>
      sentence(
        clause,
        isExpected || readsAsCheck(clause),
        siteOf(passage.line, passage.line + passage.text.split('\n').length - 1),
      ),
    );
  return parseCases(text, file).cases.map(({ title, group, line, endLine, status, statusLine, seed, steps }) => ({
    file,
    titles: group ? [group, title] : [title],
    tags: [],
    site: siteOf(line, endLine),
    isDraft: status === 'draft',
    isCase: statusLine !== undefined || seed !== undefined || steps.some(({ expected }) => expected.length > 0),
    steps: inTurn([
      ...(status === 'draft' ? [{ kind: 'mark', name: 'draft', site: siteOf(statusLine ?? line) } as const] : []),
      ...(seed ? [{ kind: 'setting', name: 'seed', args: [literal(seed)], site: siteOf(line) } as const] : []),
      ...steps.flatMap((step) => [
        ...clauses(step, false),
        ...step.expected.flatMap((result) => clauses(result, true)),
      ]),
    ]),
  }));
}

/** The scenarios of a Gherkin, Markdown or text file, or what is wrong with it. */
export function readScenarios(file: string, text: string, context: FeatureContext): Scenario[] | UserError {
  return orUserError(() => (isFeature(file) ? readGherkin(file, text, context) : undefined) ?? readCases(file, text));
}
