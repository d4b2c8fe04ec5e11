import { withoutArticle } from '../ground/description.js';
import { isAnyItem } from '../ground/items.js';
import type { Check } from '../read/intent.js';
import { checkAbsent } from './absence.js';
import { checkCount } from './counts.js';
import { expectedAddress, expectedText } from './patterns.js';
import { assertPage, checkPresent } from './presence.js';
import { checkScreen } from './screens.js';
import type { StepContext } from './step-context.js';
import { checkState } from './states.js';
import { checkText } from './texts.js';

/** Finds what a check is about, and asserts it. */
export async function resolveCheck(context: StepContext, check: Check): Promise<void> {
  const { negated } = check;
  switch (check.kind) {
    case 'address':
      return assertPage(context, 'URL', expectedAddress(check.value, check.extent), negated);
    case 'title':
      return assertPage(context, 'Title', expectedText(check.value, check.extent), negated);
    case 'screen':
      return checkScreen(context, check);
    case 'text':
      return checkText(context, check);
    case 'state':
      return checkState(context, check);
    case 'count':
      return checkCount(context, check);
    case 'presence': {
      const [noun = '', place] = check.target.replace(/^any /, '').split(/ in (.*)/);
      const isNone = negated && isAnyItem(noun) && !/^the .*[^s]$/i.test(check.target);
      if (isNone)
        return checkCount(context, {
          noun: withoutArticle(noun),
          target: place,
          count: 0,
          bound: 'exactly',
          negated: false,
        });
      return negated ? checkAbsent(context, check.target) : checkPresent(context, check.target);
    }
  }
}
