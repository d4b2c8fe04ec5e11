import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { handedIn } from '../../src/hook/handed-in.js';
import { maskValues } from '../../src/secrets/masker.js';
import { LiveValues } from '../../src/secrets/placeholders.js';
import { publicProse } from '../../src/secrets/public-prose.js';
import { isSecretField, isSecretName } from '../../src/secrets/secret-names.js';
import { hasPrivateShape } from '../../src/secrets/shapes.js';
import { withoutStrings, withoutTypedText } from '../../src/secrets/source-strings.js';

const SEED = { seed: 14, numRuns: 300 };
const base64 = (text) => Buffer.from(text).toString('base64');
const liveFor = (source = '', environment = {}) => new LiveValues((text) => source.includes(text), { environment });

describe('a known value', () => {
  const secret = 'pä ss/wörd"1+';
  const hide = (text, reach = 'anywhere', value = secret) => maskValues(text, [{ value, placeholder: '{{x}}' }], reach);

  it.each([
    secret,
    secret.toUpperCase(),
    encodeURIComponent(secret),
    new URLSearchParams({ v: secret }).toString().slice(2),
    JSON.stringify(secret).slice(1, -1),
    base64(secret).replace(/=+$/, ''),
  ])('is found as %s', (spelling) => {
    for (const reach of ['anywhere', 'distinctive']) expect(hide(`a ${spelling} b`, reach)).toBe('a {{x}} b');
  });

  it.each(['a:', 'ab:', 'abc:'])('is found in base64 after %s', (user) => {
    expect(hide(base64(`${user}${secret}!`))).toMatch(/^.{2,6}\{\{x\}\}.{1,5}$/);
  });

  it('is found where a page cuts it short', () => {
    expect(hide('key abcdefghijklmnopqr… end', 'anywhere', 'abcdefghijklmnopqrstuvwxyz')).toBe('key {{x}} end');
  });

  it('is a whole word or number where it is a parameter', () => {
    expect(hide('Ada, Adam', 'words', 'ada')).toBe('{{x}}, Adam');
    expect(hide('12 or 12.50', 'words', '12')).toBe('{{x}} or 12.50');
  });

  it('is never found inside a placeholder', () => {
    expect(hide('{{typed-1}} typed', 'anywhere', 'typed')).toBe('{{typed-1}} {{x}}');
  });
});

describe('shapes', () => {
  it.each([
    'ines.roth@example.org',
    'FR14 2004 1010 0505 0001 3M02 606',
    '4111-1111-1111-1111',
    '+44 20 7946 0958',
    'ACME-BLUEBIRD-WXYZ',
    'sk_live_abcdefghijklmnopqrst',
    'eyJhbGciOiJIUzI1NiJ9.e30.abc',
    'xKqTvBnRwZpLmJhGdFsc',
    'row-zqxjvkwpfhgtmbdc-edit',
  ])('%s is private', (text) => expect(hasPrivateShape(`See ${text}.`)).toBe(true));

  it.each([
    'Internationalization settings',
    'Benachrichtigungen Geschwindigkeit Zwischenablage',
    'wszystkie zamówienia',
    'MuiButtonBase-root MuiInputAdornment-positionEnd',
    'checkout-summary__shipping-address--highlighted',
    'getXMLHttpRequestById',
    'Pay $1,250,000.00',
    '/api/v2/subscriptions/oauth2/callback',
  ])('%s is not', (text) => expect(hasPrivateShape(text)).toBe(false));

  it.each([
    [/^[a-z]{20}$/, 0.95],
    [/^[A-Za-z]{20}$/, 0.95],
    [/^[A-Za-z0-9]{32}$/, 0.99],
  ])('random tokens like %s are recognised', (pattern, share) => {
    const tokens = fc.sample(fc.noBias(fc.stringMatching(pattern)), SEED);
    expect(tokens.filter(hasPrivateShape).length / tokens.length).toBeGreaterThanOrEqual(share);
  });
});

it('a label is a secret by fewer words than a cookie is', () => {
  expect(['Password', 'accessToken', 'API key', 'user_pin'].filter(isSecretField)).toHaveLength(4);
  expect(['Key account', 'Session title', 'Shipping'].filter(isSecretField)).toEqual([]);
  expect(['PHPSESSID', 'x-api-key', 'sig', 'author', 'keyword'].filter(isSecretName)).toEqual([
    'PHPSESSID',
    'x-api-key',
    'sig',
  ]);
});

describe('amounts', () => {
  it.each(['Pay $#', 'Pay # €', 'Pay # JPY', 'Pay CHF #', 'Rate 0.#'])('stay apart in "%s"', (name) => {
    expect(liveFor().mask(name.replace('#', '123456'))).toBe(name.replace('#', '123456'));
  });

  it('stay apart on a button, whatever they count', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 999_999_999 }), (amount) => {
        expect(liveFor().mask(`Send ${amount} points`, true)).toBe(`Send ${amount} points`);
      }),
      SEED,
    );
  });

  it('are told from ids', () => {
    expect(liveFor().mask('Order 483920: 250000 points, 6x500ml')).toBe('Order {{*}}: 250000 points, 6x500ml');
    expect(liveFor().mask('Cancel #483920', true)).toBe('Cancel #{{*}}');
  });
});

describe('what a test hands to the app', () => {
  const handed = (method, params, source = '', environment = {}) => {
    const live = liveFor(source, environment);
    live.hand(handedIn(method, params));
    return live;
  };

  it('gives the same path in every run', () => {
    const source = 'page.goto(`/invite/${code}/accept`)';
    for (const code of ['banana', 'e2e-k3x', 'xKqTvBnRwZpLmJhGdFsc']) {
      const url = `/invite/${code}/accept`;
      expect(handed('goto', { url }, source).pathOf(`http://app.test${url}?a=1`)).toBe('/invite/:id/accept');
    }
  });

  it('leaves the words of a path that another file spells', () => {
    expect(handed('goto', { url: '/shop/checkout' }).pathOf('/shop/checkout')).toBe('/shop/checkout');
  });

  it('is a digest where the source does not spell it', () => {
    const live = handed('fulfill', { body: '{"title":"Ines Roth","state":"open"}' }, `'open'`);
    expect(live.handed.digestIn('Title: INES ROTH, open', false)).toMatch(/^Title: \{\{#\w+\}\}, open$/);
  });

  it('leaves the plain words of a class alone', () => {
    const live = handed('setContent', { html: '<button class="primary">Go</button>' });
    expect(live.handed.digestIn('btn-primary', true)).toBe('btn-primary');
  });

  it('is kept from messages where it comes from the environment', () => {
    const live = handed('evaluateExpression', { arg: { value: { s: 'bluebird' } } }, '', { TEAM: 'bluebird' });
    expect(live.redact('in bluebird')).toBe('in {{typed}}');
  });

  it.each([
    ['session', 'wren', 'for {{typed}}'],
    ['tenant', 'k3x9qa', 'for {{typed}}'],
    ['theme', 'dark', 'for dark'],
    ['authenticated', 'true', 'for true'],
  ])('shows the short cookie %s=%s as "%s"', (name, value, shown) =>
    expect(handed('addCookies', { cookies: [{ name, value }] }).redact(`for ${value}`)).toBe(shown),
  );

  it('still tells rows apart where a locator has it from the environment', () => {
    const live = liveFor('', { CUSTOMER: 'Ines Roth' });
    live.add('Ines Roth', 'a');
    expect([live.redact('for Ines Roth'), live.madeUpIn('for Ines Roth')]).toEqual(['for {{typed}}', ['Ines Roth']]);
  });

  it.each([null, 5, [null], { origins: 1 }])('may be malformed, as %j is', (junk) => {
    const params = { cookies: junk, storageState: junk, httpCredentials: junk, url: junk };
    expect(handedIn('goto', params)).toEqual({ credentials: [], contents: [] });
  });
});

it.each([
  ['button "Refund" in the item "Ada Byron"', 'button "Refund" in the item "Ada …"'],
  ['Expected: "Done"\nReceived: "Done for Ines Roth, $4.50"', 'Expected: "Done"\nReceived: "Done …, $4.50"'],
  ['Received: "Ines\nRoth', 'Received: "…\n…'],
  [`filter({ hasText: 'Ines' }).locator('.go')`, `filter({ hasText: '…' }).locator('.go')`],
  ['resolved to <td title="Ines">Roth</td>', 'resolved to <td title="…">…</td>'],
  ['+ - text: Ines', '+ - …: …'],
  ['"" and "Ines"', '"" and "…"'],
  [`it doesn't know ines@example.org (reading 'total')`, `it doesn't know … (reading 'total')`],
  ['showed "{{#0k3f9x2a}}"', 'showed "…"'],
])('a committed sentence quotes only what is public: %j', (text, expected) => {
  const isPublic = (quoted) => 'Ada Done'.includes(quoted);
  expect(publicProse(text, isPublic)).toBe(expected);
  expect(publicProse(expected, isPublic)).toBe(expected);
});

it('source loses its strings, or only those that it types', () => {
  const line = `page.fill('#pw', 'a\\'b'); field.fill("c"); page.getByText('Hi')`;
  expect(withoutTypedText(line)).toBe(`page.fill('#pw', '…'); field.fill("…"); page.getByText('Hi')`);
  expect(withoutStrings(`go('a', 'cut of`)).toBe(`go('…', '…`);
});
