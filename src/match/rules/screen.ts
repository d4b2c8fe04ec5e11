import { changedToken } from '../address-token.js';
import { related } from '../names.js';
import { doubt, type Rule } from '../sought.js';

export const anotherLanguage: Rule = (_, { fingerprint: { screen: before } }, { screen: now }) =>
  before.language && now.language && before.language !== now.language ? doubt('another-language') : undefined;

export const anotherFrame: Rule = (_, { fingerprint: { screen: before } }, { screen: now }) =>
  (before.frame === undefined) !== (now.frame === undefined) ? doubt('another-frame') : undefined;

export const anotherScreen: Rule = (
  _,
  { fingerprint: { screen: before, text }, use, writtenInPath },
  { screen: now },
) => {
  if (before.path !== now.path) {
    const token = changedToken(before, now);
    return token && !writtenInPath?.includes(token.old) ? undefined : doubt('another-screen');
  }
  // The text of the main heading says nothing about the screen where it is the thing checked.
  if (!before.heading || !now.heading || (use.aboutText && text && before.heading.includes(text))) return undefined;
  const remains = (heading: string): boolean =>
    [now.heading ?? [], now.headings ?? []].flat().some((other) => related(heading, other));
  // A retitled screen still has its other headings; the rule on sections then judges the element's own place.
  return remains(before.heading) || before.headings?.some(remains) ? undefined : doubt('another-screen');
};
