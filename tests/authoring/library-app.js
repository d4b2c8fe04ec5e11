import { startServer } from '../support/server.js';

export const OLD_BOOKS = [
  { id: 1, title: 'Middlemarch', shelf: 'Novels' },
  { id: 2, title: 'Cosmos', shelf: 'Science' },
  { id: 3, title: 'Beloved', shelf: 'Novels' },
];

const redirect = { status: 303, headers: { location: '/books' } };
const shelves = (chosen) =>
  ['', 'Novels', 'Science'].map((shelf) => `<option ${shelf === chosen ? 'selected' : ''}>${shelf}</option>`).join('');

const form = (heading, { title = '', shelf = '' }, error = '') => `<h1>${heading}</h1>${error}<form method="post">
  <label>Title <input name="title" required value="${title}"></label>
  <label>Shelf <select name="shelf" required>${shelves(shelf)}</select></label><button>Save</button></form>`;

const row = ({
  id,
  title,
  shelf,
}) => `<tr><td><input type="checkbox" form="bulk" name="pick" value="${id}" aria-label="Pick">
  <td>${title}<td>${shelf}<td><a href="/books/${id}/edit">Edit</a>
  <form method="post" action="/books/${id}/delete" onsubmit="return confirm('Sure?')"><button>Delete</button></form>`;

/** A list with a search, a filter, sorting and a bulk action, and forms that refuse a title twice. */
export async function startLibrary() {
  const library = { books: structuredClone(OLD_BOOKS), forgetsEdits: false };
  let lastId = OLD_BOOKS.length;
  const remove = (ids) => ((library.books = library.books.filter(({ id }) => !ids.includes(String(id)))), redirect);
  const app = await startServer({
    '/': '<h1>Library</h1><nav><a href="/books">Books</a> <a href="/hours">Hours</a></nav>',
    '/hours': '<h1>Opening hours</h1>',
    '/books': ({ query: { q = '', shelf = '', sort } }) => {
      const found = library.books.filter((book) => book.title.includes(q) && book.shelf.includes(shelf));
      if (sort) found.sort((a, b) => a.title.localeCompare(b.title));
      return `<h1>Books</h1><a href="/books/new">New book</a>
        <form><input type="search" name="q" aria-label="Search"><button>Search</button></form>
        <form><label>Show <select name="shelf">${shelves(shelf)}</select></label><button>Apply</button></form>
        <form id="bulk" method="post" action="/bulk"><button>Delete selected</button></form>
        <table><thead><tr><td><th><a href="?sort=title">Title</a><th>Shelf<th>Actions</thead>
        <tbody>${found.map(row).join('')}</tbody></table>`;
    },
    '/books/new': form('New book', {}),
    'POST /books/new': ({ body }) => {
      const book = Object.fromEntries(new URLSearchParams(body));
      if (library.books.some(({ title }) => title === book.title)) return form('New book', book, '<p>That exists.</p>');
      library.books.push({ id: ++lastId, ...book });
      return redirect;
    },
    'POST /bulk': ({ body }) => remove(new URLSearchParams(body).getAll('pick')),
    '*': ({ method, path, body }) => {
      const [, , id, action] = path.split('/');
      const book = library.books.find((each) => String(each.id) === id);
      if (!book) return { status: 404 };
      if (method === 'GET') return form('Edit book', book);
      if (action === 'delete') return remove([id]);
      if (!library.forgetsEdits) Object.assign(book, Object.fromEntries(new URLSearchParams(body)));
      return redirect;
    },
  });
  return Object.assign(library, { url: app.url, close: () => app.close() });
}
