// The same components with other classes, ids, wrappers and order. Every role, name and effect is kept.
// The hooks of values that tests check are spelt anew, but keep their words.
import { picture, pounds } from '../catalogue.js';
import { attributes, markup } from '../html.js';

export const stylesheet = 'redesign.css';

export const header = ({ count, query, account }) => markup`
  <header class="masthead top-bar">
    <div class="masthead__inner">
      <a class="masthead__brand" href="/">Bolt &amp; Barrow</a>
      <nav class="menu" aria-label="Main">
        <div><a class="menu__link" href="/cart">Cart <span class="menu__badge" data-testid="cartCount" data-count>${count}</span></a></div>
        <div>${account ? markup`<a class="menu__link" href="/settings">Settings</a>` : markup`<a class="menu__link" href="/sign-in">Sign in</a>`}</div>
      </nav>
      <form class="finder" role="search" action="/search">
        <div><input class="finder__input" type="search" name="q" value="${query}" aria-label="Search products" placeholder="Search products"></div>
        <button class="action action--quiet"><span>Search</span></button>
      </form>
    </div>
  </header>`;

export const main = (title, content) =>
  markup`<div class="shell"><main><div class="intro"><h1 class="intro__heading">${title}</h1></div><div>${content}</div></main></div>`;

export const panel = (title, content) =>
  markup`<section class="sheet" aria-label="${title}"><h2 class="sheet__heading">${title}</h2><div>${content}</div></section>`;

export const fields = (...all) => markup`<div class="entries">${all.toReversed()}</div>`;

export const field = (name, label, rules) => markup`
  <div class="entry">
    <label class="entry__label" for="entry-${name}">${label}</label>
    <div><input id="entry-${name}" class="entry__input" name="${name}"${attributes(rules)}></div>
  </div>`;

export const select = (name, label, options) => markup`
  <div class="entry">
    <label class="entry__label" for="entry-${name}">${label}</label>
    <div><select id="entry-${name}" class="entry__input" name="${name}">${options}</select></div>
  </div>`;

export const checkbox = (name, label, rules) => markup`
  <div class="tick">
    <input id="tick-${name}" type="checkbox" name="${name}"${attributes(rules)}>
    <label for="tick-${name}">${label}</label>
  </div>`;

export const button = (_name, label) =>
  markup`<div class="actions"><button class="action action--main"><span>${label}</span></button></div>`;

export const linkButton = (_name, label, href) =>
  markup`<div class="actions"><a class="action action--main" href="${href}"><span>${label}</span></a></div>`;

export const figure = (name, label, value) =>
  markup`<dl class="stat"><div><dt class="stat__label">${label}</dt><dd class="stat__value" data-testid="${name}">${value}</dd></div></dl>`;

export const productList = (products) => markup`
  <div><ul class="tiles">${products.map(
    (product) => markup`
    <li class="tile">
      <div class="tile__text">
        <p class="tile__cost">${pounds(product.pence)}</p>
        <h2 class="tile__heading"><a class="tile__anchor" href="/products/${product.id}">${product.name}</a></h2>
      </div>
      <div class="tile__art">${picture(product)}</div>
    </li>`,
  )}
  </ul></div>`;

export const productDetail = (product, details) =>
  markup`<div class="showcase"><div class="Product_info__k2Jd8">${details}</div><div class="showcase__art">${picture(product)}</div></div>`;

export const cartTable = (lines) => markup`
  <div class="sheet"><table class="lines">
    <thead><tr><th>Product</th><th>Price</th><th>Quantity</th><th>Actions</th></tr></thead>
    <tbody>${lines.map(
      ({ product, quantity, pence }) => markup`
      <tr class="line">
        <td class="line__product">${product.name}</td>
        <td class="line__cost">${pounds(pence)}</td>
        <td class="line__units">${quantity}</td>
        <td><form method="post" action="/cart/${product.id}/remove"><div><button class="action action--quiet"><span>Remove</span></button></div></form></td>
      </tr>`,
    )}
    </tbody>
  </table></div>`;
