const TEXT = />([^<>]+)(?=<)/g;
const QUOTED = /(?<=(["']|&quot;))[^"'<>&]+(?=\1)/g;

/** The texts and quoted values in a document. An app may send any of them as the data of a record. */
export const valuesInMarkup = (html: string): string[] => [
  ...Array.from(html.matchAll(TEXT), ([, text = '']) => text.trim()),
  ...(html.match(QUOTED) ?? []),
];
