import { callPage } from '../../browser/page-call.js';
import type { PictureTargets, Target } from '../../model/choice.js';
import type { PageTargets } from '../../model/page-api.js';
import { lettersAndDigits } from '../../model/plain-text.js';
import { printElement } from '../../model/print-element.js';
import { MIN_VALUE_LENGTH } from '../../secrets/masker.js';
import { contentHash } from '../../store/content-hash.js';
import type { Step } from '../core/step.js';

export const lookForTargets = ({ call: { frame, use } }: Step): Promise<PageTargets | undefined> =>
  callPage(frame, 'targets', { kind: use.kind, needs: use.needs });

/** With ids that are equal in every run, whatever data the test makes up. No name repeats what the picture hides. */
export function namedTargets(
  { readOptions: { live } }: Step,
  { scroll, elements }: PageTargets,
  hidden: readonly string[] = [],
): Pick<PictureTargets, 'scroll'> & { readonly targets: readonly (Target & { readonly ref: number })[] } {
  const ids = elements.map(({ tag, role, name }) => contentHash(JSON.stringify([tag, role, live.hide(name)]), 12));
  const secrets = hidden.map(lettersAndDigits).filter(({ length }) => length >= MIN_VALUE_LENGTH);
  const shown = (name: string): string =>
    secrets.some((secret) => lettersAndDigits(name).includes(secret)) ? '…' : live.redactProse(name);
  const targets = elements.map(({ ref, tag, role, name, box }, index) => {
    const id = ids[index] ?? '';
    const hasTwin = ids.indexOf(id) !== ids.lastIndexOf(id) || undefined;
    return { ref, id, tag, box, hasTwin, element: printElement({ tag, role, name: shown(name) }) };
  });
  return { scroll, targets };
}
