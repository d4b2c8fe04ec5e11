/** For work whose only way to say "there is none" is to throw, such as parsing. */
export function orUndefined<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
