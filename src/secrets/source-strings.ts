// Any string in a test's source may be a password, so source that is shown or stored leaves its strings out.
import { isSecretField } from './secret-names.js';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Keeps the offsets of edits right while a text is covered. */
const COVER = '\0';
/** A code frame may cut a line off inside a string. */
const STRING = /(["'`])((?:\\.|(?!\1).)*)\1?/g;

/** The contents of the strings in lines that are too few to be parsed. */
export const stringsIn = (lines: string): (Span & { readonly content: string })[] =>
  Array.from(lines.matchAll(STRING), ({ 2: content = '', index }) => ({
    content,
    start: index + 1,
    end: index + 1 + content.length,
  }));

/** The source with these strings covered, and with its length and lines as they were. */
export function covered(source: string, strings: readonly Span[]): string {
  const units = source.split('');
  for (const { start, end } of strings)
    for (let at = start; at < end; at++) if (!/[\r\n]/.test(source.charAt(at))) units[at] = COVER;
  return units.join('');
}

export const withEllipses = (coveredSource: string): string => coveredSource.replace(/\0+/g, '…');

export const withoutStrings = (lines: string, isKept: (content: string) => boolean = () => false): string =>
  withEllipses(
    covered(
      lines,
      stringsIn(lines).filter(({ content }) => !isKept(content)),
    ),
  );

const QUOTED_IN_PROSE = /(?<!\w)(["'`“‘])(.+?)(["'`”’])(?!\w)/g;
const LABEL = /^\p{Lu}[\p{L} ]*$/u;

/** For prose such as a case. Where a line names a secret field, leaves out what it quotes or gives after that name and a colon. */
export const withoutSecretValues = (lines: string): string =>
  lines.replace(/.+/g, (line) => {
    if (!isSecretField(line)) return line;
    return line
      .replace(QUOTED_IN_PROSE, (whole, open: string, text: string, close: string) =>
        LABEL.test(text) && isSecretField(text) ? whole : `${open}…${close}`,
      )
      .replace(/([\w ]+\W?[:=] *)[^\s"'`“‘*]\S*/g, (whole, name: string) => (isSecretField(name) ? `${name}…` : whole));
  });

const TYPING_CALL = /\.(?:fill|type|pressSequentially|insertText)\(\s*(?:(["'`])(?:\\.|(?!\1).)*\1\s*,\s*)?$/;

/** Leaves out only what the lines type. */
export const withoutTypedText = (lines: string): string =>
  lines.replace(/.+/g, (line) => {
    const typed = stringsIn(line).filter(({ start }) => TYPING_CALL.test(line.slice(0, start - 1)));
    // Of `page.fill(selector, text)`, the first string is no typed text.
    return withEllipses(
      covered(
        line,
        typed.filter(({ end }) => !/^.\s*,\s*["'`]/.test(line.slice(end))),
      ),
    );
  });
