// A case is performed with one value for `{{unique}}`, and its test makes another in each run.
import MagicString from 'magic-string';
import { UNIQUE } from '../../english/engine.js';
import { printString } from '../../model/chain.js';
import { nodesOf, parseSource } from '../../source/parse.js';

const DECLARATION = `const ${UNIQUE} = Array.from({ length: 6 }, () => String.fromCharCode(97 + Math.random() * 26)).join('');`;

const asTemplate = (text: string, word: string): string =>
  `\`${text
    .split(word)
    .map((part) =>
      printString(part)
        .slice(1, -1)
        .replaceAll("\\'", "'")
        .replace(/`|\$(?=\{)/g, '\\$&'),
    )
    .join(`\${${UNIQUE}}`)}\``;

/** The lines of a test's body, with a variable wherever a text or a pattern holds the word. */
export function withUniqueVariable(lines: readonly string[], word: string | undefined): readonly string[] {
  const text = lines.join('\n');
  if (word === undefined || !text.includes(word)) return lines;
  const source = new MagicString(text);
  for (const node of nodesOf(parseSource('steps.mts', text).program)) {
    if (node.type !== 'Literal' || !node.raw?.includes(word)) continue;
    const { pattern, flags } = 'regex' in node ? node.regex : { pattern: undefined, flags: '' };
    const written =
      pattern === undefined
        ? asTemplate(String(node.value), word)
        : `new RegExp(${asTemplate(pattern, word)}${flags && `, '${flags}'`})`;
    source.overwrite(node.start, node.end, written);
  }
  return [DECLARATION, '', ...source.toString().split('\n')];
}
