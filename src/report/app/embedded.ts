import { copyOf, type PageData } from '../report.js';

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? '{}';

/** Direction overrides could make a locator read as another. They are shown as what they are. */
export const parseData = (json: string): unknown =>
  JSON.parse(json.replace(/[\u202a-\u202e\u2066-\u2069]/g, (char) => `\\\\u${char.charCodeAt(0).toString(16)}`));

export const page = parseData(textOf('data')) as PageData;

const pictures = JSON.parse(textOf('pictures')) as readonly (string | undefined)[];

/** Undefined for a picture that did not fit into the file, and while the file is still being read. */
export function pictureUrl(name: string | undefined): string | undefined {
  const index = pictures.indexOf(name);
  return index < 0 || document.readyState === 'loading'
    ? undefined
    : `data:image/png;base64,${textOf(`picture-${index}`)}`;
}

export const token = new URLSearchParams(location.search).get('token') ?? '';

export const servedUrl = (route: string, path = ''): string => `${route}?${new URLSearchParams({ token, path })}`;

export const encodedPath = (file: string): string => file.split('/').map(encodeURIComponent).join('/');

export const fileUrl = (file: string): string => (page.served ? servedUrl('file', file) : encodedPath(copyOf(file)));

/** What `--from` takes. A page on a web server has to be downloaded first, and then has its usual name. */
export const ownFolder =
  location.protocol === 'file:'
    ? (location.host && `//${location.host}`) +
      decodeURIComponent(location.pathname).replace(/^\/(?=[a-z]:)|\/[^/]*$/gi, '')
    : 'mendwright-report';
