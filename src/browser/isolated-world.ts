// Our code runs in Playwright's isolated world, which shares the app's DOM but none of its globals or prototypes.
// A selector engine is the only way into that world, so a call travels as a selector and its answer as an error.
import type { BrowserContext, Frame, Locator, Selectors } from '@playwright/test';
import { MARKS_KEY } from '../model/page-api.js';

const NAME = 'mendwright';
const REGISTERED = Symbol.for('mendwright.engine');
const ANSWER = 'mendwright-answer:';

interface Engine {
  queryAll(root: Node, body: string): readonly Element[];
}

/** Runs in the page, in both worlds. In the app's world it uses no global that the app can replace. */
function createEngine(answerPrefix: string, marksKey: string): Engine {
  const [wanted, offered] = [`${marksKey}.wanted`, `${marksKey}.offered`];
  let collected: Element[] = [];
  let isIsolated = false;

  const run = (source: string, elements: readonly Element[]): never => {
    // oxlint-disable-next-line no-eval -- Playwright evaluates its own functions in this way, also under a strict CSP.
    const answer = ((0, eval)(decodeURIComponent(source)) as (elements: readonly Element[]) => unknown)(elements);
    throw new Error(`${answerPrefix}${JSON.stringify({ answer })}\n`);
  };
  const markedWith = (token: string): readonly Element[] =>
    (Reflect.get(globalThis, Symbol.for(marksKey)) as Map<string, Element[]> | undefined)?.get(token) ?? [];
  const offer = ({ detail: token }: CustomEvent<string>): void => {
    for (const element of markedWith(token)) element.dispatchEvent(new Event(offered, { composed: true }));
  };
  // Playwright resolves a locator in the app's world for `evaluateAll` and its like. Events cross between the worlds.
  const borrow = (token: string): Element[] => {
    const elements: Element[] = [];
    let isHeard = false;
    const hear = (): void => void (isHeard = true);
    const take = (event: Event): void => void (elements[elements.length] = event.composedPath()[0] as Element);
    const request = document.createEvent('CustomEvent');
    request.initCustomEvent(wanted, false, false, token);
    window.addEventListener(wanted, hear);
    window.addEventListener(offered, take, true);
    window.dispatchEvent(request);
    window.removeEventListener(wanted, hear);
    window.removeEventListener(offered, take, true);
    if (!isHeard) throw 'the re-found element cannot be read in this way while JavaScript is disabled';
    return elements;
  };
  const isUnder = (root: Node, element: Element): boolean => {
    if (root.contains(element)) return root !== element;
    const tree = element.getRootNode() as ShadowRoot;
    return tree.nodeType === 11 && !!tree.host && (tree.host === root || isUnder(root, tree.host));
  };

  return {
    queryAll(root, body) {
      const colon = body.indexOf(':');
      const [command, operand] = [body.slice(0, colon), body.slice(colon + 1)];
      if (command === 'mark')
        return (isIsolated ? markedWith(operand) : borrow(operand)).filter((element) => isUnder(root, element));
      if (command === 'collect') {
        collected.push(root as Element);
        return [];
      }
      const elements = collected;
      collected = [];
      // `apply` comes with a locator, which an engine of the project's own may take to the app's world.
      if (command === 'run') {
        isIsolated = true;
        // `document.open` removes every listener.
        window.addEventListener(wanted, offer as EventListener);
      }
      return run(operand, elements);
    },
  };
}

const SOURCE = `(${String(createEngine)})(${JSON.stringify(ANSWER)}, ${JSON.stringify(MARKS_KEY)})`;

/** For every context that is made from now on. A document gets only the engines that were there at its first locator. */
export async function registerEngine(selectors: Selectors): Promise<void> {
  // Playwright lets two calls at once both through, and then fails every new context. Each of our bundles may call.
  if (Reflect.has(selectors, REGISTERED)) return;
  Reflect.set(selectors, REGISTERED, true);
  await selectors.register(NAME, SOURCE, { contentScript: true });
}

interface PrivateContext {
  readonly _channel: { registerSelectorEngine(params: object, options: object): Promise<void> };
}

/** For one context. Playwright gives no registered engine to those that it did not make, as over CDP. */
export const registerEngineIn = (context: BrowserContext): Promise<void> =>
  (context as unknown as PrivateContext)._channel
    .registerSelectorEngine({ selectorEngine: { name: NAME, source: SOURCE, contentScript: true } }, { timeout: 0 })
    .catch(() => undefined);

/** Matches the elements that the page script holds under `token`. */
export const markSelector = (token: string): string => `${NAME}=mark:${token}`;

/** A mark's locator, as Playwright prints it. */
export const PRINTED_MARK = new RegExp(`locator\\('${markSelector('\\w+')}'\\)`, 'g');

const encode = (source: string): string => encodeURIComponent(source).replaceAll("'", '%27');

async function answerTo<Answer>(call: Locator): Promise<Answer> {
  try {
    await call.count();
  } catch (error) {
    const [, json] = new RegExp(`${ANSWER}([^\\n]*)`).exec((error as Error).message) ?? [];
    if (json === undefined) throw error;
    return (JSON.parse(json) as { answer: Answer }).answer;
  }
  throw new Error('the page gave no answer');
}

/** Runs a bundled script. */
export const loadIsolated = (frame: Frame, script: string): Promise<void> =>
  answerTo(frame.locator(`${NAME}=run:${encode(`() => {${script}\n}`)}`));

/**
 * Like `evaluateAll`, out of the app's reach. `elements` must start from `frame`. The argument and the answer travel
 * as JSON.
 */
export function evaluateIsolated<Argument, Answer>(
  frame: Frame,
  elements: Locator | undefined,
  work: (elements: Element[], argument: Argument) => Answer,
  argument: Argument,
): Promise<Answer> {
  const source = encode(`(elements) => (${String(work)})(elements, ${JSON.stringify(argument)})`);
  return answerTo(
    elements
      ? elements.locator(`${NAME}=collect:`).or(frame.locator(`${NAME}=apply:${source}`))
      : frame.locator(`${NAME}=run:${source}`),
  );
}
