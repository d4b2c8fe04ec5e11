import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { orUndefined } from '../../model/or-undefined.js';
import { plural } from '../../model/plain-text.js';
import { printDay, printMoment } from './dates.js';
import { page } from './embedded.js';
import { Review } from './review.js';
import { TrendsView } from './trends.js';

const THEME_KEY = 'mendwright.theme';

/** The address names the view or the entry, so that links and the Back button work. */
function useHash(): string {
  const [hash, setHash] = useState(location.hash.slice(1));
  useEffect(() => {
    const follow = (): void => setHash(location.hash.slice(1));
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return hash;
}

function ThemeSwitch(): JSX.Element {
  // A sandboxed page, as some CI servers show it, has no storage.
  const [theme, setTheme] = useState(() => orUndefined(() => localStorage.getItem(THEME_KEY)) ?? '');
  const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  useLayoutEffect(() => void (document.documentElement.style.colorScheme = theme), [theme]);
  const flip = (): void => {
    const next = isDark ? 'light' : 'dark';
    orUndefined(() => localStorage.setItem(THEME_KEY, next));
    setTheme(next);
  };
  return (
    <button type="button" class="theme" aria-label="Dark mode" aria-pressed={isDark} onClick={flip}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}

export function App(): JSX.Element {
  const [report, setReport] = useState(page.report);
  const hash = useHash();
  const showsTrends = hash === 'trends';
  const latest = report.trends.runs.at(-1);
  return (
    <>
      <header class="top">
        <h1>
          Mendwright <span>{report.project}</span>
        </h1>
        <nav aria-label="Views">
          <a href="#" aria-current={showsTrends ? undefined : 'page'}>
            Review
          </a>
          <a href="#trends" aria-current={showsTrends ? 'page' : undefined}>
            Trends
          </a>
        </nav>
        <p class="period">
          {report.since && `Since ${printDay(report.since)} · `}
          {plural(report.trends.runs.length, 'run')}
          {latest && `, the latest on ${printMoment(latest.time)}`}
        </p>
        <ThemeSwitch />
      </header>
      <main>
        {report.overBudget.length > 0 && (
          <p class="banner bug">
            <b>Over the heal budget:</b> {report.overBudget.join('; ')}.
          </p>
        )}
        {report.warnings.length > 0 && (
          <p class="banner failure">
            <b>Warning:</b> {report.warnings.join(' ')}
          </p>
        )}
        {showsTrends && <TrendsView report={report} />}
        <Review report={report} chosen={hash} isShown={!showsTrends} onChange={setReport} />
      </main>
    </>
  );
}
