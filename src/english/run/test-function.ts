/** Playwright's `test`, or one that extends it. */
export interface TestFunction {
  (title: string, body: never): void;
  readonly describe: (title: string, callback: () => void) => void;
  readonly use: (fixtures: never) => void;
}
