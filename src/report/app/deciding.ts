import { useEffect, useState } from 'preact/hooks';
import { type Answer, type Entry, type Report, TOKEN_HEADER, type Verb } from '../report.js';
import { parseData, servedUrl, token } from './embedded.js';

/** The second half of a double-click must not land on whatever takes the first one's place. */
const PAUSE_MS = 700;
const POLL_MS = 400;

export interface Request {
  readonly verb: Verb;
  readonly ids: readonly string[];
  readonly reason?: string | undefined;
  readonly use?: string | { readonly picture: string; readonly target: number } | undefined;
}

/** What the latest decision is doing, or came to. */
export interface Notice extends Pick<Answer, 'waitsAs'> {
  readonly entryId: string;
  readonly state: 'working' | 'done' | 'failed';
  readonly text: string;
}

export interface Deciding {
  readonly notice: Notice | undefined;
  readonly isBlocked: boolean;
  readonly decide: (entry: Entry, request: Request) => void;
}

const DONE: Readonly<Record<Verb, (title: string) => string>> = {
  approve: (title) => `Approved ${title}. The change is written, and yours to commit.`,
  reject: (title) => `Rejected ${title}. That change will not be made again.`,
  undo: (title) => `Undone. The decision on ${title} is taken back.`,
};

async function send({ verb, ...request }: Request): Promise<Answer> {
  const response = await fetch(verb, {
    method: 'POST',
    headers: { 'content-type': 'application/json', [TOKEN_HEADER]: token },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error('The report is no longer served. Run "npx mendwright report --open" again.');
  });
  if (!response.headers.get('content-type')?.includes('json')) throw new Error(await response.text());
  return parseData(await response.text()) as Answer;
}

/** A decision may join an entry to another, or give it another id. */
function successorOf({ id }: Entry, { report: { entries }, ids, waitsAs }: Answer): string {
  const named = waitsAs ? [waitsAs] : ids;
  const successors = entries.filter(({ patches, reject, choice }) =>
    [...patches.map((patch) => patch.id), ...reject, choice?.id].some((each = '') => named.includes(each)),
  );
  return (successors.find((each) => each.id === id) ?? successors[0])?.id ?? id;
}

export function useDeciding(onAnswer: (report: Report, asked: Entry, successorId: string) => void): Deciding {
  const [notice, setNotice] = useState<Notice>();
  const [isBlocked, setBlocked] = useState(false);
  const isWorking = notice?.state === 'working';
  useEffect(() => {
    if (!isWorking) return undefined;
    const show = (step: string): void =>
      setNotice((now) => (step && now?.state === 'working' ? { ...now, text: `Working: ${step}…` } : now));
    const poll = async (): Promise<void> => show(await (await fetch(servedUrl('progress'))).text());
    const timer = setInterval(() => void poll().catch(() => undefined), POLL_MS);
    return () => clearInterval(timer);
  }, [isWorking]);

  const decide = (entry: Entry, request: Request): void => {
    setBlocked(true);
    setNotice({ entryId: entry.id, state: 'working', text: 'Working…' });
    void send(request)
      .then((answer) => {
        const { report, problem, waitsAs, next = [] } = answer;
        const entryId = successorOf(entry, answer);
        const text = problem ?? [DONE[request.verb](entry.title), ...next].join('\n');
        onAnswer(report, entry, entryId);
        setNotice({ entryId, state: problem ? 'failed' : 'done', text, waitsAs });
      })
      .catch((error: Error) => setNotice({ entryId: entry.id, state: 'failed', text: error.message }))
      .finally(() => setTimeout(() => setBlocked(false), PAUSE_MS));
  };
  return { notice, isBlocked, decide };
}
