import { z } from 'zod';
import { findConfig } from '../runner/find-config.js';
import { type Tool, tool } from './tool.js';

const sentences = z.array(z.string().min(1)).optional();

export const AUTHORING_TOOLS: readonly Tool[] = [
  tool({
    name: 'seed_open',
    description:
      "Run the project's seed test, with its set-up and fixtures, and browse from its page with an empty step log. It lasts until a plan is saved or tests run.",
    uses: 'browser',
    input: z.strictObject({
      seed: z.string().optional().describe('Default: seed.spec.ts'),
      project: z.string().optional(),
    }),
    run: (choice, { authoring, config }, signal) => authoring.openSeed(findConfig(config), choice, signal),
  }),
  tool({
    name: 'plan_save',
    description:
      'Save scenarios as draft cases in a new file in specs/. Each needs a result. Sentences are plain, with exact names in quotes.',
    uses: 'browser',
    input: z.strictObject({
      name: z.string().min(1),
      scenarios: z
        .array(
          z.strictObject({
            group: z.string().min(1).optional(),
            title: z.string().min(1),
            steps: z.array(
              z.strictObject({
                action: z.string().describe('Such as: Click "Save"'),
                expected: sentences.describe('Results that are required, such as: "Saved" is shown'),
                observed: sentences.describe('Results that you only saw'),
              }),
            ),
          }),
        )
        .min(1),
      notExplored: sentences,
    }),
    run: (plan, { authoring, config }) => authoring.savePlan(findConfig(config), plan),
  }),
  tool({
    name: 'test_write',
    description:
      "Perform an approved case, then write, run and audit its test. Checks come from the case's words alone. If the app contradicts it, a defect is written instead. Replaces no file.",
    uses: 'browser',
    input: z.strictObject({
      case: z.string().describe('Such as specs/cart.md#Title'),
      shown: z
        .array(z.strictObject({ step: z.number(), logged: z.array(z.number()).min(1) }))
        .optional()
        .describe('For a step of the case whose words are unclear: the logged actions that did it'),
    }),
    run: ({ case: reference, shown = [] }, { authoring, config }, signal, onProgress) =>
      authoring.writeTest(findConfig(config), reference, shown, { signal, onProgress }),
  }),
];
