import type { Dialog, Page } from '@playwright/test';

/** One of the browser's own dialogs. */
export interface AskedDialog {
  readonly question: string;
  /** An alert has one button, and so asks nothing. */
  readonly isAlert: boolean;
  readonly isPrompt?: boolean | undefined;
  readonly wasAccepted: boolean;
}

export interface DialogAnswer {
  readonly answer: 'accept' | 'dismiss' | undefined;
  /** What a prompt is accepted with, given the text that it offers. */
  readonly reply?: ((offered: string) => string) | undefined;
  /** Whether the answer is meant for this question. By default it is for the first that is asked. */
  readonly isFor?: ((question: string) => boolean) | undefined;
}

/**
 * Answers dialogs while `act` runs, which a dialog would block. A question that the answer is not for gets a no, as it
 * does from Playwright. So does Playwright let a page be left.
 */
export async function answeringDialogs(
  page: Page,
  { answer, reply, isFor }: DialogAnswer,
  act: (asked: readonly AskedDialog[]) => Promise<unknown>,
): Promise<AskedDialog[]> {
  const asked: AskedDialog[] = [];
  const listener = (dialog: Dialog): void => {
    const [type, question] = [dialog.type(), dialog.message()];
    const wasAccepted =
      type === 'beforeunload' ? answer !== 'dismiss' : answer === 'accept' && (isFor?.(question) ?? asked.length === 0);
    asked.push({ question, isAlert: type === 'alert', isPrompt: type === 'prompt', wasAccepted });
    // The test's own listener answers first, and ours then fails.
    setImmediate(
      () =>
        void (wasAccepted ? dialog.accept(reply?.(dialog.defaultValue())) : dialog.dismiss()).catch(() => undefined),
    );
  };
  page.on('dialog', listener);
  await act(asked).finally(() => page.off('dialog', listener));
  return asked;
}
