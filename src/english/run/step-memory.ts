import { join } from 'node:path';
import type { Edit } from '../../model/patch.js';
import { contentHash } from '../../store/content-hash.js';
import { englishStepsFolder, isInProject, projectPath } from '../../store/paths.js';
import { readText } from '../../store/read-text.js';
import { TestSource } from '../../store/test-source.js';
import { writeText } from '../../store/write-text.js';
import { isCheck } from '../read/intent.js';
import { isQuoted, mask } from '../read/quotes.js';
import type { Step } from '../read/read-steps.js';
import { literal } from '../resolve/patterns.js';
import type { Resolution } from './resolution.js';
import { digested } from '../../secrets/digest.js';
import { maskValues } from '../../secrets/masker.js';
import { replacePrivateShapes } from '../../secrets/shapes.js';

const VERSION = 1;
const OUR_OWN_WORDS = new Set(['key', 'kind', 'method', 'matcher', 'means', 'dialog', 'flags', 'template']);

/** Of the understanding. An earlier one may have guessed at these words, so its calls for them are not replayed. */
const EDITION = 2;
const ONCE_GUESSED =
  /\b(?:list(?:s|ed)?|tables?|rows?|results?|items?|products?|open|returned|and|an?|any|every|all|contains?|includes?)\b/i;

type Entry = Resolution & { readonly key: string; readonly edition?: number };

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
  keyFor({ text, intents, translation = '' }: Step): string {
    for (const intent of intents)
      if ((intent.kind === 'fill' || intent.kind === 'search') && !intent.value.variable)
        this.#typed.push(intent.value.text);
    const lasting = this.#hide(text + translation, (value) => !this.#source.mentions(value));
    const key = contentHash(`${this.#actionsSoFar}\n${lasting}`, 12);
    const wasGuessed = intents.some(
      (intent) => intent.kind === 'reach' || (isCheck(intent) && (intent.negated || ONCE_GUESSED.test(mask(text)))),
    );
    const line = wasGuessed ? this.#known.get(key) : undefined;
    if (line && !(JSON.parse(line) as Entry).edition) this.#known.delete(key);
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
      text.replace(
        /\{\{(typed|pattern)-(\d+)(?::(\d+):(\d+))?\}\}/g,
        (_, form, at: string, start = '0', end = 'Infinity') =>
          (form === 'typed' ? String : literal)(this.#typed[Number(at)]?.slice(Number(start), Number(end)) ?? ''),
      );
    return JSON.parse(line, (_, value: unknown) => (typeof value === 'string' ? restore(value) : value)) as Entry;
  }

  learn(key: string, resolution: Resolution): void {
    const line = this.#lineOf(key, resolution);
    if (line) this.#kept.set(key, line);
  }

  /** The change to the stored file that would make it remember this instead. */
  editFor(key: string, resolution: Resolution): { path: string; range: Omit<Edit, 'file'> } | undefined {
    const found = new RegExp(`^\\{"key":"${key}".*`, 'm').exec(readText(this.#path) ?? '');
    const text = this.#lineOf(key, resolution);
    return found && text
      ? { path: this.#path, range: { start: found.index, end: found.index + found[0].length, text } }
      : undefined;
  }

  /** What was typed is stored as a placeholder, and comes from the sentence again on a replay. */
  #lineOf(key: string, resolution: Resolution): string | undefined {
    const calls = resolution.calls.map((call) => {
      const [value] = call.args;
      if (call.kind !== 'action' || call.method !== 'fill' || typeof value !== 'string' || !value) return call;
      const at = this.#typed.lastIndexOf(value);
      if (at >= 0) return { ...call, args: [`{{typed-${at}}}`] };
      // In "enter quantity 3", only a part of the words is typed.
      const whole = this.#typed.findLastIndex((words) => words.includes(value));
      const start = this.#typed[whole]?.lastIndexOf(value) ?? 0;
      return whole < 0 ? call : { ...call, args: [`{{typed-${whole}:${start}:${start + value.length}}}`] };
    });
    const hide = (field: string, value: unknown): unknown =>
      typeof value === 'string' && !OUR_OWN_WORDS.has(field) ? this.#hide(value) : value;
    if (!this.#isPublic(JSON.stringify(calls, hide))) return undefined;
    return this.#withoutPageText(JSON.stringify({ key, ...resolution, calls, edition: EDITION }, hide));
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
