import { startServer } from '../support/server.js';

const PRODUCTS = [
  { id: 1, name: 'Hammer', category: 'Tools', stock: 40, active: true },
  { id: 2, name: 'Rake', category: 'Garden', stock: 0, active: false },
  { id: 3, name: 'Kettle', category: 'Kitchen', stock: 7, active: true },
  { id: 4, name: 'Kettle lid', category: 'Kitchen', stock: 3, active: true },
];
const ORDERS = ['New', 'Paid', 'Paid', 'Shipped', 'Shipped', 'Shipped'];
const SIZES = { few: 2, some: 5, many: 7, endless: 100 };
const PER_PAGE = 3;

const page = (title, body) => `<!doctype html><html lang="en"><main><h1>${title}</h1>${body}</main>`;
const picture = (name) =>
  `<img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' id='${name}'/>" alt="${name}" width="9" height="9">`;

/** As admin pages do, it leaves out a table that has no rows. */
const table = (columns, rows) =>
  rows.length === 0
    ? '<p>0 results</p>'
    : `<span>0 of ${rows.length} selected</span><table><thead><tr><th>${columns.join('<th>')}<tbody>
      ${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;

const stockForm = ({ name, category, stock, active }, error = '') =>
  page(
    'Change product',
    `<h2>${name}</h2><form method="post"><p><label>Name <input name="name" value="${name}"></label>
    <p><label>Category <select><option>${category}</select></label>
    <p><label>Active <input type="checkbox" ${active ? 'checked' : ''}></label>
    <div>${error && `<ul class="errorlist"><li>${error}</ul>`}<label>Stock <input name="stock" value="${stock}"></label></div>
    <button>Save</button></form>`,
  );

/** A back office whose lists and forms differ from one record to the next. */
export function startStockSite() {
  let flash = '';
  const productAt = ({ path }) => PRODUCTS[path.split('/')[2] - 1];
  return startServer({
    '/orders': ({ query: { status } }) =>
      page(
        'Orders',
        `<ul>${['New', 'Paid', 'Shipped', 'Returned'].map((each) => `<li><a href="?status=${each}">${each}</a>`).join('')}</ul>
        ${table(
          ['Order', 'Status'],
          ORDERS.flatMap((each, at) => (!status || each === status ? [[at + 1, each]] : [])),
        )}`,
      ),
    '/products': ({ query: { q = '' } }) => {
      const message = flash && `<ul class="messagelist"><li class="success">${flash}</ul>`;
      const rows = PRODUCTS.filter(({ name }) => name.toLowerCase().includes(q.toLowerCase())).map(
        ({ id, name, active }) => [`<a href="/products/${id}">${name}</a>`, picture(active ? 'Yes' : 'No')],
      );
      flash = '';
      const search = `<form><input name="q" aria-label="Query" value="${q}"><button>Search</button></form>`;
      return page('Products', message + search + table(['Name', 'Active'], rows));
    },
    '/filter': ({ query: { is, status } }) => {
      const list = (name, ...options) => `<select name="${name}"><option>${options.join('<option>')}</select>`;
      const filters = `<div><label>Kind</label>${list('kind', 'All')}</div>
        <div><label>Status</label>${list('is', 'is', 'is not')}${list('status', 'All', 'New', 'Paid')}</div>`;
      const rows = ORDERS.flatMap((each, at) =>
        !status || (each === status) === (is === 'is') ? [[at + 1, each]] : [],
      );
      return page('Orders', `<form>${filters}<button>Apply</button></form>${table(['Order', 'State'], rows)}`);
    },
    '/icons': () => {
      const icon = (markup) =>
        `<span><svg ${markup} aria-hidden="true" width="9" height="9"><path d="M0 0h9v9z"/></svg></span>`;
      const cells = [icon('data-icon="check"'), icon('class="fa-times"'), icon(''), icon('style="display: none"'), ''];
      const rows = cells.map((cell, at) => [`Item ${at + 1}`, cell]);
      return page('Icons', table(['Name', 'Active'], rows));
    },
    '/log': ({ query: { of, p = 1 } }) => {
      const rows = Array.from({ length: SIZES[of] }, (_, at) => [`Entry ${at + 1}`, `£${at + 1}`]);
      const link = (number) => (number === Number(p) ? `<b>${p}</b>` : `<a href="?of=${of}&p=${number}">${number}</a>`);
      const links = Array.from({ length: Math.ceil(rows.length / PER_PAGE) }, (_, at) => link(at + 1));
      const shown = table(['Entry', 'Sum'], rows.slice((p - 1) * PER_PAGE, p * PER_PAGE));
      return page('Log', `${shown}<p>${links.length > 1 ? links.join(' ') : ''}</p>`);
    },
    '*': (request) => {
      const product = productAt(request);
      if (!product) return { status: 404, body: page('Not here', '') };
      if (request.method === 'GET') return stockForm(product);
      const stock = new URLSearchParams(request.body).get('stock');
      if (!/^\d+$/.test(stock)) return stockForm({ ...product, stock }, 'Whole numbers only, please.');
      flash = `The product “${product.name}” was changed.`;
      return { status: 303, headers: { location: '/products' } };
    },
  });
}
