export const button = (name, sends, id) => `<button ${id ? `id="${id}" ` : ''}sends="${sends}">${name}</button>`;

export const section = (title, content) => `<section><h2>${title}</h2>${content}</section>`;

export const table = (headers, rows) =>
  `<table><thead><tr>${headers.map((text) => `<th>${text}</th>`).join('')}</tr></thead>` +
  `<tbody>${rows.map((cells) => `<tr>${cells.join('')}</tr>`).join('')}</tbody></table>`;

export const cell = (content, className) => `<td${className ? ` class="${className}"` : ''}>${content}</td>`;

export const plans = (
  names,
  className,
  action = (name) => `<button class="${className}" sends="choose-${name}">Choose</button>`,
) =>
  `<h1>Plans</h1>${names.map((name) => `<article><h3>${name}</h3><p>Billed monthly</p>${action(name)}</article>`).join('')}`;

export const list = (className, items) =>
  `<h2>Guests</h2><ul>${items.map((item) => `<li class="${className}">${item}</li>`).join('')}</ul>`;

export const icon = (path) => `<svg width="16" height="16" viewBox="0 0 16 16"><path d="${path}"/></svg>`;

/** Script that adds `html`, which has no single quotes, after a time or after a slow request. */
export const afterTimer = (ms, html) => `<script>setTimeout(() => show('${html}'), ${ms})</script>`;
export const afterFetch = (ms, html) => `<script>fetch('api/data?delay=${ms}').then(() => show('${html}'))</script>`;
