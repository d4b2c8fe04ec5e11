import { renamings } from '../../match/chain/marks.js';
import { type Chain, distinctChains, link, type Link, optionsOf } from '../../model/chain.js';
import type { Candidate } from '../../model/fingerprint.js';
import { betterOptions, completed } from '../heal/better-locator.js';
import type { Finding } from '../find/find.js';
import type { ReadOptions } from '../../match/mask-facts.js';
import { locate } from '../../locators/locate.js';
import { callPage } from '../../browser/page-call.js';

const MAX_OPTIONS = 40;

/** The same link as a selector, for a place in the source that only takes text. */
function asSelector(made: Link, { testIdAttribute }: ReadOptions): Link {
  const [subject] = made.args;
  const { name } = optionsOf(made);
  if (typeof subject !== 'string' || made.at) return made;
  if (made.method === 'getByTestId') return link('locator', `[${testIdAttribute}=${JSON.stringify(subject)}]`);
  return made.method === 'getByRole' && typeof name === 'string'
    ? link('locator', `role=${subject}[name=${JSON.stringify(name)}]`)
    : made;
}

/** A repair needs a choice: one place in the source may serve several elements, hold a variable, or be a constant. */
export async function confirmedLocators(
  finding: Finding,
  element: Candidate,
  readOptions: ReadOptions,
): Promise<Chain[]> {
  const { place, sought } = finding;
  const generated = betterOptions(finding, element, readOptions).slice(0, MAX_OPTIONS);
  const { text } = element;
  const isWorded =
    sought.use.kind === 'presence' && text && !text.includes('{{') && !readOptions.live.holdsSecret(text);
  const options = [...generated, ...(isWorded ? [[link('getByText', text, { exact: true })]] : [])];
  const all = options.flatMap((option) => [option, option.map((made) => asSelector(made, readOptions))]);
  const confirmed = async (chains: readonly Chain[]): Promise<Chain[]> => {
    const distinct = distinctChains(chains);
    const answers = await Promise.all(
      distinct.map((option) => callPage(place.frame, 'areRef', element.ref, locate(place.frame, option))),
    );
    return distinct.filter((_, index) => answers[index]);
  };
  const [found, renamed] = await Promise.all([
    confirmed(all),
    confirmed(renamings(place.local, sought.fingerprint, element)),
  ]);
  return [
    ...found.map((option) => completed(finding, option)),
    ...renamed.map((option) => [...place.entry, ...option]),
  ];
}
