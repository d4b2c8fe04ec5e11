// One decision as the terminal shows it.
import { stripVTControlCharacters, styleText } from 'node:util';
import { printKind, printTestName } from '../../model/patch.js';
import { plainText, plural, type Row } from '../../model/plain-text.js';
import { printDiff } from '../../repair/print-triage.js';
import { GROUPS } from '../report.js';
import { placeOf } from '../wording.js';
import type { Question } from './questions.js';

const MAX_TESTS = 3;
const LEAST_DIFF_LINES = 4;
const LABEL_WIDTH = 10;

export interface Screen {
  readonly question: Question;
  /** Counted from 1. */
  readonly position: number;
  readonly total: number;
  /** The index of the candidate on show, where that is not the proposed one. */
  readonly candidate: number | undefined;
  /** What the last key did. */
  readonly notice: readonly string[];
  readonly canUndo: boolean;
  readonly showsAll: boolean;
  readonly columns: number;
  readonly rows: number;
}

/** The indexes of the candidates that "next" goes through. */
export const otherCandidates = ({ step, proposal }: Question): number[] =>
  (step?.candidates ?? []).flatMap(({ veto, wasTried }, index) => (veto || (proposal && wasTried) ? [] : index));

/** A mark mends nothing, and turns a red run green. So it has a key of its own, which a run of approvals does not hit. */
export const approvalOf = ({ proposal }: Question): [key: string, label: string] =>
  proposal?.kind === 'skip' && proposal.edits?.some(({ text }) => /\.(?:fail|skip|fixme)\b/.test(text))
    ? ['m', 'mark the test, which mends nothing']
    : ['a', 'approve'];

const listed = (label: string, texts: readonly string[]): Row[] =>
  texts.map((text, index) => [index === 0 ? label : '', text]);

/** Breaks at spaces. A longer word is left to the terminal. */
function wrap(text: string, width: number): string[] {
  return text.split(' ').reduce<string[]>((lines, word) => {
    const last = lines.at(-1);
    return last !== undefined && last.length + word.length < width
      ? lines.with(-1, `${last} ${word}`)
      : [...lines, word];
  }, []);
}

const printWrapped = (rows: readonly Row[], columns: number): string[] =>
  rows.flatMap(([label, text]) =>
    (text ? wrap(plainText(text), columns - LABEL_WIDTH - 2) : []).map(
      (line, index) =>
        `  ${styleText(label === 'doubts' ? 'yellow' : 'dim', (index === 0 ? label : '').padEnd(LABEL_WIDTH))}${line}`,
    ),
  );

function factsOf({ question: { entry, proposal, step }, candidate }: Screen): Row[] {
  const other = step?.candidates[candidate ?? -1];
  const verdict: Row = ['verdict', entry.verdict && `${entry.verdict}: ${entry.summary}`];
  const asked: Row[] = [
    ['step', step && `${step.action} on ${step.locator}`],
    ['then', step?.sought],
  ];
  if (other) {
    const number = `${Number(candidate) + 1} of ${step?.candidates.length}`;
    return [
      ...asked,
      ['candidate', number],
      ['now', other.element],
      ...listed('doubts', other.doubts),
      ['change', 'made and proven when you approve'],
    ];
  }
  if (!proposal) {
    const nearest = (step?.candidates ?? []).map(
      ({ element, veto }) => element + (veto ? ` (ruled out: ${veto})` : ''),
    );
    return [verdict, ...asked, ...listed('nearest', nearest.length > 0 ? nearest : ['nothing like it is on the page'])];
  }
  const doubts = [
    ...(proposal.caution?.split('; ') ?? []),
    ...(step?.candidates.find(({ wasTried }) => wasTried)?.doubts ?? []),
  ];
  return [
    ...(step ? [...asked, ['now', step.found] as const] : [verdict]),
    ['why', doubts.includes(proposal.reason) ? undefined : proposal.reason],
    ...listed('doubts', [...new Set(doubts)]),
    ['proof', proposal.owed ? 'none here yet: approving runs its tests first' : proposal.evidence],
  ];
}

function keysOf({ question, candidate, canUndo }: Screen, isCut: boolean): string[] {
  const { proposal, step } = question;
  const keys: [string, string, unknown][] = [
    [...approvalOf(question), proposal ?? candidate !== undefined],
    ['r', 'reject', proposal && candidate === undefined],
    ['s', 'skip', true],
    ['n', 'next candidate', otherCandidates(question).length > 0],
    ['b', 'back', proposal && candidate !== undefined],
    ['l', 'own locator', step],
    ['p', 'picture', true],
    ['d', 'whole diff', isCut],
    ['u', 'undo', canUndo],
    ['q', 'quit', true],
  ];
  return keys.flatMap(([key, label, isOffered]) =>
    isOffered ? `${key}\u00a0${label.replaceAll(' ', '\u00a0')}\u00a0` : [],
  );
}

export const printNotice = (notice: readonly string[], columns: number): string[] =>
  notice.flatMap((line) => wrap(plainText(line), columns)).map((line) => styleText('cyan', line));

export function printScreen(screen: Screen): string {
  const { question, position, total, candidate, notice, showsAll, columns, rows } = screen;
  const { id, entry, proposal, tests } = question;
  const kind = proposal
    ? `${proposal.isAutomatic ? 'automatic repair' : 'proposal'}, ${printKind(proposal)}`
    : (entry.verdict ?? GROUPS[entry.group].one);
  const place = proposal ? `${proposal.file}:${proposal.line ?? 1}` : placeOf(entry);
  const names = [...new Set(tests.map(printTestName))];
  const more = names.length > MAX_TESTS ? [`and ${names.length - MAX_TESTS} more`] : [];
  const head = [
    `${styleText('bold', `${position} of ${total}  ${kind}`)}  ${styleText('dim', plainText(`${id}  ${place}`))}`,
    '',
    ...printWrapped(
      [...factsOf(screen), ...listed(plural(names.length, 'test'), [...names.slice(0, MAX_TESTS), ...more])],
      columns,
    ),
    '',
  ];
  const foot = (isCut: boolean): string[] => [
    ...(notice.length > 0 ? [...printNotice(notice, columns), ''] : []),
    ...wrap(keysOf(screen, isCut).join(' '), columns).map((line) =>
      line.replace(/(?<=^| )\w(?=\u00a0)/g, (key) => styleText('bold', key)).replaceAll('\u00a0', ' '),
    ),
  ];
  const heightOf = (lines: readonly string[]): number =>
    lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(stripVTControlCharacters(line).length / columns)), 0);
  const diff = candidate === undefined ? printDiff(proposal?.diff).map((line) => line.slice(2)) : [];
  const room = rows - heightOf([...head, ...foot(true)]) - 3;
  const shown = diff.filter(
    (_, index) => showsAll || index < LEAST_DIFF_LINES || heightOf(diff.slice(0, index + 1)) <= room,
  );
  const isCut = shown.length < diff.length;
  const rest = isCut ? [styleText('dim', `  … and ${plural(diff.length - shown.length, 'more line')}`)] : [];
  return [...head, ...shown, ...rest, ...(diff.length > 0 ? [''] : []), ...foot(isCut), ''].join('\n');
}
