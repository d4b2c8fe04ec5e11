/** One command of a shell script. */
export interface Command {
  readonly text: string;
  /** The operator in front of it. A new line counts as `;`. */
  readonly joinedBy: string;
}

const TOKEN =
  /(?<!\S)#[^\n]*|(?:\$\{\{.*?\}\}|"(?:\\.|[^"\\])*"|'[^'\n]*'|\\.|(?<=[<>])&|&(?=>)|[^\s;&|])+|&&|\|\||[;&|\n]/g;
const OPERATOR = /^(&&|\|\||[;&|\n])$/;

export function commandsOf(script: string): Command[] {
  const commands: Command[] = [];
  let [words, joinedBy] = [[] as string[], ';'];
  for (const token of [...(script.replace(/\\\r?\n/g, ' ').match(TOKEN) ?? []), '\n']) {
    if (!OPERATOR.test(token)) {
      if (!token.startsWith('#')) words.push(token);
    } else if (words.length > 0) {
      commands.push({ text: words.join(' '), joinedBy });
      [words, joinedBy] = [[], token === '\n' ? ';' : token];
    }
  }
  // A command that is sent to the background fails nothing.
  return joinedBy === '&' ? [...commands, { text: '', joinedBy }] : commands;
}

export const wordsIn = (command: string): string[] => command.split(/[\s"'=,()]+/).filter(Boolean);

export const onlyPrints = (command: string): boolean => /^@?(echo|printf)\b/.test(command);

export const BUILT_IN_REPORTERS = 'list line dot failures html json junit blob github null perfetto'.split(' ');

const REPORTER = `(?:${BUILT_IN_REPORTERS.join('|')})`;
const HARMLESS_FLAGS = new RegExp(
  String.raw`\s(?:--(?:add-)?reporter[= ]["']?${REPORTER}(?:,${REPORTER})*["']?|` +
    String.raw`(?:--(?:workers|trace|format|max-failures)|-j)[= ][\w%-]+|` +
    String.raw`--(?:headed|quiet|fully-parallel|json)|-x)(?!\S)`,
  'g',
);

/** These only make a run stricter, so they may come but not go. */
export const SAFEGUARDS = /\s--(?:forbid-only|fail-on-flaky-tests)(?!\S)/g;

/** Variables that change only what is logged or where a report goes. */
export const isHarmlessVariable = (name: string, value: string): boolean =>
  /^(DEBUG|FORCE_COLOR|NO_COLOR|\w*TELEMETRY\w*|PLAYWRIGHT_(HTML|JSON|JUNIT|BLOB|LIST|FORCE_TTY|BROWSERS_PATH|SKIP_BROWSER)\w*)$/.test(
    name,
  ) ||
  (name === 'NODE_OPTIONS' && /^["']?--max[-_]old[-_]space[-_]size=\d+["']?$/.test(value));

/** A call of the tests without what is known to make no difference to their result. */
const plainCall = (command: string): string =>
  command
    .replace(HARMLESS_FLAGS, '')
    .replace(SAFEGUARDS, '')
    .replace(/(?<!\S)(\w+)=("[^"$`]*"|[^\s$`]+) /g, (all, name: string, value: string) =>
      isHarmlessVariable(name, value) ? '' : all,
    )
    .replace(/(?<!\S)(?:npx|bunx|(?:npm|pnpm|yarn|bun)(?: run| exec)?) (?=[\w])/g, '')
    .replace(/^(?:cross-env|xvfb-run(?: -a| --auto-servernum)?) | --$/g, '')
    .replace(/\bmendwright@\S+/, 'mendwright');

const TASK = String.raw`(?:build|compile|lint|typecheck|type-check|format|generate)(?:[:-][\w:-]+)?`;
const FLAGS = String.raw`(?: (?:--filter|--workspace) \S+| --?[\w-]+(?:=\S+)?)*`;
const PREPARES = [
  /^(?:echo|printf|ls|pwd|cat|sleep|mkdir|true|date|df|free|which|tsc|wait-on|corepack)(?!\S)/,
  new RegExp(`^(?:npm|pnpm|yarn|bun)(?: (?:ci|i|install|audit))?${FLAGS}$`),
  new RegExp(`^(?:npm|pnpm|yarn|bun|turbo)(?: turbo)?${FLAGS}(?: run)? ${TASK}${FLAGS}$`),
  /^npm (?:i|install) (?:-g|--global) (?:npm|pnpm|yarn|bun|corepack)(?:@[\w.]+)?$/,
  /^playwright(?:@\S+)? (?:install|install-deps|show-report|merge-reports|--version)(?!\S)/,
  /^\w+ (?:--version|-v)$/,
  /^(?:apt-get|apt|apk) (?:-\S+ )*(?:update|install|add)(?!\S)/,
  /^docker[ -]compose (?:-f \S+ )*(?:up|pull|build|logs|ps|down)(?!\S)/,
];

/** Whether a command is known only to print, install or build. */
function onlyPrepares(command: string): boolean {
  const plain = command.replace(/^@?(?:sudo )?(?:npx|bunx|(?:pnpm|yarn)(?: exec)?(?= playwright| tsc))? ?/, '');
  return (
    !/>|`|\$\(/.test(plain.replace(/\d?>(&\d| ?\/dev\/null|> ?"?\$GITHUB_STEP_SUMMARY"?$)/g, '')) &&
    PREPARES.some((pattern) => pattern.test(plain))
  );
}

/**
 * The commands of a script that bear on the tests, in one spelling. After a call of the tests, only `&&` keeps its
 * failure, so there every other operator counts.
 */
export function essentialsOf(script: string, isCall: (command: string) => boolean): string[] {
  const commands = commandsOf(script);
  const firstCall = commands.findIndex(({ text }) => isCall(text));
  const shellFlags = /^#!.*? (-\w*e\w*)/.exec(script)?.slice(1) ?? [];
  const essentials = commands.flatMap(({ text, joinedBy }, index) => {
    const isBefore = firstCall < 0 || index <= firstCall;
    const isInTurn = (operator = ';'): boolean => operator === '&&' || (operator === ';' && isBefore);
    // A shell that stops at a failure goes on after one on the left of `&&`, so there even a print counts.
    const following = commands.slice(index + 1, isBefore ? index + 2 : undefined);
    if (isInTurn(joinedBy) && following.every((next) => isInTurn(next.joinedBy)) && onlyPrepares(text)) return [];
    const operator = isInTurn(joinedBy) ? '' : `${joinedBy} `;
    return operator + (isCall(text) ? plainCall(text) : text);
  });
  return [...shellFlags, ...essentials];
}
