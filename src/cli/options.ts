import { Option } from '@commander-js/extra-typings';

export const CONFIG = ['-c, --config <file>', 'the Playwright config, or its folder'] as const;
export const JSON_OUTPUT = ['--json', 'print one JSON document'] as const;

export const collect = (value: string, earlier: string[] | undefined): string[] => [...(earlier ?? []), value];

/** For the commands that start a browser of their own. */
export const browserOptions = (): Option[] =>
  [
    new Option('--storage-state <file>', 'start signed in, from this Playwright storage state'),
    new Option('--profile <folder>', 'use this browser profile'),
    new Option('--allow-origin <origin>', 'go only to this origin; can be repeated').argParser(collect),
    new Option('--timeout <ms>', 'how long a step may take (default: 10000)'),
    new Option('--headed', 'show the browser'),
  ] as Option[];
