import { readChain, startsWithLocatorCall } from '../../match/chain/read-chain.js';
import { link, type Chain } from '../../model/chain.js';
import { UnclearStep, type Phrase } from './intent.js';

const SELECTOR =
  /^(?:[#.[]\S|\(?\/\/|(?:css|xpath|text|id|role)=|[a-z][\w-]*(?:[#[:.][\w-]| [>+~] | [#.[][\w-])|(?:h[1-6]|li|tr|td|ul|nav|main|body|textarea)(?: \w+)*$)/;

/** The locator that a phrase gives in backticks. Other words in backticks, such as `Save`, are only quoted. */
export function readLocator(phrase: Phrase): Chain | undefined {
  const source =
    /^(?:the )?(?:element |locator )?`([^`]+)`(?: (?:element|button|link|field|input|checkbox|dropdown|list))?$/i
      .exec(phrase)?.[1]
      ?.trim();
  if (!source) return undefined;
  const calls = source.replace(/^page\./, '');
  if (startsWithLocatorCall(calls)) return readChain(calls, UnclearStep);
  return SELECTOR.test(source) ? [link('locator', source)] : undefined;
}
