// npm run bench:pairs -- DIR [--json]: the product's matcher on labelled pairs of old and new elements.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadSource } from './support/load-source.mjs';
import { toCandidates, toSought } from './support/pairs-adapter.mjs';

const {
  values: options,
  positionals: [folder],
} = parseArgs({ allowPositionals: true, options: { json: { type: 'boolean' } } });
const sites =
  folder && existsSync(folder)
    ? readdirSync(folder).filter((site) => existsSync(join(folder, site, 'pairs.json')))
    : [];
if (sites.length === 0) {
  console.error(
    'Usage: npm run bench:pairs -- DIR [--json], where DIR holds SITE/pairs.json and SITE/candidates.json.',
  );
  process.exit(2);
}

const { match } = await loadSource('match/match.ts');
const { fitFingerprint } = await loadSource('match/fit-for-git.ts');
const { revealed } = await loadSource('match/reveal.ts');
const read = (site, file) => JSON.parse(readFileSync(join(folder, site, file), 'utf8'));

function measureSite(site) {
  const { pairs } = read(site, 'pairs.json');
  const candidates = toCandidates(read(site, 'candidates.json'));
  return pairs.map(({ target, acceptParentChild, removeForDeletion }) => {
    const sought = toSought(
      target,
      pairs.map((pair) => pair.target).filter((other) => other.xpath !== target.xpath),
    );
    // What memory holds, with the digests in clear that the new page has the words for.
    const stored = fitFingerprint(sought.fingerprint, sought.use.action, []);
    const look = (among) =>
      match(
        { ...sought, fingerprint: revealed(stored, among) },
        { screen: { path: '/' }, candidates: among, remainingTexts: [] },
      );
    const result = look(candidates);
    const isRight = (judged) => acceptParentChild.includes(judged?.candidate.ref);
    return {
      top1: isRight(result.best ?? result.closest ?? result.ranked[0]),
      right: result.outcome === 'found' && isRight(result.best),
      wrong: result.outcome === 'found' && !isRight(result.best),
      pickedAfterDeletion: look(candidates.filter(({ ref }) => !removeForDeletion.includes(ref))).outcome === 'found',
    };
  });
}

const bySite = sites.map(measureSite);
const all = bySite.flat();
const share = (results, figure) => results.filter((result) => result[figure]).length / results.length;
const figures = Object.keys(all[0]);

if (options.json) {
  console.log(
    JSON.stringify({ pairs: all.length, ...Object.fromEntries(figures.map((figure) => [figure, share(all, figure)])) }),
  );
} else {
  console.log(`${all.length} pairs on ${sites.length} sites. Share of all pairs (lowest–highest site):`);
  for (const figure of figures) {
    const shares = bySite.map((results) => share(results, figure));
    console.log(
      `${figure.padEnd(20)} ${share(all, figure).toFixed(3)} (${Math.min(...shares).toFixed(2)}–${Math.max(...shares).toFixed(2)})`,
    );
  }
}
