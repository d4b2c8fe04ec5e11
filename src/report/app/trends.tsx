import type { ComponentChildren, JSX } from 'preact';
import { printTestName } from '../../model/patch.js';
import { plural } from '../../model/plain-text.js';
import type { Hotspot, Report } from '../report.js';
import { ageOf, percent } from '../wording.js';
import { Chart } from './chart.js';

interface TableProps {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly ComponentChildren[])[];
  /** What to say where there are no rows. */
  readonly none: string;
}

function Table({ title, columns, rows, none }: TableProps): JSX.Element {
  return (
    <section class="card">
      <h2>{title}</h2>
      {rows.length === 0 ? (
        <p class="muted">{none}</p>
      ) : (
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>
                {row.map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

const named = (name: string, note?: string): JSX.Element => (
  <>
    <code>{name}</code>
    {note && <small>{note}</small>}
  </>
);

function Hotspots({ kind, spots }: { readonly kind: string; readonly spots: readonly Hotspot[] }): JSX.Element {
  const rows = spots.map(({ name, at, heals, failedTests }) => [named(name, at), heals, failedTests]);
  return (
    <Table
      title={`${kind}s that break most`}
      columns={[kind, 'Heals', 'Failed tests']}
      rows={rows}
      none="None broke."
    />
  );
}

const duration = (ms: number): string => (ms < 1_000 ? `${ms} ms` : `${(ms / 1_000).toFixed(1)} s`);

export function TrendsView({ report: { trends, generatedAt } }: { readonly report: Report }): JSX.Element {
  const knownBugs = trends.markedTests.filter(({ mark }) => mark === 'fail').length;
  const figures = [
    ['Heal rate', percent(trends.healRate), 'of broken locators were healed'],
    ['Tests that needed a heal', percent(trends.healedTestRate), `over ${plural(trends.runs.length, 'run')}`],
    ['False heals', trends.falseHeals.length, `rejected, of ${plural(trends.heals, 'different heal')}`],
    ['Skipped tests', trends.markedTests.length - knownBugs, `and ${plural(knownBugs, 'known bug')}`],
  ];
  return (
    <div class="trends">
      <dl class="figures">
        {figures.map(([label, figure, note]) => (
          <div class="card">
            <dt>{label}</dt>
            <dd>
              <b>{figure}</b> {note}
            </dd>
          </div>
        ))}
      </dl>
      <section class="card wide">
        <h2>Heals by kind of locator</h2>
        {trends.runs.length > 0 ? <Chart trends={trends} /> : <p class="muted">No runs in this period.</p>}
      </section>
      <Hotspots kind="Locator" spots={trends.locators} />
      <Hotspots kind="Page" spots={trends.pages} />
      <Table
        title="Steps that got slower"
        columns={['Step', 'Before', 'Now']}
        rows={trends.slowerSteps.map((step) => [
          named(step.locator, `${step.action} in ${step.file}`),
          duration(step.beforeMs),
          duration(step.nowMs),
        ])}
        none={trends.runs.length > 1 ? 'None did.' : 'This takes at least two runs.'}
      />
      <Table
        title="Skipped and known-bug tests"
        columns={['Test', 'Mark', 'Age']}
        rows={trends.markedTests.map((test) => [
          <>
            {test.titles.join(' › ') || printTestName(test)}
            <small>{test.at}</small>
          </>,
          <>
            {test.mark === 'fail' ? 'known bug' : test.mark}
            {test.conditional && <small>conditional</small>}
          </>,
          ageOf(test, generatedAt),
        ])}
        none="There are none."
      />
      <Table
        title="False heals"
        columns={['The heal that a person rejected']}
        rows={trends.falseHeals.map((heal) => [
          named(`${heal.old} → ${heal.new}`, [heal.file, heal.reason].filter(Boolean).join(': ')),
        ])}
        none="Nobody has rejected a heal."
      />
    </div>
  );
}
