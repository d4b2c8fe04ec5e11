import type { Frame } from '@playwright/test';
import { isTemplate, type ResolvedStep } from '../../model/resolved-step.js';
import { EnglishSession, type Intent, readSteps, type Step, UnclearStep, variablesIn } from '../../english/engine.js';
import { embeddingModel, modelSettings } from '../../llm/settings.js';
import { wordsOf } from '../../match/names.js';
import { printRequest } from '../../model/effect.js';
import { type Chain, link } from '../../model/chain.js';
import type { Candidate } from '../../model/fingerprint.js';
import { UserError } from '../../model/user-error.js';
import { enter, locate } from '../../locators/locate.js';
import { callPage } from '../../browser/page-call.js';
import type { Spot } from '../browser/dispatch.js';
import { briefly } from '../browser/failure.js';
import { nothingToRead, onlyNewMessage, onlyOfItsKind } from './read-subjects.js';
import type { BrowserSession } from './session.js';
import { isName } from '../values.js';
import { standsAt } from '../learn/learn-target.js';
import type { Details } from '../learn/recorder.js';

export interface EnglishTask {
  readonly url: string | undefined;
  readonly sentences: readonly string[];
  readonly parameters: Readonly<Record<string, string>>;
  /** Hears of each step that is done. */
  readonly onStep: (line: string) => void;
}

/** A sentence of a route may also name an output, which a test's never does. */
interface RouteSentence extends Step {
  readonly reads?: string | undefined;
  readonly output?: string | undefined;
}

const READ = /^(?:then |and )?(?:read|return|extract) (?<phrase>.+?)(?: as ["'“]?(?<name>[\w-]+)["'”]?)?\.?$/i;
const DOWNLOAD = /^(?<phrase>.+?),? and keep the file as ["'“]?(?<name>[\w-]+)["'”]?\.?$/i;
const BY_PLACE = /\b(?:first|second|third|fourth|fifth|last|top|bottom|newest|latest|\d+(?:st|nd|rd|th))\b/i;
const FIELD = /^(?:input|select|textarea)$/;

function sentencesOf(texts: readonly string[]): RouteSentence[] {
  return texts.flatMap((text, index): RouteSentence[] => {
    const line = index + 1;
    const { phrase: reads, name } = READ.exec(text)?.groups ?? {};
    if (reads) {
      const output = name ?? wordsOf(reads.replace(/^the /i, '')).slice(0, 3).join('_');
      return [
        {
          text,
          line,
          intents: [],
          reads,
          output,
          problem: isName(output) ? undefined : 'name the output, as in: read the total as total.',
        },
      ];
    }
    const download = DOWNLOAD.exec(text)?.groups;
    return readSteps([{ text: download?.phrase ?? text, line }]).map((step) => ({ ...step, output: download?.name }));
  });
}

/** Performs the sentences in the browser, which logs them as steps. */
export async function performEnglish(
  browser: BrowserSession,
  { url, sentences, parameters, onStep }: EnglishTask,
): Promise<void> {
  const steps = sentencesOf(sentences);
  const unreadable = steps.find(({ problem }) => problem);
  if (unreadable)
    throw new UserError(`cannot read step ${unreadable.line}, "${unreadable.text}": ${unreadable.problem}`);
  if (!url && steps[0]?.intents[0]?.kind !== 'goto')
    throw new UserError('there is no address to start from. Pass --url.');
  const names = [...new Set([url ?? '', ...sentences].flatMap(variablesIn))].filter(
    (name) => !Object.hasOwn(parameters, name),
  );
  const secrets = names.map((name) => {
    if (name !== name.toUpperCase()) throw new UserError(`"${name}" has no value. Pass --param ${name}=VALUE.`);
    return [name, browser.settings.secrets.fromEnvironment(name)] as const;
  });

  const { values } = await browser.start();
  for (const [name, value] of Object.entries(parameters)) values.setParameter(name, value, 'declared');
  for (const [name, value] of secrets) values.setSecret(name, value);
  const interpreter = new Interpreter(browser, url && values.fillAddress(url), {
    ...parameters,
    ...Object.fromEntries(secrets),
  });
  if (steps[0]?.intents[0]?.kind !== 'goto') await interpreter.open('');
  for (let index = 0; index < steps.length; index++) {
    const step = steps[index] as RouteSentence;
    const before = browser.log.length;
    try {
      if (await interpreter.perform(step, steps[index + 1])) index++;
    } catch (error) {
      const why = error instanceof UnclearStep || error instanceof UserError ? error.message : briefly(error);
      const writes = browser.log.flatMap(({ learnt }) => learnt.landing?.effect.writes?.map(printRequest) ?? []);
      const sent = writes.length > 0 ? ` The steps before it have sent ${writes.join(', ')}.` : '';
      throw new UserError(browser.settings.secrets.hide(`step ${step.line}, "${step.text}": ${why}${sent}`));
    }
    const outcome = browser.log.length > before ? browser.log.at(-1)?.outcome : 'not needed now, and so not learnt';
    onStep(browser.settings.secrets.hide(`${step.text}: ${outcome || 'done'}`));
  }
}

/** Passes the calls that English sentences resolve to through the browser's recorder. */
class Interpreter {
  #session: EnglishSession | undefined;
  #step: RouteSentence | undefined;

  constructor(
    private readonly browser: BrowserSession,
    private readonly home: string | undefined,
    private readonly variables: Readonly<Record<string, string>>,
  ) {}

  async open(address: string): Promise<void> {
    const base = this.home ?? this.browser.context.page.url();
    await this.browser.open(address === '' ? base : (URL.parse(address, base)?.href ?? address));
  }

  /** True if it did the next step's work too. */
  async perform(step: RouteSentence, next: Step | undefined): Promise<boolean> {
    const { recorder } = this.browser;
    const from = recorder.steps.length;
    this.#step = step;
    if (step.reads) {
      await this.#read(step, step.reads);
      return false;
    }
    const { when, calls, absorbsNext, afresh } = await this.#english().resolve(step, next);
    if (afresh === 'judgement')
      throw new UnclearStep('a route cannot compare or carry values. Read them as outputs instead.');
    recorder.amend(
      from,
      when,
      calls.some((call) => call.kind === 'action' && call.dialog === 'accept'),
    );
    return absorbsNext === true;
  }

  /** The recorder follows a new tab by itself. */
  #english(): EnglishSession {
    const { page, settings } = this.browser.context;
    if (this.#session?.page === page) return this.#session;
    this.#session?.close();
    return (this.#session = new EnglishSession(page, {
      baseURL: this.home,
      folders: [settings.root],
      variables: this.variables,
      timeout: settings.timeout,
      models: { embeddings: embeddingModel(), language: modelSettings() },
      around: (call, perform) => this.#record(call, perform),
    }));
  }

  async #record(call: ResolvedStep, perform: () => Promise<void>): Promise<void> {
    const { recorder, context } = this.browser;
    if (call.kind === 'check') {
      // In a check for presence, the locator is what is checked, so nothing else may stand in for it.
      const isAboutValue = !call.negated && !/^to(?:BeVisible|BeAttached|HaveCount)$/.test(call.matcher);
      const found = isAboutValue ? await this.#find(call.locator) : undefined;
      await recorder.check(call, found?.spot, { ...this.#details(), ...found?.hints, perform });
      return;
    }
    const [address = ''] = call.args;
    if (call.method === 'switchTab') return;
    if (call.method === 'goto')
      return this.open(
        isTemplate(address)
          ? context.values.fillAddress(address.template.replace(/\$\{(\w+)\}/g, '{{$1}}'))
          : (address as string),
      );
    const found = await this.#find(call.locator);
    if (call.locator && !found) throw new UserError('its element left the page.');
    await recorder.act(call, found?.spot, { ...this.#details(), ...found?.hints, perform });
  }

  async #read(step: RouteSentence, target: string): Promise<void> {
    const { context, recorder } = this.browser;
    await context.settleFully();
    if (await recorder.readPassed(onlyNewMessage(context, target), step.output ?? '', this.#details())) return;
    const only = await onlyOfItsKind(context, target);
    // A check finds its subject without looking at the expected value, so any value will do.
    const extent = /\b(?:table|grid)$/i.test(target) && !/ (?:in|of|from) /.test(target) ? 'part' : 'whole';
    const intent: Intent = { kind: 'text', target, value: { text: '\u2063', quoted: true }, extent, negated: false };
    const found = only
      ? { spot: only, hints: {} }
      : await this.#find((await this.#english().rehearse({ ...step, intents: [intent] }))?.locator);
    if (!found) throw await nothingToRead(context, target);
    await recorder.read(found.spot, step.output ?? '', { ...this.#details(), ...found.hints });
  }

  #details(): Details {
    return { purpose: this.#step?.text, output: this.#step?.output };
  }

  async #find(chain: Chain | undefined): Promise<{ readonly spot: Spot; readonly hints: Details } | undefined> {
    const place = chain && (await enter(this.browser.context.page.mainFrame(), chain));
    const element = place && (await this.#describe(place.frame, place.local));
    if (!place || !element) return undefined;
    const counted = place.local.find(({ method }) => /^(?:first|last|nth)$/.test(method));
    const isByPlace = counted && BY_PLACE.test((this.#step?.text ?? '').replace(/"[^"]*"/g, ''));
    const position = isByPlace ? (counted.method === 'last' ? -1 : Number(counted.args[0] ?? 0)) : undefined;
    const isNoRow =
      position !== undefined && !standsAt(element, position) && (await this.#sharesLabel(place.frame, place.local));
    return {
      spot: { frame: place.frame, entry: place.entry, ref: element.ref },
      hints: isNoRow ? {} : { position, preferred: place.local },
    };
  }

  /** Whether the chain counts fields that stand together, as a filter's operator and value do, and not those of rows. */
  async #sharesLabel(frame: Frame, chain: Chain): Promise<boolean> {
    const [first, last] = await Promise.all(
      [link('first'), link('last')].map((end) => this.#describe(frame, chain.with(-1, end))),
    );
    if (!first || !last || first.ref === last.ref) return false;
    return [first, last].every(({ tag }) => FIELD.test(tag)) && first.item?.texts[0] === last.item?.texts[0];
  }

  async #describe(frame: Frame, chain: Chain): Promise<Candidate | undefined> {
    const request = { testIdAttribute: this.browser.context.readOptions.testIdAttribute, as: 'element' } as const;
    return (await callPage(frame, 'describe', request, locate(frame, chain)))?.target;
  }
}
