import { isSourceFile } from './parse.js';
import type { Project } from './project.js';

/** A file's content in a form that comments, quotes and layout leave alone. */
export function codeOf(project: Project, file: string): string | undefined {
  const source = isSourceFile(file) ? project.parsed(file) : undefined;
  if (!source || source.problem) return project.read(file)?.replaceAll('\r\n', '\n');
  return JSON.stringify(source.program, function (this: { type?: string }, key, value: unknown) {
    const isLayout = this.type !== undefined && (key === 'start' || key === 'end' || key === 'raw');
    return isLayout ? undefined : typeof value === 'bigint' ? String(value) : value;
  });
}
