import { posix } from 'node:path';
import { identityText } from '../../match/merge-memory.js';
import { isRespellingOf, whyEditIsNoRespelling } from '../../match/hooks/lost-word.js';
import { compareNames } from '../../match/names.js';
import { cssSelectors } from '../../locators/element-locators.js';
import { printChain } from '../../model/chain.js';
import { isOutdatedEffect } from '../../match/proof.js';
import { printRequest, type Effect } from '../../model/effect.js';
import type { ElementFacts, Fingerprint } from '../../model/fingerprint.js';
import { getOrInsert } from '../../model/get-or-insert.js';
import { groupBy } from '../../model/group-by.js';
import type { RememberedStep, RememberedTest, SpecMemory } from '../../model/memory.js';
import { orUserError } from '../../model/or-user-error.js';
import { UserError } from '../../model/user-error.js';
import { fieldsOf, startOf, stringOf, type Fact } from '../../source/fact.js';
import { chainOf, linksOf, plainLocator, type SourceLink } from '../../source/locator.js';
import type { ProjectView } from '../../source/project-view.js';
import { rootsOf } from '../../source/suite/read-config.js';
import type { Trace } from '../../source/suite/trace.js';
import { parseMemory } from '../../store/memory-format.js';
import { prefixOfName, specPrefix } from '../../store/memory-names.js';
import { storedName } from '../../store/paths.js';
import { isVersion1Path, memoriesIn, type MemoryFile } from '../../store/read-memory.js';
import { changed, stronger, type Observation } from '../findings/finding.js';
import type { Likeness, Recall } from '../steps/compare-locators.js';
import type { FileEdit } from './compare-files.js';
import type { Suite } from '../../source/suite/suite.js';
import { revealed } from '../../match/reveal.js';

export const isMemoryFile = (file: string): boolean => /(^|\/)\.mendwright\/memory\/.*\.json$/.test(file);

const tryParse = (text: string | undefined): SpecMemory | UserError | undefined =>
  text === undefined ? undefined : orUserError(() => parseMemory(text));

const listings = new WeakMap<ProjectView, Map<string, string[]>>();

/** The paths of a project's memory files, by their folder and `specPrefix`. */
const listingOf = (project: ProjectView): Map<string, string[]> =>
  getOrInsert(listings, project, () =>
    groupBy(project.files().filter(isMemoryFile), (path) =>
      posix.join(posix.dirname(path), prefixOfName(posix.basename(path)) ?? ''),
    ),
  );

/** `spec` is relative to `root`, the folder of its config. */
function rememberedTests(project: ProjectView, root: string, spec: string): readonly RememberedTest[] {
  const folder = posix.join(root, '.mendwright/memory');
  const paths = listingOf(project).get(posix.join(folder, specPrefix(spec))) ?? [];
  const files = [...paths, posix.join(folder, storedName(spec))].flatMap((path): MemoryFile[] => {
    const memory = tryParse(project.read(path));
    return memory && !(memory instanceof UserError) ? [{ path, state: 'read', memory }] : [];
  });
  return memoriesIn(files).find(({ file }) => file === spec)?.tests ?? [];
}

/** The remembered tests of a spec, under whichever config. */
export const rememberedIn = ({ project, configs }: Suite, spec: string): RememberedTest[] =>
  rootsOf(configs).flatMap((root) => rememberedTests(project, root, posix.relative(`/${root}`, `/${spec}`)));

const captionOf = ({ name, text }: ElementFacts): string => name ?? text ?? '';

/** The text of the element that a link goes by, with the text that the link asks for. */
function soughtText(
  { method, args }: SourceLink,
  element: ElementFacts,
): readonly [string | undefined, string | undefined] {
  const { name, text, attributes = {} } = element;
  if (method === 'getByRole')
    return [stringOf(args[0]) === element.role ? name : undefined, stringOf(fieldsOf(args[1]).get('name'))];
  const own = {
    getByText: text,
    getByLabel: name,
    getByPlaceholder: attributes['placeholder'],
    getByAltText: attributes['alt'],
    getByTitle: attributes['title'],
  }[method];
  return [own, stringOf(args[0])];
}

/** How a link names an element, if it does. Only texts and attributes that identify count. */
function naming(link: SourceLink, element: ElementFacts): Likeness['name'] | undefined {
  const { tag, attributes = {} } = element;
  const argument = stringOf(link.args[0]);
  if (
    argument === undefined ||
    [...fieldsOf(link.args[1]).keys()].some((option) => option !== 'name' && option !== 'exact')
  )
    return undefined;
  if (link.method === 'getByTestId') return argument === attributes['testId'] ? 'identical' : undefined;
  if (link.method === 'locator') {
    // Many elements may share a class, and memory does not keep them all.
    const selectors = cssSelectors({ ...element, classes: [] });
    return selectors.some((selector) => [selector, tag + selector].includes(argument)) ? 'identical' : undefined;
  }
  const [own, sought] = soughtText(link, element);
  if (own === undefined || sought === undefined) return undefined;
  return own === sought ? 'identical' : compareNames(own, sought) === 'equivalent' ? 'equivalent' : undefined;
}

function sameElement(fingerprint: Fingerprint, before: Fact, after: Fact): Likeness | undefined {
  const [old, next] = [chainOf(before), chainOf(after)];
  const target = linksOf(after).links.at(-1);
  const isRespelled =
    old && next && linksOf(before).root.text === linksOf(after).root.text && isRespellingOf(old, next);
  if (isRespelled && target && !fingerprint.lookAlikes?.some((other) => naming(target, other)))
    return { name: 'identical', sameRole: true };
  const name = target && !fingerprint.collection && naming(target, fingerprint);
  if (!target || !name || linksOf(before).root.text !== linksOf(after).root.text) return undefined;
  const keepsScope = after.parts[0]?.text === before.parts[0]?.text;
  const isScoped = linksOf(before).links.length > 1;
  if (!keepsScope && (linksOf(after).links.length > 1 || fingerprint.item || fingerprint.screen.frame))
    return undefined;
  const alsoFits = (other: ElementFacts): boolean => {
    const [own, sought] = soughtText(target, other);
    return (
      naming(target, other) !== undefined ||
      (!fieldsOf(target.args[1]).has('exact') && !!sought && !!own?.toLowerCase().includes(sought.toLowerCase()))
    );
  };
  if (!(keepsScope && isScoped) && fingerprint.lookAlikes?.some(alsoFits)) return undefined;
  const notRespelled = old && next ? whyEditIsNoRespelling(old, next) : 'its locator could not be resolved';
  return { name, sameRole: true, notRespelled };
}

/** Looks locators up in the memory of the old version, so that a change cannot bring its own evidence. */
export function recallFrom(suite: Suite, test: Trace): Recall {
  return (before, after) => {
    const written = test.steps
      .flatMap(({ target }) => [target, ...target.parts])
      .filter((part) => part.form === 'link' && plainLocator(part).text === before.text);
    const chains = [before, ...written].map(chainOf).flatMap((chain) => (chain ? [canonical(chain)] : []));
    const fingerprints = rememberedIn(suite, test.file)
      .filter(({ titles }) => titles.join('\n') === test.titles.join('\n'))
      .flatMap(({ steps }) => steps.filter(({ locator }) => chains.includes(canonical(locator))))
      .flatMap(({ fingerprint }) => fingerprint ?? []);
    const answers = fingerprints.map((fingerprint) =>
      sameElement(revealed(fingerprint, chainOf(after)), before, after),
    );
    return answers.includes(undefined)
      ? undefined
      : (answers.find((answer) => answer?.name === 'equivalent') ?? answers[0]);
  };
}

const canonical = (chain: RememberedStep['locator']): string =>
  JSON.stringify(
    chain.map(({ method, args }) => [method, args]),
    (_, value: unknown) =>
      typeof value === 'object' && value !== null && !Array.isArray(value)
        ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))
        : value,
  );

const contextOf = ({ item, dialog, sections, column, screen }: Fingerprint): string =>
  JSON.stringify([item?.texts, dialog, sections?.[0], column, screen.path, screen.frame]);

const bodiesOf = ({ writes = [] }: Effect = {}): string => JSON.stringify(writes.map(({ body }) => body));

/** An outdated effect only gains its bodies. */
const sendsOtherBodies = (before: Effect | undefined, after: Effect | undefined): boolean =>
  !isOutdatedEffect(before) && bodiesOf(before) !== bodiesOf(after);

const outcomesOf = ({
  writes = [],
  navigations = [],
  popups = [],
  downloads = [],
  failedReads = [],
}: Effect = {}): string =>
  [
    ...[...writes, ...failedReads].map((request) => `${printRequest(request)} ${request.error ?? ''}`),
    ...navigations,
    ...popups,
    ...downloads,
  ]
    .sort()
    .join();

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
  return [
    {
      change,
      message: 'Memory was rewritten, so a heal may aim at another element',
      before: describe(before, old),
      after: describe(after, now),
    },
  ];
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
      return isGone || isSpecChanged(spec)
        ? []
        : [
            changed(
              'config',
              'Memory was dropped for a test that did not change, so another element could be learnt in its place.',
            ),
          ];
    });
    return found.map((each) => ({ ...each, sites, tests: [{ file: spec, title: test.titles.join(' › ') }] }));
  });
}
