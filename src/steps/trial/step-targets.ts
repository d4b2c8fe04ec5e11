import { callPage } from '../../browser/page-call.js';
import type { PictureTargets, Target } from '../../model/choice.js';
import type { PageTargets } from '../../model/page-api.js';
import { printElement } from '../../model/print-element.js';
import { contentHash } from '../../store/content-hash.js';
import type { Step } from '../core/step.js';

export const lookForTargets = ({ call: { frame, use } }: Step): Promise<PageTargets | undefined> =>
  callPage(frame, 'targets', { kind: use.kind, needs: use.needs });

/** With ids that are equal in every run, whatever data the test makes up. */
export function namedTargets(
  { readOptions: { live } }: Step,
  { scroll, elements }: PageTargets,
): Pick<PictureTargets, 'scroll'> & { readonly targets: readonly (Target & { readonly ref: number })[] } {
  const ids = elements.map(({ tag, role, name }) => contentHash(JSON.stringify([tag, role, live.hide(name)]), 12));
  const targets = elements.map(({ ref, tag, role, name, box }, index) => {
    const id = ids[index] ?? '';
    const hasTwin = ids.indexOf(id) !== ids.lastIndexOf(id) || undefined;
    return { ref, id, tag, box, hasTwin, element: printElement({ tag, role, name: live.redact(name) }) };
  });
  return { scroll, targets };
}
