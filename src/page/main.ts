import { OverLimit } from '../model/limits.js';
import { type DescribeRequest, type Description, PAGE_API_KEY, type PageApi } from '../model/page-api.js';
import { activity } from './activity.js';
import { describeCollection } from './collections.js';
import { contents } from './contents.js';
import { describeElement, describeScreen } from './describe.js';
import { fieldValues } from './field-values.js';
import { hooksHolding, prefixedClasses, searchCode } from './hooks.js';
import { inventory, isOnShow } from './inventory.js';
import { listPosition, placeAmong } from './items.js';
import { locatorEvidence } from './locator-evidence.js';
import { lookAlikesOf } from './look-alikes.js';
import { rankOf, similarSelectors } from './similar.js';
import { forgetMarkup, forgetStaleMarkup, keepMarkup } from './markup-cache.js';
import { mark } from './mark.js';
import { noteShown } from './new-elements.js';
import { elementsOf, refOf, refOfGroup } from './refs.js';
import { inputOf } from './role.js';
import { routeApi } from './route-api.js';
import { search, twinsAmong } from './search.js';
import { survey } from './survey.js';
import { targetsInView } from './targets.js';
import { elementsUnder, forgetAll, isRendered, queryMarkup, shadowRootsOf } from './tree.js';
import { startWatch, watchedChange } from './watch.js';
import { searchWidely } from './wide-search.js';

function describe(
  elements: readonly Element[],
  { testIdAttribute, as, first, mustShow, ranked, watch, prefixes, reader }: DescribeRequest,
): Description {
  const prefixed = prefixes?.length && elements[0] ? prefixedClasses(elements[0], prefixes) : undefined;
  const found = {
    count: elements.length,
    prefixed,
    screen: describeScreen(),
    lookAlikes: [],
    contents: reader ? contents(elements, reader) : undefined,
  };
  if (as === 'collection')
    return { ...found, ...describeCollection(elements, elementsUnder(document), testIdAttribute) };
  const [element] = elements;
  if (!element || (elements.length > 1 && !first)) return found;
  if (mustShow && !isRendered(element)) return { ...found, count: 0 };
  const target = describeElement(element, testIdAttribute, 'target');
  const lookAlikes = lookAlikesOf(element, testIdAttribute);
  const position =
    listPosition(element) ??
    placeAmong(
      element,
      twinsAmong(
        lookAlikes.flatMap(({ ref }) => elementsOf(ref)),
        element,
      ),
    );
  const ended = watch && watchedChange();
  if (watch) startWatch(element, watch);
  return {
    ...found,
    target: { ...target, position, rank: ranked || elements.length > 1 ? rankOf(element) : undefined },
    lookAlikes,
    ended,
    fields: watch?.aspect === 'page' ? fieldValues() : undefined,
  };
}

const api: PageApi = {
  ...routeApi,
  describe,
  search,
  searchWidely,
  refOfAll: refOfGroup,
  refsOf: (elements) => elements.map(refOf),
  noteShown,
  isWrapper: ([element, ...others]) => !!element && others.length === 0 && !inputOf(element),
  hooks: (_, fragments) => hooksHolding(fragments),
  prefixed: ([element], prefixes) => prefixedClasses(element, prefixes),
  searchCode: (_, patterns) => searchCode(patterns),
  contents,
  screen: describeScreen,
  activity: (_, ref) => activity(ref === null ? undefined : elementsOf(ref)[0]),
  survey,
  targets: (_, use) => targetsInView(use),
  fieldValues,
  inventory: (_, testIdAttribute) => inventory(testIdAttribute),
  mark: (_, request) => mark(request),
  similarSelectors: (_, ref) => similarSelectors(elementsOf(ref)),
  locatorEvidence: (_, request) => locatorEvidence(request),
  compareWithRefs(elements, refs) {
    const members = new Set(refs.flatMap(elementsOf));
    const others = elements.filter((element) => !members.has(element));
    const index = elements.findIndex((element) => members.has(element));
    if (index < 0 || elements.length - others.length < members.size) return null;
    return { index, others: others.length, areOthersHidden: !others.some(isOnShow) };
  },
  watch(_, request) {
    for (const element of elementsOf(request.ref)) startWatch(element, request);
    return null;
  },
  changeSince: (_, id) => watchedChange(id)?.change ?? null,
};

/** Every step of a first recording makes these calls. A search never relies on what an earlier call has read. */
const RECORDING_CALLS: readonly string[] = ['describe', 'fieldValues', 'contents'];

/** An observer does not see into shadow roots, nor that a custom element gets one when it is defined. */
const mayChangeUnseen = (): boolean => shadowRootsOf(document).length + queryMarkup(':not(:defined)').length > 0;

/** Arguments and answers travel as JSON, which is several times faster than Playwright's own serialisation. */
function call(method: keyof PageApi, elements: readonly Element[], argument: string): string {
  const isRecording = RECORDING_CALLS.includes(method);
  try {
    if (isRecording) forgetStaleMarkup();
    else forgetMarkup();
    const answer = api[method](elements, JSON.parse(argument) as never);
    if (isRecording && !mayChangeUnseen()) keepMarkup();
    else forgetMarkup();
    return JSON.stringify({ answer });
  } catch (error) {
    return JSON.stringify(error instanceof OverLimit ? { limit: error.message } : { fault: String(error) });
  } finally {
    forgetAll();
  }
}

const key = Symbol.for(PAGE_API_KEY);
if (!(key in globalThis)) Object.defineProperty(globalThis, key, { value: call });
