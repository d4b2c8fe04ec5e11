import { isChrome, lineOf, openDialog, type ViewElement, under } from '../../model/view.js';
import { quote } from '../../english/engine.js';
import { type Move, step } from './move.js';
import { isQuotable, nameOf, phraseFor, routeOf, type Screen, withoutCount } from './screen.js';

/** While a dialog is open, the user can reach nothing else. */
export function reachable({ elements }: Screen): readonly ViewElement[] {
  const dialog = elements[0] && openDialog(elements[0].view);
  return (dialog ? under(dialog) : elements).filter(({ disabled }) => !disabled);
}

const MIN_ITEMS = 3;

/** Links and buttons, but for those that submit a form with fields. Of a list of like items, the first stands for all. */
export function controlMoves(screen: Screen): Move[] {
  const named = reachable(screen).filter((element) => isQuotable(nameOf(element)));
  const links = named.filter(({ href }) => href && URL.canParse(href));
  const buttons = named.filter(
    (element) =>
      !element.href &&
      (/^(?:button|tab|menuitem|link)$/.test(element.role ?? '') || element.tag === 'summary') &&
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

function linkMove(link: ViewElement, links: readonly ViewElement[], { url }: Screen): Move[] {
  const target = new URL(link.href ?? '');
  const [name, route] = [nameOf(link), routeOf(target)];
  const hasCounter = withoutCount(name) !== name && isChrome(link);
  if (target.origin === url.origin && route === routeOf(url) && target.search === url.search) return [];
  const isItem =
    !isChrome(link) &&
    /\/.+\/./.test(route) &&
    links.filter((other) => shapeOf(other) === shapeOf(link)).length >= MIN_ITEMS;
  const shown = hasCounter ? withoutCount(name) : name;
  // A counter that has changed promises another screen behind the same address.
  const place = isItem ? route.replace(/[^/]+\/?$/, '*') : route.replace(/\d+/g, '0') + (hasCounter ? name : '');
  const isKnownItem = !isChrome(link) && /\/.+\/./.test(route) && !isItem;
  return [
    {
      key: `link ${target.origin}${place}`,
      alias: isKnownItem ? `link ${target.origin}${route.replace(/[^/]+\/?$/, '*')}` : undefined,
      kind: 'link',
      title: `Open ${quote(shown)}`,
      steps: [step(`Click ${phraseFor(link, shown)}`)],
      control: shown,
      element: link,
      href: target.href,
    },
  ];
}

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
