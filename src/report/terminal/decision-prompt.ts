import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { approveAsAsked } from '../../repair/approve-request.js';
import { type Decided, reject } from '../../repair/decide-proposals.js';
import { undo } from '../../repair/undo.js';
import type { FoundConfig } from '../../runner/find-config.js';
import { terminalProgress } from '../../runner/progress.js';
import { buildReport } from '../build-report.js';
import { type Serving, serveReport } from '../serve.js';
import { Keyboard, type Terminal } from './keyboard.js';
import { openQuestions, type Question } from './questions.js';
import { approvalOf, otherCandidates, printNotice, printScreen } from './screen.js';

const CLEAR = '\u001b[H\u001b[2J';

/** Goes through the open decisions. Each is stored at once, so that quitting loses none. */
export class DecisionPrompt {
  /** What has been decided and not undone, in order. */
  readonly decided: Decided['decisions'][number][] = [];
  readonly #config: FoundConfig;
  readonly #terminal: Terminal;
  readonly #keyboard: Keyboard;
  readonly #skipped = new Set<string>();
  /** The question to stay on, or to come back to. */
  #current: string | undefined;
  #candidate: number | undefined;
  #notice: readonly string[];
  #showsAll = false;
  #serving: Serving | undefined;

  constructor(config: FoundConfig, terminal: Terminal, notice: readonly string[]) {
    this.#config = config;
    this.#terminal = terminal;
    this.#keyboard = new Keyboard(terminal);
    this.#notice = notice;
  }

  async run(): Promise<void> {
    try {
      for (let key; (key = await this.#ask());) {
        this.#notice = await key().catch((error: unknown) => {
          if (error instanceof UserError) return error.message.split('\n');
          throw error;
        });
      }
    } finally {
      this.#keyboard.close();
      this.#serving?.close();
    }
  }

  /** Shows the next question, and gives what the person's key does. Undefined at the end. */
  async #ask(): Promise<(() => Promise<readonly string[]>) | undefined> {
    const { output } = this.#terminal;
    const [columns, rows] = [output.columns || 80, output.rows || 24];
    const open = openQuestions(this.#config.root).filter(({ id }) => !this.#skipped.has(id));
    const question = open.find(({ id }) => id === this.#current) ?? open[0];
    const [notice, canUndo] = [this.#notice, this.decided.length > 0];
    if (question?.id !== this.#current) {
      this.#current = question?.id;
      this.#candidate = question && !question.proposal ? otherCandidates(question)[0] : undefined;
      this.#showsAll = false;
    }
    if (question) {
      const position = this.decided.length + this.#skipped.size + 1;
      const view = { candidate: this.#candidate, showsAll: this.#showsAll, notice, canUndo, columns, rows };
      output.write(CLEAR + printScreen({ ...view, question, position, total: position + open.length - 1 }));
    } else if (canUndo) {
      output.write(
        `${CLEAR}${[...printNotice(notice, columns), 'That was the last one.  u undo  q quit'].join('\n')}\n`,
      );
    } else return undefined;
    const actions = { ...(question && this.#actionsOn(question)), ...(canUndo && { u: () => this.#undo() }) };
    for (let key; (key = await this.#keyboard.key()) !== 'q' && (question || key !== 'return');) {
      const action = new Map(Object.entries(actions)).get(key);
      if (action) return async () => action();
    }
    return undefined;
  }

  #actionsOn(question: Question): Record<string, () => readonly string[] | Promise<readonly string[]>> {
    const { id, proposal, step } = question;
    const candidate = this.#candidate;
    const cycle = [...(proposal ? [undefined] : []), ...otherCandidates(question)];
    const only = (work: () => unknown) => (): string[] => (work(), []);
    return {
      ...(candidate !== undefined && { a: () => this.#approve(question, String(candidate + 1)) }),
      ...(candidate === undefined &&
        proposal && {
          [approvalOf(question)[0]]: () => this.#approve(question),
          r: async () => this.#note(await reject(this.#config.root, { ids: [id] })),
        }),
      ...(step && {
        l: async () => {
          const locator = await this.#keyboard.line('Locator: ');
          return locator ? this.#approve(question, locator) : [];
        },
      }),
      s: only(() => this.#skipped.add(id)),
      n: only(() => (this.#candidate = cycle[(cycle.indexOf(candidate) + 1) % cycle.length])),
      b: only(() => (this.#candidate = cycle[0])),
      d: only(() => (this.#showsAll = !this.#showsAll)),
      p: () => this.#showPicture(question),
    };
  }

  async #approve({ id, proposal }: Question, use?: string): Promise<readonly string[]> {
    const needsReason = proposal?.kind === 'assertion' || (proposal?.kind === 'skip' && proposal.isImported);
    const reason = needsReason ? await this.#keyboard.line('Why is that right? ') : undefined;
    if (reason === '') return ['Not approved: this one needs a reason.'];
    const { onProgress, end } = terminalProgress();
    const options = { onProgress, signal: this.#keyboard.signal };
    const decided = await approveAsAsked(this.#config, { ids: [id], use, reason }, options).finally(end);
    const [waiting] = decided.left;
    if (waiting === undefined) return this.#note(decided);
    [this.#current, this.#candidate] = [waiting, undefined];
    return ['Your choice is not written yet. Read its doubts, and approve it to go ahead.'];
  }

  #note({ decisions, unproven, next = [] }: Decided): string[] {
    this.decided.push(...decisions);
    return [
      ...decisions.map(
        ({ decision, id, new: after }) => `${decision === 'approved' ? 'Approved' : 'Rejected'} ${id}: ${after}`,
      ),
      ...unproven.map(({ reason }) => `Not written: ${reason}`),
      ...next,
    ];
  }

  async #undo(): Promise<string[]> {
    const { id, open } = await undo(this.#config.root, this.decided.at(-1)?.id ?? '');
    this.decided.pop();
    [this.#current, this.#candidate] = [open, undefined];
    return [`Undone: ${id}.${open ? '' : ' To have it proposed again, run heal.'}`];
  }

  async #showPicture({ entry }: Question): Promise<string[]> {
    this.#serving ??= await serveReport(this.#config, buildReport(this.#config.root), () => undefined);
    const address = `${this.#serving.address}#${plainText(entry.id)}`;
    // With no browser, as over SSH, the printed address will do.
    await (await import('open')).default(address).catch(() => undefined);
    return [
      `The entry is in your browser${entry.choice?.picture ? ', where you can also click the right element' : ''}:`,
      address,
    ];
  }
}
