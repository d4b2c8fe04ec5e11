import { join } from 'node:path';
import type { Proposal, TestName } from '../../model/patch.js';
import { replacePrivateShapes } from '../../secrets/shapes.js';
import { contentHash } from '../../store/content-hash.js';
import { parseVersioned } from '../../store/json-lines.js';
import { englishStepsFolder } from '../../store/paths.js';
import { readProposals } from '../../store/proposals.js';
import { namesIn, readText } from '../../store/read-text.js';
import { quotationsIn } from '../read/quotes.js';
import type { Step } from '../read/read-steps.js';
import { isMeantAsCheck, objectionTo, translated } from '../read/translation.js';
import { propose } from './propose.js';

const VERSION = 1;

/** The sentences of one spec that a person has let stand for others. Each has a file of its own, so branches merge. */
export class Translations {
  readonly #folder: string;
  readonly #names: readonly string[];

  constructor(
    private readonly root: string,
    private readonly spec: string,
  ) {
    this.#folder = join(englishStepsFolder(root, spec), 'translations');
    this.#names = namesIn(this.#folder);
  }

  /** A stored translation is held to the same rule as a new one, since anyone can edit the file. */
  readonly apply = (step: Step): Step => {
    const text =
      this.#names.length > 0 && this.#names.includes(nameOf(step)) && readText(join(this.#folder, nameOf(step)));
    const stored = text ? parseVersioned<{ sentences: unknown }>(text, VERSION)?.sentences : undefined;
    const quoted = quotationsIn(step.text);
    const sentences = Array.isArray(stored)
      ? stored.map((each) => String(each).replace(/\{\{quoted-(\d+)\}\}/g, (_, at: string) => quoted[Number(at)] ?? ''))
      : [];
    return sentences.length === 0 || objectionTo(step, sentences) ? step : translated(step, sentences);
  };

  waitingFor({ text }: Step): Proposal | undefined {
    return readProposals(this.root).find(
      ({ kind, file, old }) => kind === 'flow' && file === this.spec && old === text,
    );
  }

  /** Returns the proposal, or why there is none. What the step quotes is stored as a placeholder, since it may be typed. */
  propose(step: Step, sentences: readonly string[], by: string, tests: readonly TestName[]): Proposal | string {
    const objection = objectionTo(step, sentences);
    if (objection) return objection;
    const stored = sentences.map((sentence) =>
      quotationsIn(step.text).reduce(
        (text, quoted, at) => text.replaceAll(`"${quoted}"`, `"{{quoted-${at}}}"`),
        sentence,
      ),
    );
    const text = `${JSON.stringify({ version: VERSION, sentences: stored })}\n`;
    if (replacePrivateShapes(text, (found) => (step.text.includes(found) ? found : '')) !== text)
      return 'it quotes something private from the page.';
    const path = join(this.#folder, nameOf(step));
    const proposal = propose(
      this.root,
      path,
      { start: 0, end: readText(path)?.length ?? 0, text },
      {
        kind: 'flow',
        file: this.spec,
        line: step.line,
        old: step.text,
        new: sentences.join('. '),
        reason: `${by} translated a sentence that could not be read`,
        caution: isMeantAsCheck(step)
          ? 'only you can tell whether it checks all that the sentence means'
          : 'it has not been run, and it may change data',
        tests,
      },
    );
    return proposal ?? 'a person has rejected it.';
  }
}

const nameOf = ({ text }: Step): string => `${contentHash(text, 12)}.jsonl`;
