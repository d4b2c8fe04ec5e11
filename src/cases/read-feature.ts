import { createRequire } from 'node:module';
import type * as Gherkin from '@cucumber/gherkin';

/** Some lines of a file, counted from 1. */
export interface Lines {
  readonly line: number;
  readonly endLine: number;
}

interface FeatureStep extends Lines {
  /** Without its keyword, and with the values of its example filled in. */
  readonly text: string;
  /** Whether it is a `Then`, or an `And` or `But` after one. */
  readonly isOutcome: boolean;
  readonly table?: readonly (readonly string[])[] | undefined;
  readonly docString?: string | undefined;
}

/** A scenario with its backgrounds. An outline gives one for each row of its examples. */
export interface FeatureScenario extends Lines {
  readonly feature: string;
  readonly title: string;
  readonly example?: Lines | undefined;
  /** Its own and those that it inherits, each with its `@`. */
  readonly tags: readonly (Lines & { readonly name: string })[];
  readonly steps: readonly FeatureStep[];
}

export const isFeature = (file: string): boolean => /\.feature$/i.test(file);

// Most projects have no feature, so they do not pay for loading the parser.
const gherkin = (): typeof Gherkin => createRequire(import.meta.url)('@cucumber/gherkin') as typeof Gherkin;

/** The lines of each node of a document that has an id. */
function linesById(document: unknown): Map<string, Lines> {
  const found = new Map<string, Lines>();
  function lastLineOf(node: unknown): number {
    if (typeof node !== 'object' || node === null) return 0;
    const { id, location, content } = node as { id?: string; location?: { line: number }; content?: string };
    const own = (location?.line ?? 0) + (content === undefined ? 0 : content.split('\n').length + 1);
    const endLine = Object.values(node).reduce<number>((line, part) => Math.max(line, lastLineOf(part)), own);
    if (id !== undefined && location) found.set(id, { line: location.line, endLine });
    return endLine;
  }
  lastLineOf(document);
  return found;
}

type Document = ReturnType<Gherkin.Parser<unknown>['parse']>;

/** A feature as Cucumber reads it, in any of its languages, or the reason why Cucumber would refuse it. */
export function parseFeature(
  source: string,
  file: string,
): { readonly document: Document; readonly scenarios: FeatureScenario[] } | { readonly refusal: string } {
  const { AstBuilder, compile, Errors, GherkinClassicTokenMatcher, Parser } = gherkin();
  let ids = 0;
  const newId = (): string => String(ids++);
  try {
    const document = new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher()).parse(source);
    return { document, scenarios: scenariosOf(document, compile(document, file, newId)) };
  } catch (error) {
    if (error instanceof Errors.GherkinException) return { refusal: error.message };
    throw error;
  }
}

/** Undefined where Cucumber would refuse the feature. */
export function readFeature(source: string, file: string): FeatureScenario[] | undefined {
  const feature = parseFeature(source, file);
  return 'refusal' in feature ? undefined : feature.scenarios;
}

function scenariosOf(document: Document, pickles: ReturnType<typeof Gherkin.compile>): FeatureScenario[] {
  const lines = linesById(document);
  const linesOf = (id = ''): Lines => lines.get(id) ?? { line: 1, endLine: 1 };
  return pickles.map(({ name, tags, steps, astNodeIds: [scenario, row] }) => ({
    ...linesOf(scenario),
    feature: document.feature?.name ?? '',
    title: name,
    example: row === undefined ? undefined : linesOf(row),
    tags: tags.map((tag) => ({ ...linesOf(tag.astNodeId), name: tag.name })),
    steps: steps.map(({ text, type, argument, astNodeIds: [id] }) => ({
      ...linesOf(id),
      text,
      isOutcome: String(type) === 'Outcome',
      table: argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)),
      docString: argument?.docString?.content,
    })),
  }));
}
