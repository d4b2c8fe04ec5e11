import type { PictureTargets, Target } from '../../model/choice.js';

/** Boxes are rounded. */
const SLACK = 2;

/**
 * The element that a person pointed at in the picture of an earlier run. One that says the same may have moved. Among
 * several that do, and for one whose text varies from run to run, only the very same place counts.
 */
export function pointedAt<Present extends Pick<Target, 'id' | 'tag' | 'box'>>(
  { target, scroll }: { readonly target: Target; readonly scroll: PictureTargets['scroll'] },
  present: readonly Present[],
  scrollNow: PictureTargets['scroll'],
): Present | undefined {
  const alike = present.filter(({ id }) => id === target.id);
  if (alike.length === 1 && !target.hasTwin) return alike[0];
  const isInPlace = ({ tag, box }: Present): boolean =>
    tag === target.tag &&
    box.every((n, at) => Math.abs(n + (scrollNow[at] ?? 0) - (target.box[at] ?? 0) - (scroll[at] ?? 0)) <= SLACK);
  const [only, other] = (alike.length > 0 ? alike : present).filter(isInPlace);
  return other ? undefined : only;
}
