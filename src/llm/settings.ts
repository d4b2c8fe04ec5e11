import { UserError } from '../model/user-error.js';

export interface ModelSettings {
  /** The base of an OpenAI-compatible API, such as `http://localhost:11434/v1`. */
  readonly url: string;
  /** Sent with every request, such as `api-version`. */
  readonly query?: Readonly<Record<string, string>> | undefined;
  readonly model: string;
  readonly key?: string | undefined;
  /** Milliseconds for one call. */
  readonly timeout: number;
  /** Calls for one test or command. */
  readonly budget: number;
}

type Environment = Readonly<Record<string, string | undefined>>;

/** The language model that the environment names, if it names one. Loads no library. */
export function modelSettings(env: Environment = process.env): ModelSettings | undefined {
  const [url, model] = [env.MENDWRIGHT_MODEL_URL?.trim(), env.MENDWRIGHT_MODEL?.trim()];
  if (!url && !model) return undefined;
  if (!url || !model)
    throw new UserError(
      'a model needs both MENDWRIGHT_MODEL_URL, such as http://localhost:11434/v1, and MENDWRIGHT_MODEL, its name.',
    );
  if (!URL.canParse(url) || !/^https?:\/\/[^@/]*(?:\/|$)/i.test(url))
    throw new UserError(
      'MENDWRIGHT_MODEL_URL must be an http or https address without a password, such as http://localhost:11434/v1.',
    );
  return {
    url: url.replace(/(?:\/chat\/completions)?\/*(?:[?#].*)?$/, ''),
    query: url.includes('?') ? Object.fromEntries(new URL(url).searchParams) : undefined,
    model,
    key: env.MENDWRIGHT_MODEL_KEY?.trim() || undefined,
    timeout: wholeNumber(env, 'MENDWRIGHT_MODEL_TIMEOUT', 20_000),
    budget: wholeNumber(env, 'MENDWRIGHT_MODEL_BUDGET', 10),
  };
}

function wholeNumber(env: Environment, name: string, fallback: number): number {
  const text = env[name]?.trim();
  if (!text) return fallback;
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new UserError(`${name} must be a whole number above 0, not "${text}".`);
  return Number(text);
}

/** The embedding model's name or folder, unless MENDWRIGHT_EMBEDDINGS is `off`. */
export function embeddingModel(env: Environment = process.env): string | undefined {
  const name = env.MENDWRIGHT_EMBEDDINGS?.trim() || 'Xenova/all-MiniLM-L6-v2';
  return name === 'off' ? undefined : name;
}
