import { expect, test } from 'vitest';
import { Marks } from '../../src/authoring/explore/marks.js';
import { OwnRecords } from '../../src/authoring/explore/ownership.js';
import { sightingsInData } from '../../src/authoring/explore/sightings.js';
import { bodyFields } from '../../src/match/body-fields.js';

const own = new OwnRecords(new Marks('kqbvtw'));
own.note([{ address: '/posts/5', name: 'Spring sale' }]);
own.note([
  { address: '/shop/category/9/history', name: 'History' },
  { address: '/shop/category/9/change', name: 'Sam Sample kqbvtw' },
  { address: '/shop/category/1/change', name: 'Sam Sample' },
  { address: '/posts/5', name: 'Sample text kqbvtw' },
]);

own.noteIds('/todos', [{ id: '3', text: 'Buy milk' }]);
own.noteIds('/todos', [
  ...['3', '12', '77', '1'].map((id) => ({ id, text: 'Sample kqbvtw' })),
  { id: '1', text: 'Walk the dog' },
]);

const TYPED = 'Sam Sample kqbvtw';
const blank = { typed: [TYPED], isBlank: true, picksRows: false };
const stored = { ...blank, isBlank: false };
const typed = JSON.stringify({ name: TYPED });

function permits(request, body, attempt) {
  const [method, address, operation] = request.split(' ');
  const made = attempt && { control: 'Save', screen: '/', isForOwn: false, ...attempt };
  return own.permits({ method, address, operation, fields: bodyFields(body) }, made);
}

test.each([
  ['a form on a page for adding', 'POST /shop/user/add/', typed, { screen: '/shop/user/add/', form: stored }],
  ['a blank form that goes to a collection', 'POST /api/notes', typed, { form: blank }],
  ['an operation that creates', 'POST /graphql CreateNote', typed, { form: blank }],
  ['a button that adds', 'POST /api/cart', '{"productId":4}', { control: 'Add to cart' }],
  ['deleting its own record', 'POST /shop/category/9/delete/', 'post=yes', {}],
  ['the same record in the API', 'DELETE /api/categories/9', '', {}],
  ['its own record by its slug', 'PUT /tags/sam-sample-kqbvtw', typed, {}],
  ['its own record by an id in the body', 'POST /rpc', '{"id":9}', { screen: '/shop/category/9/change' }],
  ['a control in its own row', 'DELETE /api/todos/77', '', { isForOwn: true }],
  ['a blank form that a link for adding opened', 'POST /ticket', typed, { form: blank, isMeantToAdd: true }],
  ['a bulk action that picks only its own', 'POST /users', 'action=drop&all=0&pick=12', { isForOwn: true }],
  ['a confirmation that names its row’s id', 'DELETE /api/todos/77', '', { isForOwn: true }],
  ['a form that came with its name', 'POST /issue12', typed, { isForOwn: true }],
  ['what an untouched page asks for', 'POST /rpc', '{"list":"notes"}', undefined],
])('lets through %s', (_, request, body, attempt) => expect(permits(request, body, attempt)).toBe(true));

test.each([
  ['a confirmation with harmless words', 'POST /auth/user/1/delete/', 'post=yes', { control: 'Yes, I’m sure' }],
  ['a namesake without the mark', 'POST /shop/category/1/change/', typed, { form: blank }],
  ['the same id of another kind', 'DELETE /api/users/9', '', { screen: '/shop/category/9/change' }],
  ['a record that only links its comment', 'DELETE /posts/5', '', {}],
  ['saving and adding another', 'POST /user/1/change/', typed, { control: 'Add another', form: stored }],
  ['a stored form under a slug', 'POST /users/ada/details', typed, { form: stored }],
  ['a blank form that changes the account', 'POST /account/email', typed, { form: blank }],
  ['a hidden id', 'POST /api/notes', `{"id":3,"name":"${TYPED}"}`, { form: blank }],
  ['an id among variables', 'POST /graphql AddNote', '{"variables":{"input":{"id":"a3"}}}', { form: blank }],
  ['another id on its own page', 'POST /rpc', '{"id":2}', { screen: '/shop/category/9/change' }],
  ['a write to everything on its own page', 'POST /wipe', '', { screen: '/shop/category/9/change' }],
  ['a bulk action', 'POST /users', typed, { control: 'Add', form: { ...blank, picksRows: true } }],
  ['a bulk action that picks another too', 'POST /users', 'pick=12&pick=3', { isForOwn: true }],
  ['the same, in one value', 'POST /users', 'pick=12,3', { isForOwn: true }],
  ['a bulk action that picks nothing', 'POST /users', 'action=drop', { isForOwn: true }],
  ['ids that were never seen', 'POST /api/bulk', '{"ids":[7,8]}', { isForOwn: true }],
  ['an old row that has come to show the mark', 'DELETE /api/todos/3', '', { isForOwn: true }],
  ['a record that is known as another’s', 'DELETE /posts/5', '', { isForOwn: true }],
  ['a number that every row has', 'DELETE /api/todos/1', '', { isForOwn: true }],
  ['a write to everything from its own row’s menu', 'POST /wipe', '', { isForOwn: true }],
  ['a method that replaces', 'PUT /api/notes', typed, { form: blank }],
  ['a method in a field', 'POST /api/notes', `{"_method":"patch","name":"${TYPED}"}`, { form: blank }],
  ['a bare button', 'POST /pins', '', { control: 'Vaporise' }],
  ['an untouched page that deletes', 'DELETE /drafts', '', undefined],
])('stops %s', (_, request, body, attempt) => expect(permits(request, body, attempt)).toBe(false));

test('the records in an answer are its outermost objects with an id', () => {
  const answer = { rows: [{ id: 1, name: 'Ada', newest: { id: 4, name: TYPED } }] };
  expect(sightingsInData(answer)).toEqual([{ id: '1', text: 'Ada' }]);
});
