import { getOrInsert } from '../model/get-or-insert.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';

/** The cosine similarity of each text to the first. */
export type Similarity = (text: string, others: readonly string[]) => Promise<number[]>;

type Extractor = (texts: readonly string[], options: object) => Promise<{ tolist(): number[][] }>;

interface Transformers {
  pipeline(task: string, model: string, options: object): Promise<Extractor>;
}

// Named in a variable, because it is an optional package whose types a build does not have.
const PACKAGE = '@huggingface/transformers';

const loaded = new Map<string, Promise<Similarity | undefined>>();

/** Undefined where the optional package is not installed. The model is loaded once in a process. */
export const loadEmbeddings = (model: string): Promise<Similarity | undefined> => getOrInsert(loaded, model, load);

async function load(model: string): Promise<Similarity | undefined> {
  let extract: Extractor;
  try {
    const transformers = (await import(PACKAGE)) as Transformers;
    extract = await transformers.pipeline('feature-extraction', model, { dtype: 'q8' });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_MODULE_NOT_FOUND' && message.includes(`'${PACKAGE}'`)) return undefined;
    throw new UserError(
      `the embedding model ${model} did not load: ${plainText(message)}. Set MENDWRIGHT_EMBEDDINGS to another name, a folder, or off.`,
    );
  }
  return async (text, others) => {
    const [first = [], ...rest] = (await extract([text, ...others], { pooling: 'mean', normalize: true })).tolist();
    return rest.map((vector) => vector.reduce((sum, value, at) => sum + value * (first[at] ?? 0), 0));
  };
}
