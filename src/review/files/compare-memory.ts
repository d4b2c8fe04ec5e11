import { posix } from 'node:path';
import { identityText } from '../../match/merge-memory.js';
import { compareNames } from '../../match/names.js';
import { isOutdatedEffect } from '../../match/proof.js';
import { printChain } from '../../model/chain.js';
import { printRequest, type Effect } from '../../model/effect.js';
import type { ElementFacts, Fingerprint } from '../../model/fingerprint.js';
import type { RememberedStep } from '../../model/memory.js';
import { UserError } from '../../model/user-error.js';
import { startOf } from '../../source/fact.js';
import type { ProjectView } from '../../source/project-view.js';
import { storedName } from '../../store/paths.js';
import { isVersion1Path } from '../../store/read-memory.js';
import { changed, stronger, type Observation } from '../findings/finding.js';
import type { FileEdit } from './compare-files.js';
import { canonical, rememberedTests, tryParse } from './memory.js';

const captionOf = ({ name, text }: ElementFacts): string => name ?? text ?? '';

const contextOf = ({ item, dialog, sections, column, screen }: Fingerprint): string =>
  JSON.stringify([item?.texts, dialog, sections?.[0], column, screen.path, screen.frame]);

const bodiesOf = ({ writes = [] }: Effect = {}): string => JSON.stringify(writes.map(({ body }) => body));

/** An outdated effect only gains its bodies. */
const sendsOtherBodies = (before: Effect | undefined, after: Effect | undefined): boolean =>
  !isOutdatedEffect(before) && bodiesOf(before) !== bodiesOf(after);

function outcomesOf(effect: Effect = {}): string {
  const { writes = [], navigations = [], popups = [], downloads = [], failedReads = [] } = effect;
  const requests = [...writes, ...failedReads].map((request) => `${printRequest(request)} ${request.error ?? ''}`);
  return [...requests, ...navigations, ...popups, ...downloads].sort().join();
}

const DROPPED = changed(
  'config',
  'Memory was dropped for a test that did not change, so another element could be learnt in its place.',
);

function compareEntries(before: RememberedStep, after: RememberedStep): Observation[] {
  const [old, now] = [before.fingerprint, after.fingerprint];
  if (!old || !now) return [];
  const identity = (element: Fingerprint): string =>
    captionOf(element)
      ? ''
      : JSON.stringify([element.icon, element.label, element.attributes?.['testId'], element.attributes?.['id']]);
  const isSubject = /^(to[A-Z]|waitFor|inner|textContent|inputValue)/.test(before.action);
  const name =
    captionOf(old) === captionOf(now)
      ? 'identical'
      : compareNames(captionOf(old), captionOf(now), { language: old.screen.language });
  const doubt =
    contextOf(old) !== contextOf(now)
      ? 'it stands in another context'
      : identity(old) !== identity(now)
        ? 'it has no name, and its other marks changed'
        : outcomesOf(before.effect) !== outcomesOf(after.effect) || sendsOtherBodies(before.effect, after.effect)
          ? 'its effect changed'
          : undefined;
  if (name === 'identical' && old.role === now.role && !doubt) return [];
  const describe = (step: RememberedStep, element: Fingerprint): string =>
    `${printChain(step.locator)} is ${element.role ?? element.tag} "${captionOf(element)}"`;
  const change = {
    kind: 'locator',
    use: isSubject ? 'subject' : 'action',
    basis: 'memory',
    name,
    sameRole: old.role === now.role,
    doubt,
  } as const;
  const message = 'Memory was rewritten, so a heal may aim at another element';
  return [{ change, message, before: describe(before, old), after: describe(after, now) }];
}

/** `isSpecChanged` says whether the tests behind a memory file changed too, which explains entries that are gone. */
export function compareMemory(
  { file, before, after }: FileEdit,
  projects: { readonly before: ProjectView; readonly after: ProjectView },
  isSpecChanged: (spec: string) => boolean,
): Observation[] {
  const [old, now] = [tryParse(before), tryParse(after)];
  const sites = [startOf(file)];
  if (now instanceof UserError)
    return [{ ...changed('config', `The memory file ${now.message}, so its tests will not heal.`), sites }];
  const edited = old instanceof UserError ? now : (old ?? now);
  if (!edited) return [];
  const root = file.slice(0, file.indexOf('.mendwright/memory/'));
  // A new file takes the place of the same test in a file of format 1 that is left standing.
  const version1 = posix.join(root, '.mendwright/memory', storedName(edited.file));
  const shadowed =
    edited === now && !isVersion1Path(file) && projects.after.read(version1) !== undefined
      ? rememberedTests(projects.before, root, edited.file).filter((test) =>
          edited.tests.some((other) => identityText(other) === identityText(test)),
        )
      : [];
  if (edited === now && shadowed.length === 0) return [{ ...stronger('Memory was learnt.'), sites }];
  const spec = posix.join(root, edited.file);
  const successors = rememberedTests(projects.after, root, edited.file);
  const source = projects.after.read(spec)?.replaceAll('\\', '');
  return (edited === now ? shadowed : edited.tests).flatMap((test) => {
    const isGone =
      source === undefined ||
      (!test.computedTitle && !test.titles.every((title) => source.includes(title.replaceAll('\\', ''))));
    const sameTitles = successors.filter(({ titles }) => titles.join('\n') === test.titles.join('\n'));
    const open = [...((sameTitles.find(({ variant }) => variant === test.variant) ?? sameTitles[0])?.steps ?? [])];
    const take = (fits: (step: RememberedStep) => boolean): RememberedStep | undefined =>
      open.some(fits) ? open.splice(open.findIndex(fits), 1)[0] : undefined;
    const exact = test.steps.map((step) =>
      take((other) => other.action === step.action && canonical(other.locator) === canonical(step.locator)),
    );
    const found = test.steps.flatMap((step, index) => {
      const successor = exact[index] ?? take((other) => other.action === step.action && other.phase === step.phase);
      if (successor?.fingerprint || !step.fingerprint) return successor ? compareEntries(step, successor) : [];
      return isGone || isSpecChanged(spec) ? [] : [DROPPED];
    });
    return found.map((each) => ({ ...each, sites, tests: [{ file: spec, title: test.titles.join(' › ') }] }));
  });
}
