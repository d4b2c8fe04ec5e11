import { link } from '../../model/chain.js';
import { withoutArticle } from '../ground/description.js';
import { FIT, fitText, wording } from '../ground/fit.js';
import type { Scope } from '../ground/scopes.js';
import { mainHeading, type ViewElement } from '../../model/view.js';
import { UnclearStep, type CheckOf } from '../read/intent.js';
import { quote } from '../read/quotes.js';
import { locate, withVisible } from './locate.js';
import { anyWording, expectedAddress, expectedText, literal, matches } from './patterns.js';
import { assert, assertNone, assertPage } from './assert.js';
import type { StepContext } from './step-context.js';

const ERROR_PAGE = {
  regex: 'not found|server error|went wrong|access denied|^(?:error |error$|[45]0\\d$)',
  flags: 'i',
};

/** A screen is known by its main heading, the end of its address, or the start of its title. */
export async function checkScreen(context: StepContext, { target, negated }: CheckOf<'screen'>): Promise<void> {
  const name = withoutArticle(target).replace(/ ?(?:page|screen)$/i, '');
  if (/^(?:home|start|main|landing|front)$/i.test(name) && context.home)
    return assertPage(
      context,
      'URL',
      expectedAddress({ text: new URL(context.home).pathname, quoted: true }, 'whole'),
      negated,
    );
  const sought = wording(name);
  const signs = (scope: Scope): { heading?: ViewElement; segment?: string; title?: string } | undefined => {
    const heading = mainHeading(scope.elements.filter(({ view }) => view.frame.length === 0));
    const fit = fitText(sought, heading?.text ?? '');
    // "Account settings" is the settings page, but "Review your order" is not the order page.
    if (
      heading &&
      (fit >= FIT.synonym ||
        (fit === FIT.part &&
          wording(heading.text ?? '').plain.length <= sought.plain.length + 1 &&
          !/^\w+ (?:your|the|a|to) /i.test(heading.text ?? '')))
    )
      return { heading };
    const segment =
      context.page
        .url()
        .replace(/\?.*/, '')
        .replace(/^\w+:\/\/[^/]*|\.html?$|\/$/g, '')
        .split(/[/#]/)
        .at(-1) ?? '';
    if (fitText(sought, segment) >= FIT.synonym) return { segment };
    const title = scope.elements[0]?.view.title.split(/ [-–—|·] /).find((part) => fitText(sought, part) >= FIT.synonym);
    return title && !heading ? { title } : undefined;
  };
  const { found, scope } = await context.until(signs, negated ? 0 : undefined);
  if (found?.heading)
    return assert(
      context,
      'toHaveText',
      withVisible(await locate(context.page, { element: found.heading, path: [] }, true)),
      [expectedText({ text: found.heading.text ?? '', quoted: false }, 'whole')],
      negated,
    );
  // A broken page keeps its address.
  if (found?.segment && !negated && !matches(ERROR_PAGE, name))
    await assertNone(context, [link('getByRole', 'heading', { level: 1, name: ERROR_PAGE })]);
  if (found?.segment)
    return assertPage(
      context,
      'URL',
      { regex: `[/#]${literal(found.segment)}(?:\\.html?)?\\/?(?:[?#].*)?$`, flags: '' },
      negated,
    );
  if (found?.title)
    return assertPage(context, 'Title', expectedText({ text: found.title, quoted: true }, 'part'), negated);
  if (
    negated &&
    context.earlier.scopes.some((earlier) => fitText(sought, mainHeading(earlier.elements)?.text ?? '') > FIT.none)
  )
    return assertNone(context, [link('getByRole', 'heading', { level: 1, name: anyWording(sought.text) })]);
  const here = mainHeading(scope.elements)?.text;
  throw new UnclearStep(
    negated
      ? `this test has not seen ${target}, so it cannot tell that it has left. Check the address, as in: the URL does not contain "/login".`
      : `this is not ${target}: the address is ${new URL(context.page.url()).pathname}${here ? `, and the heading is ${quote(here)}` : ''}.`,
  );
}
