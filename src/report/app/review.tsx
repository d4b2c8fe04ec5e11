import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { plural } from '../../model/plain-text.js';
import { type Entry, type Group, GROUP_ORDER, GROUPS, type Report } from '../report.js';
import { Command } from './command.js';
import { useDeciding } from './deciding.js';
import { Detail } from './detail.js';
import { EntryList } from './entry-list.js';
import { type Filter, isWithin, useSearch } from './listing.js';

const STEP_OF_KEY: Readonly<Record<string, number>> = { j: 1, k: -1 };
const STEP_OF_ARROW: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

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

/** An entry that was just decided keeps its place in the list, until the person moves on. */
interface Kept {
  readonly id: string;
  readonly index: number;
  readonly group: Group;
}

interface ReviewProps {
  readonly report: Report;
  /** The id of the entry in the address, if any. */
  readonly chosen: string;
  /** While the trends show, it keeps its search and its filter. */
  readonly isShown: boolean;
  readonly onChange: (report: Report) => void;
}

export function Review({ report, chosen, isShown, onChange }: ReviewProps): JSX.Element | null {
  const { entries } = report;
  const [filter, setFilter] = useState<Filter>('open');
  const [query, setQuery] = useState('');
  const [kept, setKept] = useState<Kept>();
  const search = useRef<HTMLInputElement>(null);
  const found = useSearch(entries, query);
  const within = (each: Filter): Entry[] => found.filter((entry) => isWithin(each, entry));
  const addressed = entries.find(({ id }) => id === chosen);
  const isKept = !!addressed && kept?.id === chosen;
  const listed = isKept
    ? within(filter)
        .filter((entry) => entry !== addressed)
        .toSpliced(kept.index, 0, { ...addressed, group: kept.group })
    : within(filter);
  const selected = listed.find(({ id }) => id === chosen) ?? listed[0];
  const deciding = useDeciding((next, asked, successorId) => {
    onChange(next);
    // The person may have gone on to another entry meanwhile.
    if (![chosen, asked.id].includes(location.hash.slice(1))) return;
    const index = listed.findIndex(({ id }) => id === asked.id);
    setKept({ id: successorId, index, group: listed[index]?.group ?? asked.group });
    location.replace(`#${successorId}`);
  });

  // An address wins over the filter and the search, whether it was typed or came back by the Back button.
  useLayoutEffect(() => {
    if (!addressed || selected?.id === chosen) return;
    if (!isWithin(filter, addressed)) setFilter(addressed.group === 'settled' ? 'settled' : 'open');
    if (!found.includes(addressed)) setQuery('');
  }, [chosen]);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (!isShown || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.matches('input, select') && !(target === search.current && event.key === 'Enter')) return;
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

  if (!isShown) return null;
  if (entries.length === 0) return <NothingYet report={report} />;
  const following = [...listed.slice(selected ? listed.indexOf(selected) + 1 : 0), ...listed];
  const nextId = following.find(({ id }) => id !== selected?.id)?.id;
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
            setKept(undefined);
            setQuery(currentTarget.value);
          }}
        />
        <div role="group" aria-label="Filter" class="filters">
          {filters.map((each) => (
            <button
              type="button"
              class={each}
              aria-pressed={each === filter}
              onClick={() => {
                setKept(undefined);
                setFilter(each);
              }}
            >
              {each === 'open' ? 'All open' : GROUPS[each].many} <b>{within(each).length}</b>
            </button>
          ))}
        </div>
        <p class="keys">
          <kbd>j</kbd> <kbd>k</kbd> move <kbd>/</kbd> search
        </p>
      </div>
      {selected ? (
        <div class="panes">
          <EntryList entries={listed} selected={selected} />
          <Detail
            key={selected.id}
            entry={isKept ? addressed : selected}
            now={report.generatedAt}
            deciding={deciding}
            nextId={nextId}
          />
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
