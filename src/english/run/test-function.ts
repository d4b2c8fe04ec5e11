import { compileFunction } from 'node:vm';
import type { Page, TestInfo } from '@playwright/test';

/** Playwright's `test`, or one that extends it. */
export interface TestFunction {
  (title: string, body: never): void;
  readonly describe: (title: string, callback: () => void) => void;
  readonly use: (fixtures: never) => void;
}

export type RunSteps = (page: Page, testInfo: TestInfo) => Promise<void>;

/** Playwright takes a test's place from the stack, so the call is made from code that claims to be there. */
export function callFrom(
  { file, line }: { file: string; line: number },
  declare: (...args: never[]) => void,
  ...args: unknown[]
): void {
  Reflect.apply(
    compileFunction('declare(...args)', ['declare', 'args'], { filename: file, lineOffset: line - 1 }),
    undefined,
    [declare, args],
  );
}
