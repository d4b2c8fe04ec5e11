import type { Candidate, Fingerprint } from '../../model/fingerprint.js';
import { sharesId } from '../identity.js';
import { related } from '../names.js';
import { doubt, type Rule } from '../sought.js';
import { equivalent, hasNoNamesake, holds, tightTexts } from './context.js';

/** Titles that group controls without saying what they act on. */
const NEUTRAL_TITLE =
  /^(?:(?:form|page|main|primary|quick) )?(?:actions?|toolbar|tools|controls|options|menu|navigation|pagination|content|main|primary|buttons)$/i;

export const anotherSection: Rule = (candidate, sought, sighting) => {
  const { fingerprint } = sought;
  const { screen } = sighting;
  const [own] = fingerprint.sections ?? [];
  const now = (candidate.sections ?? []).filter((title) => title === own || !NEUTRAL_TITLE.test(title));
  const depth = own === undefined ? -1 : now.findIndex((title) => equivalent(own, title));
  const gained =
    depth >= 0
      ? now.slice(0, depth)
      : now.filter((title) => title !== screen.heading && !fingerprint.sections?.includes(title));
  const isAlone = hasNoNamesake(candidate, sought, sighting);
  const fits = (): boolean => {
    if (gained.some((title) => wasElsewhere(title, fingerprint))) return false;
    if (depth >= 0 || own === undefined || NEUTRAL_TITLE.test(own))
      return gained.length === 0 || broughtAlong(candidate, fingerprint);
    if (own === fingerprint.screen.heading) {
      const isRetitled = !!screen.heading && !related(own, screen.heading) && now.includes(screen.heading);
      return !isRetitled && (gained.length === 0 || broughtAlong(candidate, fingerprint));
    }
    // The section is still on the page, and the candidate is not in it.
    if (screen.headings?.some((title) => equivalent(own, title))) return false;
    if (gained.length === 0) return isAlone || holds(candidate.vicinity?.slice(0, 3) ?? [], own);
    return isAlone && gained.every((title) => related(own, title));
  };
  return fits() ? undefined : doubt('another-section');
};

const wasElsewhere = (title: string, { sections = [], screen, lookAlikes = [] }: Fingerprint): boolean =>
  !sections.some((outer) => equivalent(outer, title)) &&
  [...(screen.headings ?? []), ...lookAlikes.flatMap((other) => other.sections?.[0] ?? [])].some((other) =>
    equivalent(other, title),
  );

/** A new subheading is harmless if the element brought its identity or its surroundings along. */
function broughtAlong(candidate: Candidate, fingerprint: Fingerprint): boolean {
  const href = fingerprint.attributes?.['href'];
  return (
    sharesId(fingerprint, candidate) ||
    (href !== undefined && href === candidate.attributes?.['href']) ||
    [fingerprint.near ?? [], fingerprint.label ?? [], fingerprint.item?.texts ?? []]
      .flat()
      .some((text) => holds([...tightTexts(candidate), ...(candidate.item?.texts ?? [])], text))
  );
}
