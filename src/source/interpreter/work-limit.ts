class TooComplexError extends Error {}

export const isTooComplex = (error: unknown): boolean =>
  error instanceof TooComplexError || error instanceof RangeError;

const WORK_FOR_TEST = 300_000;
const WORK_FOR_TURN = 100;
const MOST_TURNS = 10_000;

/** Ends the following of code that would take too long. */
export class WorkLimit {
  /** A longer list of data is a table, whose loop is followed for one row only. */
  mostRows = 200;
  hasTable = false;
  /** False while a file's top level declares its tests. */
  isInTest = false;
  #left = WORK_FOR_TEST;
  #turns = 0;

  startTest(): void {
    this.isInTest = true;
    this.#left = WORK_FOR_TEST;
    this.#turns = 0;
  }

  /** Values grow with the conditions around them, so work under many of those costs more. */
  spend(conditions: number): void {
    this.charge(1 + 4 * conditions);
    if (this.#left < 0) throw new TooComplexError();
  }

  charge(work: number): void {
    this.#left -= work;
  }

  /** Each turn of a loop that is known to go on raises the limit, so that a long table can be followed. */
  allowTurn(): void {
    if (this.#turns++ < MOST_TURNS) this.#left += WORK_FOR_TURN;
  }

  /** Runs code under a smaller limit of its own, which costs the test nothing. */
  separately<Result>(run: () => Result): Result {
    const left = this.#left;
    this.#left = WORK_FOR_TEST / 10;
    try {
      return run();
    } finally {
      this.#left = left;
    }
  }
}
