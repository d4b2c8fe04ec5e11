import { projectsRunning } from '../../source/suite/config-projects.js';
import type { Trace } from '../../source/suite/trace.js';
import { directCallsIn } from '../runs/calls.js';
import type { Suite } from '../../source/suite/suite.js';

const USUAL_NAME = /\.(spec|test)\.[cm]?[jt]sx?$/;

/** A part of a command that picks tests. */
interface Selector {
  readonly name: string;
  readonly selects: (test: Trace) => boolean;
}

const label = ({ titles, tags }: Trace): string => [...titles, ...tags].join(' ');

function selectorsIn(command: string): Selector[] {
  const greps = [...command.matchAll(/(?:(--grep-invert|-G)|--grep|-g)[= ]+(\\?"[^"]*"|'[^']*'|\S+)/g)].map(
    ([, inverted, pattern = '']): Selector => {
      const words = pattern.replace(/["'\\()]/g, '').split('|');
      return {
        name: 'a `--grep` in a script',
        selects: (test) => words.some((word) => label(test).includes(word)) !== Boolean(inverted),
      };
    },
  );
  const [, given = ''] = /\bplaywright test (.*?)(?:[&|;]|$)/.exec(command) ?? [];
  const paths = given
    .replace(/(?<!\S)-[\w-]+(?:[= ](?!-)\S+)?|["'\\]|\.\/|\*\S*/g, '')
    .split(' ')
    .filter(Boolean);
  return [...greps, { name: 'a path in a script', selects: ({ file }) => paths.some((path) => file.includes(path)) }];
}

/** Says what keeps a test from running where it used to, after a change of its file, title or tags. */
export function filterFinder(before: Suite, after: Suite): (old: Trace | undefined, now: Trace) => string | undefined {
  let selectors: Selector[] | undefined;
  const readSelectors = (): Selector[] => directCallsIn(after.project).flatMap(({ call }) => selectorsIn(call));
  const runs = ({ configs }: Suite, test: Trace): string[] =>
    configs.flatMap((config) => projectsRunning(config, test).map((name) => `${config.file} ${name}`));

  return (old, now) => {
    if (old?.file === now.file && label(old) === label(now)) return undefined;
    if (after.configs.length > 0) {
      const places = runs(after, now);
      const oldPlaces = old ? runs(before, old) : [];
      const isLost = (place: string): boolean => oldPlaces.includes(place) && !places.includes(place);
      const runsNowhere = places.length === 0 && (old ? oldPlaces.length > 0 : !USUAL_NAME.test(now.file));
      if (runsNowhere || (old && runs(after, old).some(isLost))) return 'the config';
    } else if (old && USUAL_NAME.test(old.file) && !USUAL_NAME.test(now.file)) return "its file's name";
    return old && (selectors ??= readSelectors()).find(({ selects }) => selects(old) && !selects(now))?.name;
  };
}
