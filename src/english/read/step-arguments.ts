import type { CaseStep } from '../../cases/case.js';
import { quote } from './quotes.js';
import type { StepSource } from './read-steps.js';

const FOLLOWING = /\b(?:the following|these|this)(?: [a-z]+)??(?= (?:in|into|is|are|should)\b|:?$)/i;
const FILLS = /\b(?:fill|enter|complete)/i;

/** A step of a feature, with its table or text written into the sentence. Neither is ever left out. */
export function withArgument({ text, line, table, docString }: CaseStep): StepSource {
  const sentence = text.replace(/:$/, '');
  const holding = (words: string): StepSource => ({
    line,
    text: FOLLOWING.test(sentence) ? sentence.replace(FOLLOWING, () => words) : `${sentence} ${words}`,
  });
  if (docString !== undefined)
    return docString.includes('\n') && /\b(?:type|enter|write|fill|paste)/i.test(text)
      ? { text, line, problem: 'a text of several lines cannot be typed. Put it in a variable, such as $NOTES.' }
      : holding(quote(docString.replace(/\s+/g, ' ')));
  if (!table) return { text, line };
  const [header = [], ...rows] = table;
  if (header.length === 1 && !FILLS.test(text)) return holding(table.flat().map(quote).join(', '));
  const pairs =
    header.length === 2
      ? table.slice(/^(?:field|label|name)$/i.test(header[0] ?? '') && /^value$/i.test(header[1] ?? '') ? 1 : 0)
      : rows.length === 1
        ? header.map((name, at) => [name, rows[0]?.[at]])
        : [];
  return FILLS.test(text) && pairs.length > 0
    ? {
        line,
        text: `fill in ${pairs.map(([name = '', value = '']) => `${quote(name)} with ${quote(value)}`).join(', ')}`,
      }
    : { text, line, problem: 'a table can give the fields and values of a form, or one column of texts to see.' };
}
