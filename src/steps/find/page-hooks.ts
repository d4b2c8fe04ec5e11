import type { Frame } from '@playwright/test';
import { ask, callPage } from '../../browser/page-call.js';
import { codePatterns } from '../../match/hooks/code-patterns.js';
import { fragmentsFor } from '../../match/hooks/respell.js';
import { type PageHook, printHook, type WrittenHook } from '../../model/hook.js';
import type { CodePatterns } from '../../model/page-api.js';

const MAX_SCRIPTS = 40;

interface CodeFile {
  readonly kind: keyof CodePatterns;
  readonly text: string;
}

/** The page's hooks that share a word with these. Undefined where the page gave no answer. */
export const hooksLike = (
  frame: Frame,
  hooks: readonly WrittenHook[],
  prefixed: readonly string[] = [],
): Promise<readonly PageHook[] | undefined> =>
  callPage(frame, 'hooks', [...fragmentsFor(hooks, prefixed), ...hooks.flatMap(({ value }) => value || [])]);

/** The hooks that the document's own styles and inline scripts hold, as `printHook` gives them. */
export async function hooksInDocument(frame: Frame, hooks: readonly WrittenHook[]): Promise<string[]> {
  const { found = [] } = (await callPage(frame, 'searchCode', hooks.map(codePatterns))) ?? {};
  return hooks.filter((_, index) => found[index]).map(printHook);
}

/** The same for the files that the page has loaded as well. */
export async function hooksInCode(frame: Frame, hooks: readonly WrittenHook[]): Promise<string[]> {
  const { found = [], addresses = [] } = (await callPage(frame, 'searchCode', hooks.map(codePatterns))) ?? {};
  const files = hooks.every((_, index) => found[index]) ? [] : await loadedFiles(frame, addresses);
  const isInFile = (hook: WrittenHook): boolean =>
    files.some(({ kind, text }) => new RegExp(codePatterns(hook)[kind], 'u').test(text));
  return hooks.filter((hook, index) => found[index] || isInFile(hook)).map(printHook);
}

/** Playwright keeps only the latest requests, so the app's own earlier scripts are fetched again. */
async function loadedFiles(frame: Frame, addresses: readonly string[]): Promise<CodeFile[]> {
  const page = frame.page();
  const kept = ((await ask(page.requests())) ?? []).filter((request) =>
    /^(?:script|stylesheet)$/.test(request.resourceType()),
  );
  const earlier = addresses.filter(
    (url) => URL.parse(url)?.origin === URL.parse(frame.url())?.origin && !kept.some((each) => each.url() === url),
  );
  const answers = [
    ...kept.map((request) => request.response()),
    ...earlier.slice(0, MAX_SCRIPTS).map((url) => page.request.get(url)),
  ];
  const texts = await Promise.all(answers.map((answer) => ask(answer.then((response) => response?.text()))));
  return texts.map((text = '', index) => ({
    kind: kept[index]?.resourceType() === 'stylesheet' ? 'style' : 'script',
    text: text.replaceAll('\\', ''),
  }));
}
