import { seriesOf } from '../../match/align.js';
import { mapTexts } from '../../match/map-texts.js';
import type { LiveValues } from '../../secrets/placeholders.js';
import { type Argument, type Chain, isNestedChain, isOptions, type Link, printChain } from '../../model/chain.js';
import type { Phase, StepKey } from '../../model/memory.js';
import { contentHash } from '../../store/content-hash.js';
import { type TestSource, withoutLayout } from '../../store/test-source.js';
import type { StepCall } from '../core/call.js';
import { replacePrivateShapes } from '../../secrets/shapes.js';

/** In a selector: a quoted text, a position, or a word. */
const SELECTOR_PART = /"([^"]*)"|'([^']*)'|nth[\w-]*[(=][^)\s]*|\[\d+\]|[\p{L}\p{N}]+/gu;

/** Gives each step of a test a key that is the same in every run, whatever data the test makes up. */
export class StepKeys {
  readonly #source: TestSource;
  readonly #live: LiveValues;
  readonly #series = new Map<string, { count: number; lastEpoch: number }>();
  /** Counts actions. Reads and checks that repeat between two actions are one step being polled. */
  #epoch = 0;

  constructor(source: TestSource, live: LiveValues) {
    this.#source = source;
    this.#live = live;
  }

  keyFor(call: Pick<StepCall, 'chain' | 'use' | 'usedAt' | 'typed' | 'expected'>, phase: Phase): StepKey {
    if (call.usedAt) this.#source.include(call.usedAt.file);
    const sources: string[] = [];
    const locator = this.#template(call.chain, sources);
    const key = {
      phase,
      action: call.use.action,
      locator,
      source: sources.length > 0 ? contentHash(sources.join(), 6) : undefined,
    };
    const series = seriesOf(key);
    const origin = (): string => contentHash(series, 4);
    for (const text of call.typed ?? []) this.#live.add(text, `typed-${origin()}`, true);
    for (const text of call.expected ?? [])
      if (!this.#source.mentions(text) && this.#live.hide(text) === text) this.#live.add(text, `expected-${origin()}`);

    if (call.use.kind === 'action') this.#epoch++;
    const seen = this.#series.get(series) ?? { count: 0, lastEpoch: -1 };
    if (seen.lastEpoch !== this.#epoch) seen.count++;
    this.#series.set(series, { count: seen.count, lastEpoch: this.#epoch });
    return { ...key, occurrence: seen.count - 1 };
  }

  /** An action that failed and is tried again, as in `toPass`, is still the same step. */
  takeBack(key: StepKey): void {
    this.#series.set(seriesOf(key), { count: key.occurrence, lastEpoch: -1 });
  }

  #template(chain: Chain, sources: string[]): Chain {
    return chain
      .filter(({ method }) => method !== 'describe')
      .map((link) => ({
        method: link.method,
        args: link.args.map((argument, index) => this.#argument(argument, link, index === 0, sources)),
      }));
  }

  #argument(argument: Argument, link: Link, isFirst: boolean, sources: string[]): Argument {
    if (isNestedChain(argument)) return { chain: this.#template(argument.chain, sources) };
    if (isOptions(argument)) {
      return Object.fromEntries(
        Object.entries(argument).map(([name, value]) => [name, this.#argument(value, link, false, sources)]),
      ) as Argument;
    }
    if (isFirst && link.method === 'getByRole') return argument;
    return mapTexts(argument, (text) => {
      // A chain that no source made, such as that of a plain-English step, is taken as written.
      const call = link.at ? this.#source.callAt(link.at) : withoutLayout(printChain([link]));
      if (!link.at) {
        replacePrivateShapes(text, (found) =>
          this.#source.mentions(found) ? found : this.#live.add(found, 'private'),
        );
      }
      if (call.includes(withoutLayout(text))) return this.#live.hide(text);
      sources.push(call);
      if (this.#source.hasLiteral(text)) return this.#live.hide(text);
      const placeholder = (value: string): string => this.#live.add(value, contentHash(call, 4));
      if (!isFirst || !/^(?:locator|frameLocator|getByTestId)$/.test(link.method)) return placeholder(text);
      const templated = text.replace(SELECTOR_PART, (part, double?: string, single?: string) => {
        const quoted = double ?? single;
        if (quoted !== undefined)
          return !quoted || this.#source.hasLiteral(quoted) ? part : part.replace(quoted, () => placeholder(quoted));
        const isWritten =
          /^nth|^\[/.test(part) ||
          (/\d/.test(part) ? /\D/.test(part) && call.includes(part) : this.#source.mentions(part));
        return isWritten ? part : placeholder(part);
      });
      return this.#live.hide(templated);
    });
  }
}
