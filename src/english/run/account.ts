import type { Page } from '@playwright/test';
import { callPage } from '../../browser/page-call.js';
import { outOfSight } from '../../hook/english-support.js';
import { enter, locate } from '../../locators/locate.js';
import type { ResolvedStep } from '../../model/resolved-step.js';
import { isField, type ViewElement } from '../../model/view.js';
import { columnAround, columnOf, shownIn } from '../ground/cells.js';
import type { Scope } from '../ground/scopes.js';
import { quote } from '../read/quotes.js';
import { describe, short } from '../resolve/explain.js';
import type { Variables } from './variables.js';

const DEEDS: Readonly<Record<string, string>> = {
  click: 'clicked',
  dblclick: 'double-clicked',
  hover: 'pointed at',
  fill: 'typed into',
  check: 'ticked',
  uncheck: 'unticked',
  selectOption: 'chose in',
  dragTo: 'dragged',
  press: 'pressed a key in',
};

function withColumn(element: ViewElement): string {
  const column = columnOf(element) ?? (isField(element) ? undefined : columnAround(element));
  return `${describe(element)}${column ? `, under ${quote(short(column))}` : ''}`;
}

/** In plain words, the element that a call is about, and what a check finds there. */
async function accountOf(page: Page, call: ResolvedStep, look: () => Promise<Scope>): Promise<string | undefined> {
  const locator = call.locator?.at(-1)?.args[0] !== 'option:checked' ? call.locator : call.locator?.slice(0, -1);
  if (!locator) {
    if (call.kind === 'action') return undefined;
    const title = call.matcher === 'toHaveTitle' ? (await look()).elements[0]?.view.title : undefined;
    return title === undefined
      ? `looked at the address, and found ${URL.parse(page.url())?.pathname}`
      : `looked at the page's title, and found ${quote(short(title))}`;
  }
  const refs = await outOfSight(page, async () => {
    const place = await enter(page.mainFrame(), locator);
    return place && callPage(place.frame, 'refsOf', null, locate(place.frame, place.local));
  });
  const [element, ...others] = refs?.length ? (await look()).elements.filter(({ ref }) => refs.includes(ref)) : [];
  if (!element) return call.kind === 'check' && refs?.length === 0 ? 'looked for it, and found none' : undefined;
  if (call.kind === 'action') return `${DEEDS[call.method] ?? 'used'} ${withColumn(element)}`;
  if (/^to(?:BeVisible|BeAttached|HaveCount)$/.test(call.matcher))
    return `found ${withColumn(element)}${others.length > 0 ? `, and ${others.length} more` : ''}`;
  const found = /^toHave(?:Text|Value)$/.test(call.matcher)
    ? quote(short(shownIn(element)))
    : `it ${element.states?.join(', ') || (element.accepts === 'tick' ? 'unchecked' : 'enabled')}`;
  return `looked at ${withColumn(element)}, and found ${found}`;
}

/** A secret that a long text cuts short is known by this many of its first letters. */
const SECRET_START = 6;

/** What one step tells of itself. A check that says nothing of its own is told by its last assertion. */
export class Account {
  #hasTold = false;
  #ofLastCheck: string | undefined;

  constructor(
    private readonly session: { readonly page: Page; readonly variables: Variables },
    private readonly look: () => Promise<Scope>,
    private readonly listener: ((account: string) => void) | undefined,
  ) {}

  readonly tell = (account: string | undefined): void => {
    if (!account) return;
    const { variables } = this.session;
    const hidden = variables.hide(account);
    const leaks = variables.secrets.some(
      (secret) => secret.length > SECRET_START && hidden.includes(secret.slice(0, SECRET_START)),
    );
    this.#hasTold = true;
    this.listener?.(leaks ? "found an element that shows part of a variable's value" : hidden);
  };

  async around<T>(call: ResolvedStep, perform: () => Promise<T>): Promise<T> {
    if (!this.listener) return perform();
    const read = (): Promise<string | undefined> =>
      accountOf(this.session.page, call, this.look).catch(() => undefined);
    if (call.kind === 'action') {
      this.tell(await read());
      return perform();
    }
    return perform().finally(async () => void (this.#ofLastCheck = this.#hasTold ? undefined : await read()));
  }

  readonly endIntent = (): void => {
    if (!this.#hasTold) this.tell(this.#ofLastCheck);
    [this.#hasTold, this.#ofLastCheck] = [false, undefined];
  };
}
