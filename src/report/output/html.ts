import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { picturePath } from '../../store/pictures.js';
import { type PageData, screenshotOf } from '../report.js';

/** Pictures are embedded in the order of the entries, until there are this many bytes of them. */
const MAX_PICTURE_BYTES = 15_000_000;

const bundled = (name: string): string => readFileSync(createRequire(import.meta.url).resolve(name), 'utf8');

const sha256 = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** With no `<`, no text can end the element or open a comment. */
const dataElement = (id: string, data: unknown): string =>
  `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`;

function picturesFor(root: string, { report }: PageData): Map<string, string> {
  const stored = (name: string): readonly [string, string] => [name, picturePath(root, name)];
  const paths = report.entries.flatMap((entry) => {
    const names = entry.steps.flatMap(({ before, after }) => [before, after].flatMap((shot) => shot?.picture ?? []));
    const screenshot = entry.choice?.picture ?? screenshotOf(entry);
    return screenshot ? [...names.map(stored), [screenshot, resolve(root, screenshot)] as const] : names.map(stored);
  });
  const pictures = new Map<string, string>();
  let bytes = 0;
  for (const [name, path] of new Map(paths)) {
    const png = readFileSync(path);
    if ((bytes += png.length) > MAX_PICTURE_BYTES) break;
    pictures.set(name, png.toString('base64'));
  }
  return pictures;
}

/** One file that loads nothing else, and runs no script but its own. Pictures come last, so that it works before they are read. */
export function printHtml(root: string, data: PageData): string {
  const [script, style] = [bundled('#report-script'), bundled('#report-style')];
  const pictures = picturesFor(root, data);
  const policy = `default-src 'none'; script-src ${sha256(script)}; style-src ${sha256(style)}; img-src data:${data.served ? " 'self'" : ''}; connect-src 'self'; base-uri 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="referrer" content="same-origin">
<title>Mendwright report</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<div id="app"></div>
<noscript>This report needs JavaScript. For text, run: npx mendwright report --format markdown</noscript>
${dataElement('data', data)}
${dataElement('pictures', [...pictures.keys()])}
<script>${script}</script>
${[...pictures.values()].map((base64, index) => `<script type="text/plain" id="picture-${index}">${base64}</script>`).join('\n')}
</body>
</html>
`;
}
