/** Splits at each match of `separator` that is outside quotes and brackets. Each piece knows what stood before it. */
export function splitTopLevel(text: string, separator: RegExp): { readonly before: string; readonly piece: string }[] {
  const sticky = new RegExp(separator.source, 'y');
  const pieces: { before: string; piece: string }[] = [];
  let [start, depth, quote, before] = [0, 0, '', ''];
  for (let index = 0; index < text.length; index++) {
    const char = text.charAt(index);
    sticky.lastIndex = index;
    const found = !quote && depth === 0 ? sticky.exec(text)?.[0] : undefined;
    if (found) {
      pieces.push({ before, piece: text.slice(start, index) });
      [before, start] = [found, index + found.length];
      index = start - 1;
      if (found === '[') depth++;
    } else if (char === '\\') index++;
    else if (quote) quote = char === quote ? '' : quote;
    else if (char === '"' || char === "'") quote = char;
    else if (char === '(' || char === '[') depth++;
    else if (char === ')' || char === ']') depth--;
  }
  return [...pieces, { before, piece: text.slice(start) }];
}

const defaultEngine = (part: string): string =>
  /^\(*\/\/|^\.\./.test(part) ? 'xpath' : /^["']/.test(part) ? 'text' : 'css';

/** The parts of a Playwright selector between its `>>`s. `before`, `lead` and `body` together give the text back. */
export const selectorParts = (selector: string): Record<'before' | 'lead' | 'engine' | 'body', string>[] =>
  splitTopLevel(selector, /\s*>>\s*/).map(({ before, piece }) => {
    const [, lead = '', engine = defaultEngine(piece.trim()), body = piece] =
      /^(\s*([\w:-]+)\s*=)(.*)$/s.exec(piece) ?? [];
    return { before, lead, engine, body };
  });
