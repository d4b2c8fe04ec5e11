// Where an app gives away its records' ids: in the markup of its rows, and in what its API answers.
import type { Page, Request } from '@playwright/test';
import { evaluateIsolated } from '../../browser/isolated-world.js';
import { ask } from '../../browser/page-call.js';
import { ID_KEY, isId, type Sighting } from './ownership.js';

/** Runs in the page. Each row's first words, and the values of the attributes in it that can hold an id. */
const readRows = (): { text: string; values: string }[] =>
  Array.from(document.querySelectorAll('tr, li, article, [role=row], [role=listitem]'))
    .filter((row) => !row.closest('nav'))
    .slice(0, 500)
    .map((row) => ({
      text: (row as HTMLElement).innerText?.split(/[\t\n]/).find((part) => /\p{L}/u.test(part)) ?? '',
      values: [row, ...Array.from(row.querySelectorAll('*'))]
        .flatMap((part) => Array.from(part.attributes))
        .filter(
          ({ name }) =>
            /^(?:href|(?:form)?action|value|id|name|on\w+|\w+[-:].+)$/.test(name) &&
            !/^(?:aria|stroke|fill)-/.test(name),
        )
        .map(({ value }) => value)
        .join(' '),
    }));

export async function sightingsInRows(page: Page): Promise<Sighting[]> {
  const rows = await ask(evaluateIsolated(page.mainFrame(), undefined, readRows, null));
  return (rows ?? []).flatMap(({ text, values }) =>
    [...new Set([...(values.match(/[\w-]+/g) ?? []), ...(values.match(/(?<![a-z\d])\d+\b/gi) ?? [])])]
      .filter(isId)
      .map((id) => ({ id, text })),
  );
}

/** The outermost objects that have an id. One inside such an object is another kind of record. */
export function sightingsInData(data: unknown): Sighting[] {
  if (typeof data !== 'object' || data === null) return [];
  const entries: [string, unknown][] = Object.entries(data);
  const id = entries.find(([key, value]) => ID_KEY.test(key) && /^(?:string|number)$/.test(typeof value))?.[1];
  if (id === undefined) return entries.flatMap(([, value]) => sightingsInData(value));
  const text = entries.flatMap(([, value]) => (typeof value === 'string' ? value : [])).join(' ');
  return [{ id: String(id as string | number), text }];
}

export async function sightingsInAnswer(request: Request): Promise<Sighting[]> {
  if (!/^(?:xhr|fetch)$/.test(request.resourceType())) return [];
  return sightingsInData(await ask(request.response().then((response): unknown => response?.json())));
}
