import { resolve } from 'node:path';
import { z } from 'zod';
import { isCaseFile } from '../cases/read-cases.js';
import { UserError } from '../model/user-error.js';
import { findConfig } from '../runner/find-config.js';
import { editsFor } from './requested-edits.js';
import { type Tool, tool } from './tool.js';

export const TEST_TOOLS: readonly Tool[] = [
  tool({
    name: 'tests',
    description:
      'The project\'s Playwright tests. list; read cases or test code; run; triage, which gives each failure a verdict, evidence and proven patches. Changes no test. wait for, or cancel, the job of any call that replied "running".',
    uses: 'tests',
    input: z.strictObject({
      action: z.enum(['list', 'read', 'run', 'triage', 'wait', 'cancel']),
      files: z.array(z.string()).optional().describe('Such as tests/cart.spec.ts:12, or specs/cart.md to run'),
      grep: z.string().optional(),
      project: z.string().optional(),
      job: z.number().optional(),
    }),
    skipsQueue: ({ action }) => /^(?:read|wait|cancel)$/.test(action),
    async run({ action, job, ...selection }, { config, jobs }, signal, onProgress) {
      if (action === 'wait') return jobs.wait(job, { signal, onProgress });
      if (action === 'cancel') return jobs.cancel(job);
      if (action === 'read') return (await import('./read-files.js')).readFiles(findConfig(config), selection.files);
      if (action === 'run' && selection.files?.some(isCaseFile)) {
        const { runFiles } = await import('../english/command/run-files.js');
        const { outcomeForAgent } = await import('../english/command/for-agents.js');
        const [{ root, file }, { files, ...playwright }] = [findConfig(config), selection];
        const paths = files?.map((each) => resolve(root, each)) ?? [];
        return outcomeForAgent((await runFiles({ paths, config: file, json: true, playwright, signal })).tests);
      }
      const { listTests, runTests, triageTests } = await import('../repair/agent-tests.js');
      return { list: listTests, run: runTests, triage: triageTests }[action](findConfig(config), selection, {
        signal,
        onProgress,
      });
    },
  }),
  tool({
    name: 'test_edit',
    description:
      'Edit test code, under review and proven by runs. A safe locator change is written. Another element, step, wait, skip or data becomes a proposal for a person. A weaker or changed assertion is refused. In an English test, proposes new as the translation of old.',
    uses: 'tests',
    input: z.strictObject({
      edits: z
        .array(
          z.strictObject({
            file: z.string(),
            old: z.string().min(1).describe('Exact text that stands once in the file'),
            new: z.string(),
          }),
        )
        .min(1)
        .optional(),
      patches: z.array(z.string()).min(1).optional().describe('In place of edits: ids of "ready" patches from triage'),
    }),
    async run(request, { config }, signal, onProgress) {
      const edits = await editsFor(config, request);
      const english = edits.find(({ file }) => isCaseFile(file));
      if (english && edits.length > 1) throw new UserError('translate one sentence in each call.');
      if (english)
        return (await import('../english/command/for-agents.js')).proposeTranslation(findConfig(config), english);
      const { agentEdit } = await import('../repair/agent-edit.js');
      return agentEdit(findConfig(config), edits, { signal, onProgress });
    },
  }),
];
