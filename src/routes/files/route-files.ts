import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { orUndefined } from '../../model/or-undefined.js';
import { UserError } from '../../model/user-error.js';
import { makeRunsFolder } from '../../store/journal.js';
import { withStoreLock } from '../../store/lock.js';
import { projectPath, runsFolder } from '../../store/paths.js';
import { namesIn, readText } from '../../store/read-text.js';
import { writeText } from '../../store/write-text.js';
import type { Route } from '../route.js';
import { checkName, isName } from '../values.js';
import { fitRoute } from './fit-route.js';

const VERSION = 1;

const texts = z.array(z.string());
const chain = z.array(z.looseObject({ method: z.string(), args: z.array(z.unknown()) }));
const ROUTE = z.looseObject({
  site: z.string(),
  parameters: texts,
  secrets: texts,
  background: texts,
  endless: texts,
  steps: z
    .array(
      z.looseObject({
        purpose: z.string(),
        origin: z.string(),
        call: z.looseObject({ kind: z.enum(['action', 'check']), args: z.array(z.unknown()) }).optional(),
        target: z
          .looseObject({
            fingerprint: z.looseObject({ screen: z.looseObject({ path: z.string() }) }),
            locators: z.array(chain),
          })
          .optional(),
        output: z
          .looseObject({
            name: z.string(),
            writtenBy: z.number(),
            shows: texts,
            addressHolds: texts,
            choices: z.record(z.string(), z.string()),
          })
          .optional(),
      }),
    )
    .min(1),
});
const SITE = z.looseObject({ facts: texts });
const HOLDER = z.looseObject({ address: z.string() });
const UNFINISHED = z.looseObject({ writes: texts });

/** The files under `.mendwright/routes/`, and the notes on unfinished runs. */
export class RouteFiles {
  readonly #folder: string;

  constructor(private readonly root: string) {
    this.#folder = join(root, '.mendwright', 'routes');
  }

  names(): string[] {
    return namesIn(this.#folder)
      .flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? [])
      .filter(isName)
      .sort();
  }

  read(name: string): Route {
    const stored = this.#read(this.#routeFile(name), ROUTE);
    if (stored) return { ...stored, name } as unknown as Route;
    const names = this.names();
    throw new UserError(
      `there is no route "${name}". ${names.length > 0 ? `There are: ${names.join(', ')}.` : 'None has been learnt here.'}`,
    );
  }

  write(route: Route): void {
    this.#write(this.#routeFile(route.name), fitRoute(route));
    this.noteWrites(route.name, []);
  }

  /** Changes the stored route, unless it has been forgotten or learnt anew since `route` was read. */
  update({ name, learntAt }: Route, change: (stored: Route) => Route): Promise<void> {
    return withStoreLock(this.root, () => {
      const stored = this.names().includes(name) ? this.read(name) : undefined;
      if (stored?.learntAt === learntAt) this.#write(this.#routeFile(name), fitRoute(change(stored)));
    });
  }

  /** Earlier versions stored the text of rows in clear. */
  async migrate(route: Route): Promise<void> {
    if (!isDeepStrictEqual(JSON.parse(JSON.stringify(fitRoute(route))), route))
      await this.update(route, (stored) => stored);
  }

  forget(name: string): void {
    if (!existsSync(this.#routeFile(name))) this.read(name);
    rmSync(this.#routeFile(name));
    this.noteWrites(name, []);
  }

  facts(site: string): string[] {
    return this.#read(this.#siteFile(site), SITE)?.facts ?? [];
  }

  changeFacts(site: string, change: (facts: readonly string[]) => string[]): Promise<void> {
    return withStoreLock(this.root, () =>
      this.#write(this.#siteFile(site), { site, facts: [...new Set(change(this.facts(site)))] }),
    );
  }

  /** The writes of a run that has not reached its end. */
  unfinishedWrites(name: string): string[] {
    return this.#read(this.#runFile(name), UNFINISHED)?.writes ?? [];
  }

  noteWrites(name: string, writes: readonly string[]): void {
    if (writes.length === 0) return rmSync(this.#runFile(name), { force: true });
    makeRunsFolder(this.root);
    this.#write(this.#runFile(name), { writes });
  }

  /** Where the process listens that holds a waiting run's page. */
  holderOf(name: string): string | undefined {
    return this.#read(this.#runFile(name, '.held'), HOLDER)?.address;
  }

  noteHolder(name: string, address: string): void {
    makeRunsFolder(this.root);
    this.#write(this.#runFile(name, '.held'), { address });
  }

  #routeFile(name: string): string {
    return join(this.#folder, `${checkName('a route', name)}.json`);
  }

  #siteFile(site: string): string {
    return join(this.#folder, 'sites', `${site.replace(/^\w+:\/\//, '').replace(/[^\w.-]/g, '_')}.json`);
  }

  #runFile(name: string, kind = ''): string {
    return join(runsFolder(this.root), 'routes', `${checkName('a route', name)}${kind}.json`);
  }

  #read<Schema extends z.ZodObject>(file: string, schema: Schema): z.output<Schema> | undefined {
    const text = readText(file);
    if (text === undefined) return undefined;
    const fault = (what: string): UserError => new UserError(`${projectPath(this.root, file)} ${what}.`);
    const remedy = 'Restore it, or delete it and learn again';
    const data = orUndefined(() => JSON.parse(text) as { version?: number } | null);
    if (data === undefined)
      throw fault(`${/^<{7} /m.test(text) ? 'holds merge conflict markers' : 'is not JSON'}. ${remedy}`);
    if ((data?.version ?? 0) > VERSION) throw fault('is from a newer Mendwright. Update Mendwright');
    const parsed = schema.safeParse(data);
    if (parsed.success && data?.version === VERSION) return data as z.output<Schema>;
    throw fault(`is damaged at "${parsed.error?.issues[0]?.path.join('.') ?? 'version'}". ${remedy}`);
  }

  /** One line for each step, so that a diff shows which of them changed. */
  #write(file: string, data: object): void {
    const printField = ([name, value]: [string, unknown]): string =>
      Array.isArray(value) && /^(?:steps|repairs|facts)$/.test(name)
        ? `  "${name}": [\n${value.map((entry) => `    ${JSON.stringify(entry)}`).join(',\n')}\n  ]`
        : `  "${name}": ${JSON.stringify(value)}`;
    const fields = Object.entries({ version: VERSION, ...data }).filter(([, value]) => value !== undefined);
    writeText(file, `{\n${fields.map(printField).join(',\n')}\n}\n`);
  }
}
