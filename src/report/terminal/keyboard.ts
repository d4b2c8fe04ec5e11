import { emitKeypressEvents, type Key } from 'node:readline';
import { createInterface } from 'node:readline/promises';

/** A key that is held, or that bounces, repeats faster than this. It must not answer a question that nobody has read. */
const REPEAT_MS = 250;

export interface Terminal {
  readonly input: NodeJS.ReadStream;
  readonly output: NodeJS.WriteStream;
}

/** Single keys. Those that are pressed while nothing is asked are dropped, except that Ctrl+C always stops. */
export class Keyboard {
  readonly #terminal: Terminal;
  readonly #stop = new AbortController();
  #answer: ((key: string) => void) | undefined;
  #lastAt = -Infinity;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
    emitKeypressEvents(terminal.input);
    terminal.input.setRawMode(true).on('keypress', this.#onKey).on('end', this.#quit).resume();
    process.on('SIGTERM', this.#quit);
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** `q` once the person has stopped the program. */
  key(): Promise<string> {
    return this.signal.aborted ? Promise.resolve('q') : new Promise((resolve) => (this.#answer = resolve));
  }

  /** Empty if the person gives none. */
  async line(prompt: string): Promise<string> {
    const lines = createInterface({ ...this.#terminal, terminal: true });
    const text = await lines.question(prompt, { signal: this.signal }).catch(() => '');
    lines.close();
    this.#terminal.input.setRawMode(true).resume();
    return text.trim();
  }

  close(): void {
    this.#terminal.input.off('keypress', this.#onKey).off('end', this.#quit).setRawMode(false).pause();
    process.off('SIGTERM', this.#quit);
  }

  readonly #quit = (): void => {
    this.#stop.abort();
    this.#answer?.('q');
  };

  readonly #onKey = (_: unknown, { name = '', ctrl, meta }: Key): void => {
    if (ctrl && (name === 'c' || name === 'd')) return this.#quit();
    const isRepeat = performance.now() - this.#lastAt < REPEAT_MS;
    this.#lastAt = performance.now();
    if (ctrl || meta || (isRepeat && /^[amru]$/.test(name))) return;
    this.#answer?.(name);
    this.#answer = undefined;
  };
}
