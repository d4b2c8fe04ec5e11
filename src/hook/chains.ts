import { fileURLToPath } from 'node:url';
import { types } from 'node:util';
import type { Page } from '@playwright/test';
import { type Argument, type Chain, link, type Link, type SourceLocation } from '../model/chain.js';
import { LOCATOR_METHODS } from '../locators/locate.js';
import { projectPath } from '../store/paths.js';
import type { PrivateLocator } from './internals.js';

type Factory = (this: object, ...args: unknown[]) => unknown;

interface Origin {
  readonly parent: Origin | Chain;
  readonly method: string;
  readonly args: readonly unknown[];
  readonly trace: { readonly stack?: string };
  chain?: Chain;
}

const STACK_DEPTH = 3;
const FRAME = /^\s*at (?:.*? \()?(.+):(\d+):(\d+)\)?$/;

/** Knows which calls made each locator, and where. Playwright itself keeps only a selector. */
export class Chains {
  readonly #origins = new WeakMap<object, Origin>();
  readonly #lastUsed = new Map<string, Origin>();
  #isWatching = false;
  #isInFactory = false;

  constructor(private readonly root: string) {}

  /** The first page leads to the prototypes. Locators stay real objects, so `expect` accepts them. */
  watch(page: Page): void {
    if (this.#isWatching) return;
    this.#isWatching = true;
    for (const sample of [page, page.mainFrame(), page.locator('html'), page.frameLocator('iframe')]) {
      const prototype = Object.getPrototypeOf(sample) as Record<string, Factory | undefined>;
      for (const method of LOCATOR_METHODS) {
        const original = prototype[method];
        if (original) prototype[method] = this.#wrap(method, original);
      }
    }
  }

  /** A selector that no locator made, as in `page.click(selector)`, is a chain of one link. */
  chainOfSelector(selector: string, usedAt: SourceLocation | undefined): Chain {
    return [{ ...link('locator', selector), at: usedAt }];
  }

  chainFor(selector: string, usedAt: SourceLocation | undefined): Chain {
    const origin = this.#lastUsed.get(withoutVisibility(selector));
    return origin ? this.#chainOf(origin) : this.chainOfSelector(selector, usedAt);
  }

  forgetUses(): void {
    this.#lastUsed.clear();
  }

  #wrap(method: string, original: Factory): Factory {
    const make = (self: object, args: unknown[]): unknown => {
      if (this.#isInFactory) return original.apply(self, args);
      this.#isInFactory = true;
      try {
        const made = original.apply(self, args) as object;
        this.#remember(made, { parent: this.#originOf(self), method, args, trace: traceAbove(factory) });
        return made;
      } finally {
        this.#isInFactory = false;
      }
    };
    function factory(this: object, ...args: unknown[]): unknown {
      return make(this, args);
    }
    return Object.defineProperty(factory, 'name', { value: method });
  }

  #remember(made: object, origin: Origin): void {
    this.#origins.set(made, origin);
    const { _selector: selector } = made as Partial<PrivateLocator>;
    if (selector === undefined) return;
    // Every method reads the selector just before it sends it, which tells this locator from others with the same one.
    const key = withoutVisibility(selector);
    Object.defineProperty(made, '_selector', {
      enumerable: true,
      get: () => (this.#lastUsed.set(key, origin), selector),
    });
  }

  #originOf(owner: object): Origin | Chain {
    const { _selector: selector } = owner as Partial<PrivateLocator>;
    return (
      this.#origins.get(owner) ??
      (selector === undefined ? [] : (this.#lastUsed.get(withoutVisibility(selector)) ?? [link('locator', selector)]))
    );
  }

  #chainOf(origin: Origin | Chain): Chain {
    if (!('method' in origin)) return origin;
    const last = (): Link => ({
      method: origin.method,
      args: origin.args.map((argument) => this.#argument(argument)).filter((argument) => argument !== undefined),
      at: this.#placeOf(origin),
    });
    return (origin.chain ??= [...this.#chainOf(origin.parent), last()]);
  }

  #argument(value: unknown): Argument | undefined {
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
    if (typeof value !== 'object' || value === null) return undefined;
    if (types.isRegExp(value)) return { regex: value.source, flags: value.flags };
    if ('_selector' in value) return { chain: this.#chainOf(this.#originOf(value)) };
    const options = Object.entries(value)
      .map(([name, option]) => [name, this.#argument(option)] as const)
      .filter(([, option]) => option !== undefined);
    return options.length > 0 ? (Object.fromEntries(options) as Argument) : undefined;
  }

  #placeOf({ trace }: Origin): SourceLocation | undefined {
    for (const text of trace.stack?.split('\n') ?? []) {
      const [, file, line, column] = FRAME.exec(text) ?? [];
      if (!file || /^node:|[/\\]node_modules[/\\]|^<anonymous>/.test(file)) continue;
      return {
        file: projectPath(this.root, file.startsWith('file:') ? fileURLToPath(file) : file),
        line: Number(line),
        column: Number(column),
      };
    }
    return undefined;
  }
}

/** `locateOnlyVisible` adds these parts on the way out. */
const withoutVisibility = (selector: string): string => selector.replaceAll(' >> visible=true', '');

/** The stack is turned into text, and source-mapped, only if it is ever read. */
function traceAbove(factory: Factory): { readonly stack?: string } {
  const trace = {};
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = STACK_DEPTH;
  Error.captureStackTrace(trace, factory);
  Error.stackTraceLimit = limit;
  return trace;
}
