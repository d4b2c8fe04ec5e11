import { describe, expect, test } from 'vitest';
import { unwrapConfig, wrapConfig } from '../../src/source/config-edit.js';

// Each is the edited file, with what `init` inserts between « and ».
const SHAPES = {
  'defineConfig.ts': `import { defineConfig } from '@playwright/test';\n«import { withMendwright } from 'mendwright';\n»\n/** Docs */\nexport default «withMendwright(»defineConfig({\n  retries: 1,\n})«)»;\n`,
  'double quotes, no semicolons, tight braces.mts': `import {defineConfig} from "@playwright/test"\n«import {withMendwright} from "mendwright"\n»export default «withMendwright(»defineConfig({})«)»\n`,
  'BOM, CRLF and emoji.ts': `\uFEFF// 🎭 é\r\nimport { defineConfig } from '@playwright/test'; // why\r\n«import { withMendwright } from 'mendwright';\r\n»export default «withMendwright(»defineConfig({ name: '🎭' })«)»;`,
  'BOM and no import.js': `\uFEFF«import { withMendwright } from 'mendwright';\n»export default «withMendwright(»{}«)»;`,
  'alias and generics.cts': `import { defineConfig as define } from '@playwright/test';\nimport type { O } from './o';\n«import { withMendwright } from 'mendwright';\n»export default «withMendwright(»define<O>(base, {})«)»;`,
  'identifier.ts': `import type { C } from 'c';\n«import { withMendwright } from 'mendwright';\n»const config: C = {};\nconfig.retries = 2;\nexport default «withMendwright(»config«)»;`,
  'satisfies.ts': `import type { C } from 'c';\n«import { withMendwright } from 'mendwright';\n»export default «withMendwright(»({}) satisfies C«)»;`,
  'as.ts': `«import { withMendwright } from 'mendwright';\n»export default «withMendwright(»{} as const«)»; // end`,
  'conditional and await.mjs': `«import { withMendwright } from 'mendwright';\n»export default «withMendwright(»process.env.CI ? await ci() : local«)»;`,
  'export as default.js': `«import { withMendwright } from 'mendwright';\n»const config = «withMendwright(»{}«)»;\nexport { config as default };`,
  'require.cjs': `// @ts-check\nconst { defineConfig } = require('@playwright/test');\n«const { withMendwright } = require('mendwright');\n»module.exports = «withMendwright(»defineConfig({})«)»;\nconst late = require('late');`,
  'JSDoc type.js': `// @ts-check\n«const { withMendwright } = require('mendwright');\n»/** @type {import('@playwright/test').PlaywrightTestConfig} */\nconst config = {};\nmodule.exports = «withMendwright(»config«)»;`,
  'shebang and directive.cjs': `#!/usr/bin/env node\n"use strict";\n«const { withMendwright } = require("mendwright");\n»exports.default = «withMendwright(»{}«)»;`,
  'shebang alone.mjs': `#!/usr/bin/env node\n«import { withMendwright } from 'mendwright'\n»export default «withMendwright(»{}«)»`,
  'import with module.exports.ts': `import a from 'a';\n«import { withMendwright } from 'mendwright';\n»module.exports = «withMendwright(»a«)»;`,
  'export assignment.cts': `«const { withMendwright } = require('mendwright');\n»export = «withMendwright(»{}«)»;`,
  'one line.js': `«import { withMendwright } from 'mendwright';\n»import a from 'a'; export default «withMendwright(»a«)»;`,
  'opening bracket.cjs': `«const { withMendwright } = require('mendwright');\n»['A'].forEach(need)\nmodule.exports = «withMendwright(»{}«)»`,
  'mentions in comments.ts': `// export default withMendwright(old);\n\n«import { withMendwright } from 'mendwright';\n»export default «withMendwright(»{ name: 'withMendwright()' }«)»;`,
};

describe.each(Object.entries(SHAPES))('%s', (file, marked) => {
  const before = marked.replace(/«[^»]*»/g, '');
  const after = marked.replace(/[«»]/g, '');

  test('is wrapped once, and restored byte for byte', () => {
    expect(wrapConfig(file, before)).toEqual({ state: 'edited', text: after });
    expect(wrapConfig(file, after)).toEqual({ state: 'unchanged' });
    expect(unwrapConfig(file, after)).toEqual({ state: 'edited', text: before });
    expect(unwrapConfig(file, before)).toEqual({ state: 'unchanged' });
  });
});

test.each([
  [`export { default } from './base';`, 'not a config that is written in this file'],
  ['export default function config() {}', 'not a config that is written in this file'],
  ['const c = {};\nc.globalTeardown = "x";\nexport { c as default };', 'not a config that is written in this file'],
  ['', 'not a config that is written in this file'],
  ['export default (async () => ({}))();', 'exports a promise'],
  ['async function load() {}\nconst config = load();\nexport default config;', 'exports a promise'],
  ['module.exports = ports().then(make);', 'exports a promise'],
  ['\nexport default {;', 'syntax error on line 2'],
])('leaves %j to the user', (text, reason) => {
  expect(wrapConfig('a.ts', text)).toEqual({ state: 'manual', reason: expect.stringContaining(reason) });
});

test.each([
  [`import { withMendwright as heal } from 'mendwright';\nexport default heal({});`, 'export default {};'],
  [`import * as m from 'mendwright';\nexport default m.withMendwright({});`, 'export default {};'],
  [`module.exports = require('mendwright').withMendwright({});`, 'module.exports = {};'],
  [
    `import { type MendwrightOptions, withMendwright } from 'mendwright';\nexport default withMendwright({});`,
    `import { type MendwrightOptions } from 'mendwright';\nexport default {};`,
  ],
  [
    `import { withMendwright } from 'mendwright';\nexport default withMendwright(\n  // why\n  define({\n    a: 1,\n  }),\n);`,
    'export default // why\ndefine({\n  a: 1,\n});',
  ],
])('knows and removes a wrapper that the user wrote: %j', (text, restored) => {
  expect(wrapConfig('a.ts', text)).toEqual({ state: 'unchanged' });
  expect(unwrapConfig('a.ts', text)).toEqual({ state: 'edited', text: restored });
});

test('uses an import that is already there', () => {
  const imported = `import { withMendwright as heal } from 'mendwright';\n`;
  expect(wrapConfig('a.ts', `${imported}export default{};`).text).toBe(`${imported}export default heal({});`);
});
