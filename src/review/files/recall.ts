// Whether memory shows that two locators mean the same element.
import { cssSelectors } from '../../locators/element-locators.js';
import { isRespellingOf, whyEditIsNoRespelling } from '../../match/hooks/lost-word.js';
import { compareNames } from '../../match/names.js';
import { revealed } from '../../match/reveal.js';
import type { ElementFacts, Fingerprint } from '../../model/fingerprint.js';
import { fieldsOf, stringOf, type Fact } from '../../source/fact.js';
import { chainOf, linksOf, plainLocator, type SourceLink } from '../../source/locator.js';
import type { Suite } from '../../source/suite/suite.js';
import type { Trace } from '../../source/suite/trace.js';
import type { Likeness, Recall } from '../steps/compare-locators.js';
import { canonical, rememberedIn } from './memory.js';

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
