/** Prints what a command found, as JSON or in words, and sets the exit code. */
export function show<Result>(
  result: Result,
  json: boolean | undefined,
  print: (result: Result) => string,
  isOk = true,
): void {
  console.log(json ? JSON.stringify(result, null, 2) : print(result));
  process.exitCode = isOk ? 0 : 1;
}
