import { firstWordsOf } from './attempt.js';
import { isChrome, lineOf, openDialog, rowAround, type ViewElement, under } from '../../model/view.js';
import { quote } from '../../english/engine.js';
import { type Move, step } from './move.js';
import { saysItAdds } from './ownership.js';
import { isQuotable, routeOf, type Screen } from './screen.js';
import { nameOf, phraseFor, withoutCount } from './wording.js';

export const dialogOn = ({ elements }: Screen): ViewElement | undefined => elements[0] && openDialog(elements[0].view);

/** While a dialog is open, the user can reach nothing else. What earlier visits left will not be there for a test. */
export function reachable(screen: Screen): readonly ViewElement[] {
  const dialog = dialogOn(screen);
  const isLeftOver = (element: ViewElement): boolean => {
    const row = rowAround(element);
    return screen.marks.isLeftOver(element.name) || (!!row && screen.marks.isLeftOver(firstWordsOf(row)));
  };
  return (dialog ? under(dialog) : screen.elements).filter((element) => !element.disabled && !isLeftOver(element));
}

export const isInForm = (element: ViewElement): boolean => lineOf(element).some(({ tag }) => tag === 'form');

export const isPressable = (element: ViewElement): boolean =>
  isQuotable(nameOf(element)) &&
  (/^(?:button|tab|menuitem|link)$/.test(element.role ?? '') || element.tag === 'summary');

const MIN_ITEMS = 3;

/** Links and buttons, but for those that submit a form with fields. Of a list of like items, the first stands for all. */
export function controlMoves(screen: Screen): Move[] {
  const named = reachable(screen).filter((element) => isQuotable(nameOf(element)));
  const links = named.filter(({ href }) => href && URL.canParse(href));
  const buttons = named.filter(
    (element) =>
      !element.href &&
      isPressable(element) &&
      !(
        element.submits &&
        lineOf(element).some((outer) => outer.tag === 'form' && under(outer).some(({ accepts }) => accepts))
      ),
  );
  return [...links.flatMap((link) => linkMove(link, links, screen)), ...buttons.map(buttonMove)];
}

const tagsAround = (element: ViewElement): string =>
  lineOf(element)
    .map(({ tag }) => tag)
    .join();

const shapeOf = (link: ViewElement): string => tagsAround(link) + (link.href ?? '').replace(/[^/]*\/?$/, '');

export const linkKey = (origin: string, place: string): string => `link ${origin}${place}`;

function linkMove(link: ViewElement, links: readonly ViewElement[], { url }: Screen): Move[] {
  const target = new URL(link.href ?? '');
  const [name, route] = [nameOf(link), routeOf(target)];
  const hasCounter = withoutCount(name) !== name && isChrome(link);
  if (target.origin === url.origin && route === routeOf(url) && target.search === url.search) return [];
  // What has a link of its own for adding is a list, however like its neighbours it looks.
  const isList = links.some(
    (other) => other !== link && other.href?.startsWith(target.href) && saysItAdds(nameOf(other)),
  );
  const mayBeItem = !isChrome(link) && /\/.+\/./.test(route) && !isList && !saysItAdds(name);
  const isItem = mayBeItem && links.filter((other) => shapeOf(other) === shapeOf(link)).length >= MIN_ITEMS;
  const shown = hasCounter ? withoutCount(name) : name;
  // A counter that has changed promises another screen behind the same address.
  const place = isItem ? route.replace(/[^/]+\/?$/, '*') : route.replace(/\d+/g, '0') + (hasCounter ? name : '');
  const isKnownItem = mayBeItem && !isItem;
  return [
    {
      key: linkKey(target.origin, place),
      alias: isKnownItem ? linkKey(target.origin, route.replace(/[^/]+\/?$/, '*')) : undefined,
      kind: 'link',
      title: `Open ${quote(shown)}`,
      steps: [step(`Click ${phraseFor(link, shown)}`)],
      control: shown,
      element: link,
      href: target.href,
    },
  ];
}

/** A click on one control, also where it would not be worth a scenario of its own. */
export const clickMove = (control: ViewElement, screen: Screen): Move =>
  (control.href && URL.canParse(control.href) ? linkMove(control, [], screen)[0] : undefined) ?? buttonMove(control);

function buttonMove(button: ViewElement): Move {
  const name = nameOf(button);
  return {
    key: `button ${name.replace(/\d+/g, '0')} ${tagsAround(button)}`,
    kind: 'use',
    title: `Use ${quote(name)}`,
    steps: [step(`Click ${phraseFor(button)}`)],
    control: name,
    element: button,
  };
}
