import { loadEmbeddings } from '../../llm/embeddings.js';
import type { LanguageModel } from '../../llm/language-model.js';
import type { ModelSettings } from '../../llm/settings.js';
import { compareNames } from '../../match/names.js';
import { descriptionsOf, withoutArticle } from '../ground/description.js';
import { DRASTIC } from '../ground/fit.js';
import { isField, isOperable, type ViewElement } from '../../model/view.js';
import { senses } from '../../match/vocabulary.js';
import { type Action, type Gesture, UnclearStep } from '../read/intent.js';
import { hasQuotation, quote } from '../read/quotes.js';
import { withoutWrites } from './without-writes.js';
import { use } from './actions.js';
import { describe, nameOf, type NothingFits, wordingsOf } from './explain.js';
import { setField } from './fields.js';
import type { StepContext } from './step-context.js';

export interface Models {
  readonly embeddings?: string | undefined;
  readonly language?: ModelSettings | undefined;
}

/** An embedding's choice counts only when it is this close to the words, and this far ahead of the next. */
const SURE = { similarity: 0.55, lead: 0.12 };
const MAX_CANDIDATES = { embeddings: 200, model: 30 };

const MAX_NAME_LENGTH = 80;

const example = (names: readonly string[], step: string, element: string): { data: object; answer: object } => ({
  data: { elements: names, step },
  answer: { step, element, action: 'click' },
});

const EXAMPLES = [
  example(['Share', 'Change language', 'Newsletter'], 'click switch to French', 'Change language'),
  example(['Zoom in', 'Archive'], 'click the recipe', 'none'),
  example(['Calendar', 'Reply', 'Attach a file'], 'click add a document', 'Attach a file'),
];

type Move = Gesture | 'set';

const VERBS: Partial<Record<Move, string>> = { dblclick: 'double-click', rightclick: 'right-click' };

export class UnconfirmedGuess extends UnclearStep {
  /** `sentence` says what the model chose, in words that need no model. */
  constructor(
    problem: string,
    readonly sentence: string,
  ) {
    super(`${problem}\n  if it is right, write: ${sentence}`);
  }
}

function movesFor({ kind }: Action): readonly Move[] {
  if (kind === 'perform') return ['click', 'tick', 'untick'];
  if (kind === 'fill' || kind === 'choose') return ['set'];
  return /^(?:click|open|dblclick|rightclick|hover|tick|untick|clear)$/.test(kind) ? [kind as Gesture] : [];
}

/** What a model may choose from. Words that it would have to overrule, and controls that do harm, are left out. */
function offered({ phrase, candidates }: NothingFits): ViewElement[] {
  const says = senses(phrase);
  const readings = descriptionsOf(phrase);
  if (
    hasQuotation(phrase) ||
    readings.some(({ position }) => position !== undefined) ||
    /\b(?:row|next to|it|that)\b/i.test(phrase)
  )
    return [];
  const operable = candidates.filter((element) => isOperable(element) && !element.disabled);
  const names = operable.map(nameOf);
  return operable.filter((element, at) => {
    const name = names[at] ?? '';
    const harms = senses(name).some((sense) => DRASTIC.has(sense)) && !says.some((sense) => DRASTIC.has(sense));
    const numbers = (text: string): string => text.match(/\d+/g)?.join() ?? '';
    const otherNumber = numbers(phrase) !== '' && numbers(phrase) !== numbers(name);
    // "The billing address" says all that "Address" does and more, so it is another field.
    const saysMore = isField(element) && senses(name).every((sense) => says.includes(sense));
    return (
      !saysMore &&
      names.indexOf(name) === names.lastIndexOf(name) &&
      !harms &&
      !otherNumber &&
      compareNames(withoutArticle(phrase), name) !== 'conflicting'
    );
  });
}

/** Means 3 and 4, for an action whose element the built-in understanding did not find. A check never comes here. */
export class Guesser {
  #model: LanguageModel | undefined;

  /** `hide` takes secrets out of text from the page. */
  constructor(
    private readonly models: Models,
    readonly hide: (text: string) => string,
  ) {}

  get modelCalls(): number {
    return this.#model?.calls ?? 0;
  }

  async languageModel(): Promise<LanguageModel | undefined> {
    const { language } = this.models;
    return language && (this.#model ??= new (await import('../../llm/language-model.js')).LanguageModel(language));
  }

  /** Does the action and says by which means, unless no model is sure. */
  async act(context: StepContext, action: Action, unfound: NothingFits): Promise<'embeddings' | 'model' | undefined> {
    const [moves, elements] = [movesFor(action), offered(unfound)];
    if (moves.length === 0 || elements.length === 0 || (action.kind === 'choose' && !action.target)) return undefined;
    const near = await this.#nearest(unfound.phrase, elements.slice(0, MAX_CANDIDATES.embeddings));
    // Only a language model can say whether a purpose means ticking or unticking.
    const byEmbeddings =
      near && (moves.length === 1 || near.accepts !== 'tick') ? { element: near, move: moves[0] as Move } : undefined;
    const choice =
      byEmbeddings ?? (await this.#chosen(action, unfound.phrase, moves, elements.slice(0, MAX_CANDIDATES.model)));
    if (!choice) return undefined;
    const found = { element: choice.element, score: 0, path: [] };
    const { move } = choice;
    const value = 'value' in action ? action.value : { text: '', quoted: true };
    // No list of words knows every harmful control, so what a guess would send is stopped.
    const [stopped] = await withoutWrites(context.page, async () => {
      await (move === 'set' ? setField(context, found, value) : use(context, move, found, unfound.phrase));
      await context.until(() => true);
    });
    const [words] = wordingsOf(choice.element);
    if (stopped)
      throw new UnconfirmedGuess(
        `a model took this for ${describe(choice.element)}, which sends ${stopped}. That was stopped, since no person has confirmed the guess.`,
        move === 'set' ? `set ${words} to ${quote(value.text)}` : `${VERBS[move] ?? move} ${words}`,
      );
    return byEmbeddings ? 'embeddings' : 'model';
  }

  async #nearest(phrase: string, elements: readonly ViewElement[]): Promise<ViewElement | undefined> {
    const similarity = this.models.embeddings && (await loadEmbeddings(this.models.embeddings));
    if (!similarity) return undefined;
    const words =
      descriptionsOf(phrase).findLast(({ name, kind }) => name && kind && !kind.container)?.name ??
      withoutArticle(phrase);
    const scores = await similarity(words, elements.map(nameOf));
    const [first = 0, second = 0] = scores.toSorted((a, b) => b - a);
    return first >= SURE.similarity && first - second >= SURE.lead ? elements[scores.indexOf(first)] : undefined;
  }

  async #chosen(
    action: Action,
    phrase: string,
    moves: readonly Move[],
    elements: readonly ViewElement[],
  ): Promise<{ element: ViewElement; move: Move } | undefined> {
    if (!this.models.language) return undefined;
    const [model, { asChoice }, { z }] = await Promise.all([
      this.languageModel(),
      import('../../llm/language-model.js'),
      import('zod'),
    ]);
    if (!model) return undefined;
    const ask = async (listed: readonly ViewElement[]): Promise<{ element: ViewElement | undefined; move: Move }> => {
      const names = listed.map((element) => asChoice(this.hide(nameOf(element))).slice(0, MAX_NAME_LENGTH));
      const step = asChoice(this.hide(action.kind === 'perform' ? phrase : `${action.kind} ${phrase}`));
      const answer = await model.ask({
        instructions:
          'Choose the one element that a step of a web test is about, and the action. If no element clearly fits, choose "none".',
        data: { elements: names, step },
        examples: EXAMPLES,
        // A small model chooses far better when it has just written the step out.
        schema: z.object({ step: z.enum([step]), element: z.enum([...names, 'none']), action: z.enum(moves) }),
      });
      return { element: listed[names.indexOf(answer.element)], move: answer.action };
    };
    const { element, move } = await ask(elements);
    if (!element || (move.endsWith('tick') && element.accepts !== 'tick')) return undefined;
    // A model that is guessing follows the order of the list.
    const again = await ask(elements.toReversed());
    return again.element === element && again.move === move ? { element, move } : undefined;
  }
}
