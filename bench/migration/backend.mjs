// The API of a bicycle workshop. Each test seeds a workshop of its own, which a cookie names.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const PAGE_SIZE = 5;
const PARTS = [
  { name: 'Brake pads', quantity: 2, price: 12.5 },
  { name: 'Chain', quantity: 1, price: 24 },
  { name: 'Inner tube', quantity: 3, price: 6 },
];
const JOBS = [
  ['Amara Okafor', 'Brompton C Line', 'Waiting', ''],
  ['Bruno Keller', 'Trek Domane', 'In progress', 'Imke'],
  ['Chloe Martin', 'Gazelle Tour', 'Waiting', ''],
  ['Dev Patel', 'Surly Trucker', 'Done', 'Tomasz'],
  ['Elif Demir', 'Cube Kathmandu', 'In progress', 'Rosa'],
  ['Finn Larsen', 'Bullitt Cargo', 'Waiting', ''],
  ['Greta Martin', 'Canyon Grail', 'Done', 'Imke'],
  ['Hugo Alves', 'Ribble Endurance', 'Waiting', ''],
  ['Ines Duarte', 'Moulton TSR', 'In progress', 'Tomasz'],
  ['Jonas Weber', 'Kona Rove', 'Waiting', ''],
  ['Keiko Mori', 'Tokyobike Bisou', 'Done', 'Rosa'],
  ['Liam Byrne', 'Genesis Croix', 'Waiting', ''],
];

const newWorkshop = () => ({
  jobs: JOBS.map(([customer, bike, status, mechanic], index) => {
    const due = `2031-03-${10 + index}`;
    return { id: 101 + index, customer, bike, status, mechanic, due, urgent: false, parts: PARTS, notes: [] };
  }),
  settings: { name: 'Spoke & Chain', rate: 45, textCustomers: false },
  writes: [],
});

function listJobs({ jobs }, query) {
  const [search, status] = [query.get('search').toLowerCase(), query.get('status')];
  const found = jobs.filter(
    (job) =>
      job.status !== 'Archived' && job.customer.toLowerCase().includes(search) && (!status || job.status === status),
  );
  const start = (Number(query.get('page')) - 1) * PAGE_SIZE;
  return {
    jobs: found.slice(start, start + PAGE_SIZE),
    total: found.length,
    pages: Math.ceil(found.length / PAGE_SIZE),
  };
}

/** Returns the status and the body of the answer. */
function answer(workshop, method, { pathname, searchParams }, body) {
  const job = workshop.jobs.find(({ id }) => id === Number(pathname.split('/')[3]));
  switch (`${method} ${job ? pathname.replace(/\d+/, ':id') : pathname}`) {
    case 'GET /api/jobs':
      return [200, listJobs(workshop, searchParams)];
    case 'POST /api/jobs':
      workshop.jobs.unshift({ ...body, id: 101 + workshop.jobs.length, status: 'Waiting', parts: [], notes: [] });
      return [201, workshop.jobs[0]];
    case 'GET /api/jobs/:id':
      return [200, job];
    case 'PATCH /api/jobs/:id':
      return [200, Object.assign(job, body)];
    case 'DELETE /api/jobs/:id':
      workshop.jobs = workshop.jobs.filter((other) => other !== job);
      return [200, {}];
    case 'POST /api/jobs/:id/notes':
      if (!body.text) return [422, { error: 'A note needs text' }];
      job.notes.push(body.text);
      return [201, job];
    case 'GET /api/settings':
      return [200, workshop.settings];
    case 'PUT /api/settings':
      return [200, Object.assign(workshop.settings, body)];
    default:
      return [404, { error: 'Not found' }];
  }
}

const SHELL = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Workshop</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="/main.css"><div id="root"></div><script src="/main.js"></script>`;
const TYPES = { '/main.js': 'text/javascript', '/main.css': 'text/css' };

/** Serves the API and `assets`, a map from path to content that the caller may replace. */
export async function startBackend() {
  const [byCookie, byTest] = [new Map(), new Map()];
  async function serve(request, response) {
    const url = new URL(request.url, backend.url);
    const send = (status, type, content) => response.writeHead(status, { 'content-type': type }).end(content);
    if (url.pathname in TYPES) return send(200, TYPES[url.pathname], backend.assets[url.pathname]);
    if (!url.pathname.startsWith('/api/')) return send(200, 'text/html', SHELL);

    const body = await json(request).catch(() => ({}));
    if (url.pathname === '/api/seed') {
      const [cookie, workshop] = [`workshop=${randomUUID()}`, newWorkshop()];
      byCookie.set(cookie, workshop);
      byTest.set(body.test, workshop);
      return response.writeHead(204, { 'set-cookie': `${cookie}; Path=/` }).end();
    }
    const workshop = byCookie.get(request.headers.cookie);
    if (!workshop) return send(401, 'application/json', '{}');
    if (request.method !== 'GET') workshop.writes.push({ method: request.method, path: url.pathname, body });
    const [status, content] = answer(workshop, request.method, url, body);
    return send(status, 'application/json', JSON.stringify(content));
  }
  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const backend = {
    url: `http://127.0.0.1:${server.address().port}`,
    assets: {},
    /** What the last run of a test sent. */
    writesOf: (title) => byTest.get(title).writes,
    close: () => server.close().closeAllConnections(),
  };
  return backend;
}
