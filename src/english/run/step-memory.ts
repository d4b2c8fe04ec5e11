import { join } from 'node:path';
import { contentHash } from '../../store/content-hash.js';
import { englishStepsFolder, isInProject, projectPath } from '../../store/paths.js';
import { readText } from '../../store/read-text.js';
import { TestSource } from '../../store/test-source.js';
import { writeText } from '../../store/write-text.js';
import { isCheck } from '../read/intent.js';
import { isQuoted } from '../read/quotes.js';
import type { Step } from '../read/read-steps.js';
import { literal } from '../resolve/patterns.js';
import type { Resolution } from './session.js';
import { digested } from '../../secrets/digest.js';
import { maskValues } from '../../secrets/masker.js';
import { replacePrivateShapes } from '../../secrets/shapes.js';

const VERSION = 1;
const OUR_OWN_WORDS = new Set(['key', 'kind', 'method', 'matcher', 'means', 'dialog', 'flags', 'template']);

type Entry = Resolution & { readonly key: string };

export interface TestKey {
  readonly root: string;
  readonly spec: string;
  readonly titles: readonly string[];
  readonly project: string;
}

/**
 * Which calls each sentence of one test stands for. The elements behind those calls are in the step engine's memory,
 * like those of any test. Each test has a file of its own, so workers never write to the same one.
 */
export class StepMemory {
  readonly problem: string | undefined;
  readonly #path: string;
  readonly #head: string;
  readonly #source: TestSource;
  readonly #known = new Map<string, string>();
  readonly #kept = new Map<string, string>();
  readonly #typed: string[] = [];
  #actionsSoFar = '';

  constructor({ root, spec, titles, project }: TestKey, relearn: boolean) {
    const name =
      (titles.at(-1) ?? '')
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join('-')
        .slice(0, 40) ?? 'test';
    this.#path = join(
      englishStepsFolder(root, spec),
      `${name}-${contentHash(JSON.stringify([titles, project]))}.jsonl`,
    );
    this.#head = JSON.stringify({ version: VERSION, titles, project });
    this.#source = new TestSource(root, spec);
    const [head, ...lines] = readText(this.#path)?.split(/\r?\n/).filter(Boolean) ?? [];
    const file = projectPath(root, this.#path);
    // Only the test's own words may send a file from outside the project.
    const mayReplay = (call: Entry['calls'][number]): boolean =>
      Array.isArray(call.args) &&
      // An answer that was stored without its question is learnt again.
      (call.kind !== 'action' || !call.dialog || call.question !== undefined) &&
      (call.kind !== 'action' ||
        call.method !== 'setInputFiles' ||
        call.args.every(
          (path) => typeof path === 'string' && (this.#source.mentions(path) || isInProject(root, path)),
        ));
    try {
      const { version } = head === undefined ? { version: VERSION } : (JSON.parse(head) as { version: number });
      if (version > VERSION)
        this.problem = `${file} is from a newer Mendwright, so it is not used. Upgrade Mendwright.`;
      else if (version !== VERSION) throw new Error('no version');
      for (const line of relearn || this.problem ? [] : lines) {
        const { key, calls } = JSON.parse(line) as Entry;
        if (calls.every(mayReplay) && this.#isPublic(JSON.stringify(calls)))
          this.#known.set(key, this.#withoutPageText(line));
      }
    } catch {
      this.#known.clear();
      if (!relearn)
        this.problem = `${file} is damaged, so it is not used. Restore it from git, or run with MENDWRIGHT=record.`;
    }
  }

  /** Call once for each step, in order. A step is known by its words and the actions before it, so an edit starts afresh from there. */
  keyFor({ text, intents }: Step): string {
    for (const intent of intents)
      if ((intent.kind === 'fill' || intent.kind === 'search') && !intent.value.variable)
        this.#typed.push(intent.value.text);
    const lasting = this.#hide(text, (value) => !this.#source.mentions(value));
    const key = contentHash(`${this.#actionsSoFar}\n${lasting}`, 12);
    if (!intents.every(isCheck) || /\b(?:it|that)\b/i.test(text)) this.#actionsSoFar = key;
    return key;
  }

  knows(key: string): boolean {
    return this.#known.has(key);
  }

  recall(key: string): Resolution | undefined {
    const line = this.#known.get(key);
    if (line === undefined) return undefined;
    this.#kept.set(key, line);
    const restore = (text: string): string =>
      text.replace(/\{\{(typed|pattern)-(\d+)\}\}/g, (_, form, at: string) =>
        (form === 'typed' ? String : literal)(this.#typed[Number(at)] ?? ''),
      );
    return JSON.parse(line, (_, value: unknown) => (typeof value === 'string' ? restore(value) : value)) as Entry;
  }

  /** What was typed is stored as a placeholder, and comes from the sentence again on a replay. */
  learn(key: string, resolution: Resolution): void {
    const calls = resolution.calls.map((call) => {
      const at =
        call.kind === 'action' && call.method === 'fill' ? this.#typed.lastIndexOf(call.args[0] as string) : -1;
      return at < 0 ? call : { ...call, args: [`{{typed-${at}}}`] };
    });
    const hide = (field: string, value: unknown): unknown =>
      typeof value === 'string' && !OUR_OWN_WORDS.has(field) ? this.#hide(value) : value;
    if (!this.#isPublic(JSON.stringify(calls, hide))) return;
    this.#kept.set(key, this.#withoutPageText(JSON.stringify({ key, ...resolution, calls }, hide)));
  }

  /** Keeps the steps of this run, and drops the rest. */
  save(): void {
    const text = `${[this.#head, ...this.#kept.values()].join('\n')}\n`;
    if (!this.problem && this.#kept.size > 0 && text !== readText(this.#path)?.replaceAll('\r\n', '\n'))
      writeText(this.#path, text);
  }

  /** A step whose locator needs something private is resolved anew in each run, also if an earlier version stored it. */
  #isPublic(calls: string): boolean {
    return replacePrivateShapes(calls, (text) => (this.#source.mentions(text) ? text : '')) === calls;
  }

  /** What a later "it" stands for may be the text of a row. */
  #withoutPageText(line: string): string {
    const entry = JSON.parse(line) as Entry;
    const fit = (phrase: string): string =>
      isQuoted(phrase) && !this.#source.mentions(phrase.slice(1, -1)) ? digested(phrase) : phrase;
    return JSON.stringify({ ...entry, mentioned: entry.mentioned?.map(fit) });
  }

  #hide(text: string, applies: (value: string) => boolean = () => true): string {
    const values = [...this.#typed.entries()]
      .filter(([, value]) => applies(value))
      .flatMap(([at, value]) => [
        { value, placeholder: `{{typed-${at}}}` },
        { value: literal(value), placeholder: `{{pattern-${at}}}` },
      ]);
    return maskValues(text, values, 'verbatim');
  }
}
