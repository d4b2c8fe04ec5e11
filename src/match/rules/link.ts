import { apartFrom } from '../reads.js';
import { doubt, type Rule } from '../sought.js';

/** Following a link may change data, and where it leads is known before the click. */
export const leadsElsewhere: Rule = ({ attributes }, { fingerprint, use }, { screen }) => {
  const [before, now] = [fingerprint.attributes?.['href'], attributes?.['href']];
  if (use.kind !== 'action' || !before?.startsWith('/') || !now?.startsWith('/') || before === now) return undefined;
  const isOnlyToken =
    fingerprint.screen.path !== screen.path &&
    apartFrom(fingerprint.screen.path, before) === apartFrom(screen.path, now);
  return isOnlyToken ? undefined : doubt('link-differs');
};
