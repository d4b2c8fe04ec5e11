import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { printKind } from '../../model/patch.js';
import { plural } from '../../model/plain-text.js';
import { type Entry, type FileLink, GROUPS, screenshotOf, type ShownPatch } from '../report.js';
import { daysBetween, placeOf } from '../wording.js';
import { type ActionProps, Actions } from './actions.js';
import { Choice } from './choice.js';
import { printDay } from './dates.js';
import { Diff, diffOf } from './diff.js';
import { encodedPath, fileUrl, page, pictureUrl } from './embedded.js';
import { Facts, Step } from './step.js';

const STATUS: Readonly<Record<ShownPatch['status'], string>> = {
  untried: 'not tried yet',
  proposed: 'waits for a person',
  ready: 'ready to apply',
  withheld: 'withheld',
  applied: 'applied',
  approved: 'approved',
  rejected: 'rejected',
};
const LINK_LABELS = { case: 'Case', defect: 'Defect', trace: 'Trace', screenshot: 'Screenshot' } as const;

function Heading({ entry, now }: { readonly entry: Entry; readonly now: string }): JSX.Element {
  const { group, verdict, confidence, firstSeen, file, line } = entry;
  const days = firstSeen ? daysBetween(firstSeen, now) : 0;
  return (
    <header>
      <p class="tags">
        <b class="badge">{GROUPS[group].one}</b>
        {verdict && (
          <span>{`${group === 'bug' || group === 'flake' ? '' : `${verdict}, `}${confidence} confidence`}</span>
        )}
        {firstSeen && (
          <span>{`first seen ${printDay(firstSeen)}${days > 0 ? `, ${plural(days, 'day')} ago` : ''}`}</span>
        )}
      </p>
      <h2>
        <code>{entry.title}</code>
      </h2>
      <p class="summary">{entry.summary}</p>
      <p class="source">
        {page.repositoryBase ? (
          <a href={`${page.repositoryBase}${encodedPath(file)}#L${line ?? 1}`}>{placeOf(entry)}</a>
        ) : (
          <b>{placeOf(entry)}</b>
        )}
        {entry.source && <code>{entry.source}</code>}
      </p>
    </header>
  );
}

function Patch({ patch }: { readonly patch: ShownPatch }): JSX.Element {
  return (
    <>
      <h3>
        The change <span>{`${printKind(patch)}, ${STATUS[patch.status]}`}</span>
      </h3>
      <Diff text={patch.diff ?? diffOf(patch.old, patch.new)} />
      <Facts
        rows={[
          ['Reason given', patch.note],
          ['Policy', patch.reason],
          ['Trials', patch.evidence],
        ]}
      />
    </>
  );
}

const linkRow = ({ kind, file }: FileLink): [string, JSX.Element] => [
  LINK_LABELS[kind],
  kind === 'trace' && !page.served ? (
    <>
      <code>{file}</code>{' '}
      <span class="muted">– where this report was made. A trace is not masked, so the report does not hold it.</span>
    </>
  ) : (
    <a href={fileUrl(file)} download={kind === 'trace' ? 'trace.zip' : undefined}>
      {file}
    </a>
  ),
];

function Tests({ entry: { tests } }: { readonly entry: Entry }): JSX.Element {
  return (
    <>
      <h3>Affects {plural(tests.length, 'test')}</h3>
      <ul class="tests">
        {tests.map(({ file, titles, variants, usedAt }) => (
          <li>
            {titles.join(' › ')}
            <span class="muted">
              {[usedAt?.startsWith(`${file}:`) ? usedAt : file, ...(variants.length > 1 ? variants : [])].join(' · ')}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Detail({ entry, now, deciding, nextId }: ActionProps & { readonly now: string }): JSX.Element {
  const { steps, patches, evidence, links, tests, choice } = entry;
  const [index, setIndex] = useState(0);
  const pane = useRef<HTMLElement>(null);
  const step = steps[index] ?? steps[0];
  const screenshot = pictureUrl(screenshotOf(entry));
  // On a narrow screen the entry takes the place of the list, and of the row that had the focus.
  useLayoutEffect(() => {
    if (!document.querySelector('.entries')?.checkVisibility()) pane.current?.focus();
  }, [location.hash]);
  return (
    <article ref={pane} class={`detail ${entry.group}`} tabIndex={0} aria-label="The selected entry">
      <a class="back" href="#">
        ← All entries
      </a>
      <Heading entry={entry} now={now} />
      {patches.map(
        ({ caution }) =>
          caution && (
            <p class="note failure">
              <b>Caution:</b> {caution}
            </p>
          ),
      )}
      <Actions entry={entry} deciding={deciding} nextId={nextId} />
      {steps.length > 1 && (
        <label class="steps">
          {steps.length} steps have this cause
          <select onChange={({ currentTarget }) => setIndex(currentTarget.selectedIndex)}>
            {steps.map((each) => (
              <option>{`${each.locator} on ${each.screen}`}</option>
            ))}
          </select>
        </label>
      )}
      {step && <Step key={index} step={step} />}
      {choice && <Choice key={choice.id} entry={entry} choice={choice} deciding={deciding} />}
      {screenshot && <img class="screenshot" src={screenshot} alt="The page when the test failed" />}
      {patches.map((patch) => (
        <Patch patch={patch} />
      ))}
      {patches.length === 0 && step?.outcome === 'healed' && step.better && (
        <>
          <h3>
            The change <span>made at run time; the source is untouched</span>
          </h3>
          <Diff text={diffOf(step.locator, step.better)} />
        </>
      )}
      {evidence.length + links.length > 0 && (
        <>
          <h3>Evidence</h3>
          <Facts rows={[...evidence.map(({ label, text }) => [label, text] as const), ...links.map(linkRow)]} />
        </>
      )}
      {tests.length > 0 && <Tests entry={entry} />}
    </article>
  );
}
