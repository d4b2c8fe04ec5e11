import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { groupBy } from '../model/group-by.js';
import { orUndefined } from '../model/or-undefined.js';
import { UserError } from '../model/user-error.js';

const Shard = z.object({ current: z.number(), total: z.number().max(10_000) });
export type Shard = z.infer<typeof Shard>;

const Metadata = z.object({
  method: z.literal('onBlobReportMetadata'),
  params: z.object({ shard: Shard.nullish() }),
});

/** Which shard wrote a blob report, by its first event. A run without shards is the only one of one. */
export function shardOf(path: string): Shard {
  const metadata = orUndefined(() => {
    const [events] = Object.values(unzipSync(readFileSync(path), { filter: ({ name }) => name === 'report.jsonl' }));
    return Metadata.parse(JSON.parse(new TextDecoder().decode(events?.subarray(0, events.indexOf(0x0a)))));
  });
  if (!metadata) throw new UserError(`${basename(path)} is no blob report, or is damaged. Check the input "blobs".`);
  return metadata.params.shard ?? { current: 1, total: 1 };
}

/** Those that left no report, as `2/4`. A matrix may run the same shards several times, as for each browser. */
export const missingShards = (shards: readonly Shard[]): string[] =>
  [...groupBy(shards, ({ total }) => String(total))].flatMap(([total, set]) => {
    const counts = Array.from(
      { length: Number(total) },
      (_, index) => set.filter(({ current }) => current === index + 1).length,
    );
    return counts.flatMap((count, index) => (count < Math.max(...counts) ? `${index + 1}/${total}` : []));
  });
