// A run that waits for a repair must keep its page, or its writes would have to be made again. So from a shell,
// every run happens in a process of its own, which stays for a while if the run asks for a repair.
import { fork } from 'node:child_process';
import { randomInt, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { UserError } from '../../model/user-error.js';
import { briefly } from '../browser/failure.js';
import { BrowserSession, type SessionSettings } from '../session/session.js';
import type { RunResult } from '../replay/run-result.js';
import { RouteFiles } from '../files/route-files.js';
import { Routes, type RunRequest } from '../session/routes.js';

export interface Job {
  readonly settings: SessionSettings;
  readonly request: RunRequest;
  readonly holdMinutes: number;
}

/** Without a ref, it asks the process to end. */
interface Order {
  readonly ref?: string;
}

type Reply = { readonly result?: RunResult; readonly error?: string };

function resultOf({ result, error }: Reply): RunResult {
  if (result) return result;
  throw new UserError(error ?? 'the run ended without an answer.');
}

export async function runHeld(job: Job): Promise<RunResult> {
  const { settings, request } = job;
  const files = new RouteFiles(settings.root);
  if (request.restart || files.unfinishedWrites(request.name).length === 0) await release(settings.root, request.name);
  const child = fork(process.argv[1] ?? '', ['route', 'hold'], {
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  child.send(job);
  const [reply] = (await Promise.race([once(child, 'message'), once(child, 'disconnect')])) as [Reply?];
  if (child.connected) child.disconnect();
  child.unref();
  return resultOf(reply ?? {});
}

export async function repairHeld(root: string, name: string, ref: string): Promise<RunResult> {
  const files = new RouteFiles(root);
  files.read(name);
  const reply = await order(files.holderOf(name), { ref });
  if (!reply)
    throw new UserError(`no run of "${name}" is waiting for a repair, so the ref is stale. Run the route again.`);
  return resultOf(reply);
}

/** Ends the process that holds a route's page, if there is one. */
export async function release(root: string, name: string): Promise<void> {
  await order(new RouteFiles(root).holderOf(name), {});
}

async function order(address: string | undefined, message: Order): Promise<Reply | undefined> {
  if (!address) return undefined;
  const socket = connect(address);
  socket.write(`${JSON.stringify(message)}\n`);
  const answer = await text(socket).catch(() => '');
  return answer ? (JSON.parse(answer) as Reply) : undefined;
}

/** The other process's whole life. */
export async function hold(): Promise<void> {
  if (!process.send) throw new UserError('"route hold" is started by "route run".');
  const [{ settings, request, holdMinutes }] = (await once(process, 'message')) as [Job];
  // Refs of its own, so that one from another run names nothing here.
  const refPrefix = String.fromCharCode(...Array.from({ length: 3 }, () => randomInt(97, 123)));
  const browser = new BrowserSession({ ...settings, refPrefix });
  const routes = new Routes(browser);
  const folder = mkdtempSync(join(tmpdir(), 'mw-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  let isHolding = false;
  let timer: NodeJS.Timeout | undefined;
  const end = (): void => void browser.close().finally(() => process.exit(0));
  process.on('SIGTERM', end).on('disconnect', () => isHolding || end());

  const attempt = async (work: () => Promise<RunResult | undefined>): Promise<Reply> => {
    clearTimeout(timer);
    const reply = await work().then(
      (result) => ({ result }),
      (error: unknown) => ({
        error: browser.settings.secrets.hide(error instanceof UserError ? error.message : briefly(error)),
      }),
    );
    isHolding = routes.isWaiting && holdMinutes > 0;
    if (isHolding) timer = setTimeout(end, holdMinutes * 60_000);
    else await browser.close();
    return reply;
  };
  let queue = Promise.resolve();
  const obey = async (socket: Socket): Promise<void> => {
    const [line] = (await once(createInterface(socket.on('error', () => undefined)), 'line')) as [string];
    const { ref } = JSON.parse(line) as Order;
    queue = queue.then(async () => {
      const reply = await attempt(() =>
        ref === undefined ? browser.close().then(() => undefined) : routes.repair(ref),
      );
      socket.end(JSON.stringify(reply), () => isHolding || end());
    });
  };

  const reply = await attempt(() => routes.run(request));
  if (isHolding) {
    const address = process.platform === 'win32' ? `\\\\.\\pipe\\mendwright-${randomUUID()}` : join(folder, 'run');
    await once(createServer((socket) => void obey(socket)).listen(address), 'listening');
    new RouteFiles(settings.root).noteHolder(request.name, address);
  }
  process.send(reply);
}
