import { resolve } from 'node:path';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { readText } from '../../store/read-text.js';
import { BrowserSession } from '../session/session.js';
import { type BrowserOptions, sessionSettings } from '../session/settings.js';
import { Routes } from '../session/routes.js';
import { checkName } from '../values.js';
import { release, repairHeld, runHeld } from './held-run.js';
import { printDetails, printList, printOutputs, printRun } from './print.js';

export interface Outcome {
  readonly json: object;
  readonly text: string;
  readonly needsAttention?: boolean;
}

interface Options extends BrowserOptions {
  readonly param?: readonly string[] | undefined;
}

interface LearnOptions extends Options {
  readonly url?: string | undefined;
  readonly file?: string | undefined;
  readonly description?: string | undefined;
  readonly replace?: boolean | undefined;
}

const routesFor = (options: BrowserOptions): Routes => new Routes(new BrowserSession(sessionSettings(options, 'any')));

function parametersOf({ param = [] }: Options): Record<string, string> {
  const entries = param.map((pair) => {
    const [, name, value] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined || value === undefined) throw new UserError('--param takes NAME=VALUE.');
    return [checkName('a parameter', name.trim()), value] as const;
  });
  const twice = entries.find(([name], index) => entries.findIndex(([other]) => other === name) !== index);
  if (twice) throw new UserError(`--param ${twice[0]} is given twice.`);
  return Object.fromEntries(entries);
}

function sentencesIn(steps: readonly string[], file: string | undefined): string[] {
  const written = file === undefined ? '' : readText(resolve(file));
  if (written === undefined) throw new UserError(`the file ${file} does not exist.`);
  if (/[\0\ufffd]/.test(written)) throw new UserError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  const sentences = [written, ...steps]
    .flatMap((text) => text.split(/[\r\n]+/))
    .map((line) =>
      line
        .trim()
        .replace(/^(?:[-*+•]|\d+[.)])\s+/, '')
        .replace(/\s/g, ' '),
    )
    .filter((line) => line && !/^(?:#|\/\/)/.test(line));
  if (sentences.length === 0) throw new UserError('there are no steps. Give them as arguments, or with --file.');
  return sentences;
}

export async function learn(name: string, steps: readonly string[], options: LearnOptions): Promise<Outcome> {
  const task = { url: options.url, sentences: sentencesIn(steps, options.file), parameters: parametersOf(options) };
  const browser = new BrowserSession(sessionSettings(options, 'any'));
  const routes = new Routes(browser);
  const request = { name: checkName('a route', name), description: options.description, replace: options.replace };
  routes.checkFree(request);
  const say = (line: string): void => console.error(plainText(line));
  if (options.url) routes.hintsFor(options.url).forEach(say);
  await release(browser.settings.root, name);
  const { performEnglish } = await import('../session/from-english.js');
  try {
    await performEnglish(browser, { ...task, onStep: say });
    const route = await routes.save(request);
    const answers = browser.log.flatMap(({ learnt, answer }) =>
      answer === undefined ? [] : [[learnt.output?.name ?? learnt.download ?? '', answer] as const],
    );
    const outputs = browser.settings.secrets.hideIn(Object.fromEntries(answers));
    return { json: { route, outputs }, text: [printDetails(route), ...printOutputs(outputs)].join('\n') };
  } finally {
    await browser.close();
  }
}

export async function run(
  name: string,
  options: Options & { readonly restart?: boolean | undefined; readonly hold: string },
): Promise<Outcome> {
  const holdMinutes = Number(options.hold);
  if (!(holdMinutes >= 0 && holdMinutes <= 1_440))
    throw new UserError(`--hold is in minutes, from 0 to 1440, and cannot be "${options.hold}".`);
  const request = { name, parameters: parametersOf(options), restart: options.restart };
  routesFor(options).show(name);
  const result = await runHeld({ settings: sessionSettings(options, 'any'), request, holdMinutes });
  return { json: result, text: printRun(result, holdMinutes > 0), needsAttention: result.status !== 'done' };
}

export async function repair(name: string, ref: string, options: BrowserOptions): Promise<Outcome> {
  const result = await repairHeld(sessionSettings(options, 'any').root, name, ref);
  return { json: result, text: printRun(result, true), needsAttention: result.status !== 'done' };
}

export function list(site: string | undefined, options: BrowserOptions): Outcome {
  const found = routesFor(options).list(site);
  return { json: found, text: printList(found), needsAttention: found.problems !== undefined };
}

export function show(name: string, options: BrowserOptions): Outcome {
  const route = routesFor(options).show(name);
  return { json: route, text: printDetails(route) };
}

export async function forget(name: string, options: BrowserOptions): Promise<Outcome> {
  await release(sessionSettings(options, 'any').root, name);
  routesFor(options).forget(name);
  return { json: { forgotten: name }, text: `Forgot the route ${name}. The facts about its site are kept.` };
}
