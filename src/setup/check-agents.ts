import { resolve } from 'node:path';
import { isOurs, LOOPS, stampOf } from '../authoring/agents/loops.js';
import { hasServer } from '../authoring/agents/merge-config.js';
import { ROLES } from '../authoring/agents/roles.js';
import { readText } from '../store/read-text.js';
import type { Check } from './check.js';

/** One check for each client that has our definitions, here or beside the config. */
export function checkAgents(root: string): Check[] {
  const loops = Object.entries(LOOPS).filter(
    ([, loop], at, all) => all.findIndex(([, other]) => other === loop) === at,
  );
  return [...new Set([process.cwd(), root])].flatMap((folder) =>
    loops.flatMap(([name, loop]): Check[] => {
      const texts = ROLES.map((role) => readText(resolve(folder, loop.fileOf(role))) ?? '');
      if (!texts.some(isOurs)) return [];
      const stale = ROLES.filter((role, at) => isOurs(texts[at] ?? '') && !texts[at]?.includes(stampOf(loop, role)));
      const { config } = loop;
      const isServed = config.files.some((file) => hasServer(readText(resolve(folder, file)), config));
      if (stale.length === 0 && isServed)
        return [{ name: 'agents', ok: true, message: `those for ${name} are up to date` }];
      const message = isServed
        ? `out of date: ${stale.map((role) => loop.fileOf(role)).join(', ')}`
        : `${config.files[0]} has no entry for the server, so the agents have no tools`;
      return [{ name: 'agents', ok: false, message, next: `npx mendwright init-agents --loop=${name}` }];
    }),
  );
}
