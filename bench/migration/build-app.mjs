import { basename, join } from 'node:path';
import { build } from 'esbuild';

/** Bundles the app for one library, as the backend's `assets`. */
export async function buildApp(library, { bugs = false } = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'app', library, 'main.jsx')],
    outdir: 'assets',
    write: false,
    bundle: true,
    minify: true,
    jsx: 'automatic',
    define: { SEEDED_BUGS: String(bugs) },
  });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
}
