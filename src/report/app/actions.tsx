import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { shellWord } from '../../model/plain-text.js';
import type { Entry, Verb } from '../report.js';
import { Command } from './command.js';
import type { Deciding, Notice } from './deciding.js';
import { ownFolder, page } from './embedded.js';

export interface ActionProps {
  readonly entry: Entry;
  readonly deciding: Deciding;
  /** The id of the open entry to go on to. */
  readonly nextId: string | undefined;
}

type Labelled = readonly [label: string, command: string];

const command = (...words: readonly string[]): string =>
  ['npx mendwright', ...words, ...(page.configOption ? [page.configOption] : [])].join(' ');

/** The page may be read in a checkout that never ran `heal`, so each command brings what it needs. */
function commandsFor({ group, approve, reject, verdict, tests, patches, choice }: Entry): Labelled[] {
  const files = [...new Set(tests.map(({ file }) => file))];
  const heal = ['heal', ...(files.length === 1 ? files.map(shellWord) : [])];
  const from = ['--from', shellWord(ownFolder)];
  const needsReason = patches.some(({ id, kind }) => approve.includes(id) && (kind === 'assertion' || kind === 'skip'));
  const canApprove = approve.length > 0 && !approve.some((id) => page.staysBehind?.includes(id));
  const all: [isOffered: boolean, label: string, words: string[]][] = [
    [
      !page.served && canApprove,
      'Approve',
      ['approve', ...approve.map(shellWord), ...from, ...(needsReason ? ['--reason TEXT'] : [])],
    ],
    [group === 'heal', 'Repair the source', [...heal, '--apply']],
    [group === 'proposal' && approve.length === 0, 'Try it, so that it can be approved', heal],
    [group === 'failure' && !verdict, 'Get a verdict', heal],
    [!page.served && reject.length > 0, 'Reject', ['reject', ...reject.map(shellWord), ...from]],
    [
      !page.served && (!!choice || (approve.length > 0 && !canApprove)),
      choice ? 'Choose the element yourself' : 'Decide in your checkout',
      [...heal, '--interactive'],
    ],
  ];
  return all.flatMap(([isOffered, label, words]) => (isOffered ? [[label, command(...words)] as const] : []));
}

/** It stands where the buttons stood, so it is in view wherever they were. */
function Outcome({ notice }: { readonly notice: Notice | undefined }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!notice) return;
    box.current?.scrollIntoView({ block: 'nearest' });
    box.current?.focus({ preventScroll: true });
  }, [notice?.state]);
  const hasFailed = notice?.state === 'failed';
  return (
    <div ref={box} class="outcome" tabIndex={-1}>
      <p role="status" class={notice && !hasFailed ? `note ${notice.state === 'done' ? 'heal' : 'proposal'}` : ''}>
        {!hasFailed && notice?.text}
      </p>
      {hasFailed && (
        <p role="alert" class="note bug">
          {notice.text}
        </p>
      )}
    </div>
  );
}

function Buttons({ entry, deciding: { notice, isBlocked, decide }, nextId }: ActionProps): JSX.Element {
  const [reason, setReason] = useState('');
  const own = notice?.entryId === entry.id ? notice : undefined;
  const button = (verb: Verb, label: string, ids: readonly string[]): JSX.Element | false =>
    ids.length > 0 && (
      <button
        key={verb}
        type="button"
        class={verb === 'approve' ? 'primary' : undefined}
        disabled={isBlocked}
        onClick={() => decide(entry, { verb, ids, reason: reason.trim() || undefined })}
      >
        {label}
      </button>
    );
  return (
    <>
      <Outcome notice={own} />
      <div class="buttons">
        {own?.state === 'done' && nextId && (
          <a class="next" href={`#${nextId}`}>
            Next entry
          </a>
        )}
        {own?.waitsAs
          ? button('approve', 'Approve all the same', [own.waitsAs])
          : button('approve', 'Approve', entry.approve)}
        {button('reject', 'Reject', entry.reject)}
        {button('undo', 'Undo', entry.undo)}
        {entry.reject.length > 0 && (
          <input
            aria-label="Reason"
            placeholder="Reason (optional)"
            value={reason}
            onInput={({ currentTarget }) => setReason(currentTarget.value)}
          />
        )}
      </div>
    </>
  );
}

export function Actions(props: ActionProps): JSX.Element {
  const { entry } = props;
  return (
    <div class="actions">
      {entry.group === 'bug' && entry.approve.length > 0 && (
        <p class="about muted">
          Approving does not mend the app. It writes the change to the test that is shown below.
        </p>
      )}
      {page.served && <Buttons {...props} />}
      {commandsFor(entry).map(([label, text]) => (
        <p>
          <span class="label">{label}</span>
          <Command text={text} />
        </p>
      ))}
    </div>
  );
}
