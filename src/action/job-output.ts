// The log, the summary and the outputs of a step.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { type Annotation, githubAnnotation } from '../model/markup.js';
import { plainText } from '../model/plain-text.js';

/** GitHub takes 65,536 characters in a comment or a description, and 1 MiB in a summary, at up to 3 bytes for each. */
export const ROOM = { comment: 60_000, summary: 300_000 };

/** Cuts between lines, since half a code span would let page text out of it. */
export function fitted(markdown: string, room: number): string {
  if (markdown.length <= room) return markdown;
  const kept = markdown.slice(0, Math.max(0, markdown.lastIndexOf('\n', room)));
  return `${kept}\n\nThe rest is left out for lack of room.`;
}

export const annotate = (level: Annotation['level'], message: string): void =>
  console.log(githubAnnotation({ level, title: 'Mendwright', lines: message.split('\n') }));

/** The annotations in what `--format github` printed. */
export const annotationsIn = (output: string): string[] => output.match(/^::(?:error|warning|notice) .*/gm) ?? [];

/** The runner obeys commands in the log, even in the middle of a line, and a page's text may end up there. */
export async function withPlainLog<Result>(work: () => Promise<Result>): Promise<Result> {
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}`);
  return work().finally(() => console.log(`\n::${resume}::`));
}

function append(variable: string, text: string): void {
  const file = process.env[variable];
  if (file) appendFileSync(file, `${text}\n`);
}

export const addSummary = (markdown: string): void => append('GITHUB_STEP_SUMMARY', fitted(markdown, ROOM.summary));

export const setOutput = (name: string, value: string): void => append('GITHUB_OUTPUT', `${name}=${plainText(value)}`);
