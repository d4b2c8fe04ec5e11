import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { printTestName } from '../../model/patch.js';
import { plural } from '../../model/plain-text.js';
import { type Entry, type Group, GROUP_ORDER, GROUPS, type Report } from '../report.js';
import { placeOf } from '../wording.js';
import { Command } from './command.js';
import { Detail } from './detail.js';
import { EntryList } from './entry-list.js';

type Filter = Group | 'open';

const STEP_OF_KEY: Readonly<Record<string, number>> = { j: 1, k: -1 };
const STEP_OF_ARROW: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

const searchTextOf = (entry: Entry): string =>
  [
    [entry.title, entry.summary, placeOf(entry), entry.verdict, ...entry.reject],
    entry.tests.map(printTestName),
    entry.steps.flatMap((step) => [step.locator, step.better, step.screen, step.remembered, step.present]),
    entry.patches.flatMap((patch) => [patch.id, patch.kind, patch.new]),
  ]
    .flat()
    .join('\n')
    .toLowerCase();

function NothingYet({ report }: { readonly report: Report }): JSX.Element {
  const runs = report.trends.runs.length;
  return (
    <div class="empty">
      <h2>{runs > 0 ? 'Nothing to review' : report.since ? 'No runs in this period' : 'No runs yet'}</h2>
      {runs > 0 ? (
        <p>
          No locator broke in {plural(runs, 'run')}. See the <a href="#trends">trends</a>, or give failed tests a
          verdict:
        </p>
      ) : (
        <p>
          Run the suite once while it is green, so that Mendwright remembers it. From then on, every heal and every
          proposal appears here.
        </p>
      )}
      <Command text={runs > 0 ? 'npx mendwright heal' : 'npx playwright test'} />
      {runs === 0 && (
        <p>
          If the suite has run already, <code>npx mendwright doctor</code> says what is wrong.
        </p>
      )}
    </div>
  );
}

interface ReviewProps {
  readonly report: Report;
  /** The id of the entry in the address, if any. */
  readonly chosen: string;
  readonly onChange: (report: Report) => void;
}

export function Review({ report, chosen, onChange }: ReviewProps): JSX.Element {
  const { entries } = report;
  const isSettled = entries.find(({ id }) => id === chosen)?.group === 'settled';
  const [filter, setFilter] = useState<Filter>(isSettled ? 'settled' : 'open');
  const [query, setQuery] = useState('');
  const [notice, setNotice] = useState('');
  const search = useRef<HTMLInputElement>(null);
  const texts = useMemo(() => new Map<Entry, string>(), [entries]);
  const found = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const textOf = (entry: Entry): string => texts.get(entry) ?? texts.set(entry, searchTextOf(entry)).get(entry) ?? '';
    return entries.filter((entry) => words.every((word) => textOf(entry).includes(word)));
  }, [entries, query, texts]);
  const within = (each: Filter): Entry[] =>
    found.filter(({ group }) => (each === 'open' ? group !== 'settled' : group === each));
  const listed = within(filter);
  const selected = listed.find(({ id }) => id === chosen) ?? listed[0];

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.matches('input') && !(target === search.current && event.key === 'Enter')) return;
      const isInList = target.closest('.entries') !== null;
      const step =
        target === search.current ? 0 : (STEP_OF_KEY[event.key] ?? (isInList ? STEP_OF_ARROW[event.key] : undefined));
      if (event.key !== '/' && step === undefined) return;
      event.preventDefault();
      if (step === undefined) return search.current?.select();
      // The address changes at once and the page a moment later, so a held key reads the address.
      const at = listed.findIndex(({ id }) => `#${id}` === location.hash);
      const next = listed[Math.max(0, at) + step];
      if (next) location.replace(`#${next.id}`);
      document.getElementById(`row-${next?.id}`)?.focus();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  if (entries.length === 0) return <NothingYet report={report} />;
  const decided = (next: Report, message: string): void => {
    const at = selected ? listed.indexOf(selected) : 0;
    const isSettledNow = !next.entries.some(({ id, group }) => id === selected?.id && group !== 'settled');
    const following = isSettledNow ? (listed[at + 1] ?? listed[at - 1]) : selected;
    onChange(next);
    setNotice(message);
    location.replace(`#${following?.id ?? ''}`);
    document.getElementById(`row-${following?.id}`)?.focus();
  };
  const filters = (['open', ...GROUP_ORDER] as const).filter(
    (each) => each === 'open' || each === filter || entries.some(({ group }) => group === each),
  );
  return (
    <div class={selected?.id === chosen ? 'review reading' : 'review'}>
      <div class="toolbar">
        <input
          ref={search}
          type="search"
          aria-label="Search"
          placeholder="Search locators, tests, files"
          value={query}
          onInput={({ currentTarget }) => {
            setQuery(currentTarget.value);
          }}
        />
        <div role="group" aria-label="Filter" class="filters">
          {filters.map((each) => (
            <button type="button" class={each} aria-pressed={each === filter} onClick={() => setFilter(each)}>
              {each === 'open' ? 'All open' : GROUPS[each].many} <b>{within(each).length}</b>
            </button>
          ))}
        </div>
        <p class="keys">
          <kbd>j</kbd> <kbd>k</kbd> move <kbd>/</kbd> search
        </p>
      </div>
      <p role="status" class={notice ? 'banner heal' : 'unseen'}>
        {notice}
      </p>
      {selected ? (
        <div class="panes">
          <EntryList entries={listed} selected={selected} />
          <Detail key={selected.id} entry={selected} now={report.generatedAt} onDecided={decided} />
        </div>
      ) : (
        <div class="empty">
          <h2>{query.trim() ? 'Nothing matches' : 'Nothing to review'}</h2>
          <p>{query.trim() ? 'Try fewer words, or another filter.' : 'What has been dealt with is under Settled.'}</p>
        </div>
      )}
    </div>
  );
}
