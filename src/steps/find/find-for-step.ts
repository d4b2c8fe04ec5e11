import { isSameElement } from '../../match/match.js';
import { membersOf, splitAtFrames } from '../../match/chain/segments.js';
import { whyNotRespelled } from '../../match/hooks/lost-word.js';
import { respelledLocators } from '../../match/hooks/respell.js';
import { hooksIn } from '../../match/hooks/written-hooks.js';
import { type Chain, link, printChain } from '../../model/chain.js';
import { find, type Finding, type Search } from './find.js';
import { filled, type ReadOptions } from '../../match/mask-facts.js';
import { countOf, enter } from '../../locators/locate.js';
import { hooksInDocument, hooksLike } from './page-hooks.js';

export interface StepSearch extends Search {
  /** No effect will prove the step, so its locator is all that it has. */
  readonly isCheck: boolean;
  readonly takesFirst?: boolean | undefined;
}

/** Looks once for a test step's element. A check takes what its respelled locator matches, and an action may. */
export async function findForStep(search: StepSearch, readOptions: ReadOptions): Promise<Finding | undefined> {
  const byRespelling = async (): Promise<Finding | undefined> => {
    const respelled = search.among || search.inside ? undefined : await respelledLocator(search, readOptions);
    const finding = respelled && (await find({ ...search, respelled: elementsOf(respelled, search) }, readOptions));
    return finding && { ...finding, respelled };
  };
  if (search.isCheck) {
    const finding = (await byRespelling()) ?? (await find(search, readOptions));
    return finding && { ...finding, isCheck: true, notRespelled: objectionTo(finding, search) };
  }
  const finding = await find(search, readOptions);
  const respelled = finding && !isCertain(finding) ? await byRespelling() : undefined;
  return respelled && isCertain(respelled) ? respelled : finding;
}

const isCertain = ({ match }: Finding): boolean =>
  match.outcome === 'found' && isSameElement(match.best) && match.best.doubts.length === 0;

function objectionTo({ match, sought, place }: Finding, { chain }: Search): string | undefined {
  const entry = chain.slice(0, chain.length - splitAtFrames(chain).local.length);
  if (printChain(entry) !== printChain(place.entry)) return 'its locator no longer finds its frame';
  const subject = (match.outcome === 'found' ? match.best : match.closest)?.candidate;
  return subject && whyNotRespelled(subject, sought);
}

const elementsOf = (local: Chain, { use, takesFirst }: StepSearch): Chain =>
  use.collection ? membersOf(local) : takesFirst ? [...local, link('first')] : local;

/** The links that run in the last frame, in the page's present spelling. The checked value has no say in the choice. */
async function respelledLocator(search: StepSearch, readOptions: ReadOptions): Promise<Chain | undefined> {
  const { testIdAttribute } = readOptions;
  const place = await enter(search.frame, search.chain);
  if (!place) return undefined;
  const remembered = filled(readOptions, search.fingerprint);
  const { prefixed = [] } = remembered;
  const hooks = hooksIn(place.local, testIdAttribute);
  const onPage = (hooks.length > 0 ? await hooksLike(place.frame, hooks, prefixed) : undefined) ?? [];
  const evidence = { testIdAttribute, onPage, inCode: [], prefixed, remembered };
  // What the page's code holds can only rule options out, and is slow to search.
  if (respelledLocators(place.local, evidence).length === 0) return undefined;
  const options = respelledLocators(place.local, { ...evidence, inCode: await hooksInDocument(place.frame, hooks) });
  const counts = await Promise.all(options.map((option) => countOf(place.frame, elementsOf(option, search))));
  if (!search.use.collection) return options[counts.indexOf(1)];
  return new Set(counts.filter(Boolean)).size === 1 ? options[counts.findIndex(Boolean)] : undefined;
}
