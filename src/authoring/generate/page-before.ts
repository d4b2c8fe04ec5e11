import type { JSHandle, Locator, Page } from '@playwright/test';
import { type Intent, isCheck, isQuoted, unquote } from '../../english/engine.js';
import { evaluateIsolated } from '../../browser/isolated-world.js';
import { ask } from '../../browser/page-call.js';
import type { PerformedClause, Concealment } from './performed-case.js';

type ConcealingBoxes = [Element, Concealment][];

/** Runs in the page. Playwright calls everything inside these boxes visible. */
const concealingBoxes = (): ConcealingBoxes =>
  Array.from(document.querySelectorAll('body *')).flatMap((box): ConcealingBoxes => {
    const { opacity, overflow, position } = getComputedStyle(box);
    const { width, height, left, right, top, bottom } = box.getBoundingClientRect();
    const isFolded = width * height === 0 && /hidden|clip/.test(overflow);
    const isAside = position === 'fixed' && (right <= 0 || left >= innerWidth || bottom <= 0 || top >= innerHeight);
    if (!box.checkVisibility()) return [];
    return opacity === '0' ? [[box, 'transparent']] : isFolded || isAside ? [[box, 'out of view']] : [];
  });

/** The page as it was before an action. A check that held then could pass without the action having worked. */
export class PageBefore {
  private constructor(
    private readonly address: string,
    private readonly text: string,
    private readonly boxes: JSHandle<ConcealingBoxes> | undefined,
  ) {}

  static readonly BLANK = new PageBefore('', '', undefined);

  static async of(page: Page): Promise<PageBefore> {
    const text = await ask(evaluateIsolated(page.mainFrame(), undefined, () => document.body.innerText, null));
    return new PageBefore(
      page.url(),
      text?.replace(/\s+/g, ' ') ?? '',
      await ask(page.evaluateHandle(concealingBoxes)),
    );
  }

  /** What hid the element before, without Playwright counting it as hidden. */
  async concealmentOf(element: Locator): Promise<Concealment | undefined> {
    if (!this.boxes) return undefined;
    return ask(element.evaluateAll(([own], boxes) => boxes.find(([box]) => own && box.contains(own))?.[1], this.boxes));
  }

  /** Whether a check had to wait for the action, or would have passed anyway. Undefined where that is not known. */
  newsIn(intents: readonly Intent[]): PerformedClause['news'] {
    const all = intents.filter(isCheck).map((check): PerformedClause['news'] => {
      const changed = (held: boolean): PerformedClause['news'] => (held === check.negated ? 'new' : 'old');
      if (check.kind === 'address') return changed(this.address.includes(check.value.text));
      if (check.kind === 'presence' && isQuoted(check.target))
        return changed(this.text.includes(unquote(check.target)));
      if (check.kind === 'text' && !check.negated) return this.text.includes(check.value.text) ? undefined : 'new';
      const isLack = check.kind === 'count' ? check.count === 0 : check.negated && check.kind !== 'state';
      return isLack ? 'old' : undefined;
    });
    return all.find(Boolean);
  }
}
