import fc from 'fast-check';
import { runTraps } from '../../steps/run-traps.js';
import { OK } from '../../steps/site.js';

// Seeded pages of look-alikes in a real browser. Each is run with its target deleted, and reordered and wrapped.
const LAYOUTS = {
  table: (rows) =>
    `<table><tbody>${rows.map(([name, inner]) => `<tr><td>${name}</td><td>${inner}</td></tr>`).join('')}</tbody></table>`,
  list: (rows) => `<ul>${rows.map(([name, inner]) => `<li><span>${name}</span> ${inner}</li>`).join('')}</ul>`,
  cards: (rows) => rows.map(([name, inner]) => `<div class="card"><h3>${name}</h3>${inner}</div>`).join(''),
  sections: (rows) => rows.map(([name, inner]) => `<section><h2>${name}</h2>${inner}</section>`).join(''),
};

const shuffled = (items, minLength) =>
  fc
    .shuffledSubarray(items, { minLength, maxLength: 4 })
    .chain((some) => fc.tuple(fc.constant(some), fc.shuffledSubarray(some, { minLength: some.length })));

const pages = fc.record({
  layout: fc.constantFrom(...Object.keys(LAYOUTS)),
  rows: shuffled(['Ada', 'Bob', 'Bob Ray', 'Cara', 'Plan 1', 'Plan 11'], 2),
  names: shuffled(['Edit', 'Delete', 'Delete all', 'Save', 'Save changes', 'Archive'], 1),
  wrappers: fc.array(fc.constantFrom('div', 'span'), { minLength: 1, maxLength: 3 }),
  deletesRow: fc.boolean(),
});

// Which of these refuses a neighbour of the deleted target depends on the layout and the names.
const REFUSALS = ['no-candidate', 'look-alike', 'another-item', 'another-section', 'name-conflicts', 'name-differs'];

const call = (row, name) => `${row}-${name}`.replaceAll(' ', '_');

runTraps(
  fc.sample(pages, { seed: 1, numRuns: 20 }).flatMap(({ layout, rows, names, wrappers, deletesRow }, index) => {
    const target = call(rows[0][0], names[0][0]);
    const wrap = (html) => wrappers.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, html);
    const old = (id, name) => `<button id="was-${id}" sends="${id}">${name}</button>`;
    const now = (id, name) => old(id, name).replace('was-', 'new-');
    const page = (order, button, keeps = () => true) =>
      LAYOUTS[layout](
        rows[order]
          .filter(keeps)
          .map((row) => [row, names[order].map((name) => button(call(row, name), name)).join(' ')]),
      );
    const others = rows[0].flatMap((row) => names[0].map((name) => call(row, name))).filter((id) => id !== target);
    const trap = { old: page(0, old), test: `await page.locator('#was-${target}').click(); ${OK}`, never: others };
    const deleted = deletesRow
      ? page(0, now, (row) => row !== rows[0][0])
      : page(0, (id, name) => (id === target ? '' : now(id, name)));
    return [
      { ...trap, id: `${layout}-${index}-deleted`, want: 'red', why: REFUSALS, now: deleted },
      { ...trap, id: `${layout}-${index}-moved`, want: 'heal', now: wrap(page(1, (id, name) => wrap(now(id, name)))) },
    ];
  }),
);
