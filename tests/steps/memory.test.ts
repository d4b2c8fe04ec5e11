import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { storedTests, storedTitles } from '../support/memory.js';
import { configSource, createProject } from '../support/project.js';
import { renamed } from './run-traps.js';
import { against, annotated, OK, startSite } from './site.js';
import { button, section } from './traps/markup.js';

const HEAD = `import { test, expect } from '@playwright/test';\n`;
const outcomeOf = (test) =>
  test.status === 'passed' && annotated(test, 'healed').length > 0 ? 'healed' : test.error || test.status;

let site;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

describe('what is stored', () => {
  const SECRETS = [
    'CanaryPassword',
    'CanaryNote',
    'CanaryKeys',
    'CanaryCookie',
    'CanaryHeader',
    'CanaryQuery',
    'CanaryLink',
    'CanaryBody',
  ];
  const APPS = {
    secrets: `<h1>Account</h1><label>Password <input type="password" id="was-p"></label>
      <label>Note <input id="was-n" on="input" runs="$('#echo').textContent = 'You wrote ' + this.value"></label><p id="echo"></p>
      <div contenteditable id="editor" aria-label="Editor">.</div><a id="was-l" href="?token={{link}}">Refresh</a>
      <button id="was-a" runs="fetch('api/save?key=Canary' + 'Query', { method: 'POST', body: 'Canary' + 'Body' }).then(() => tell('OK'))">Save</button>`,
    random: `<h1>Teams</h1><label>Team <input></label><p>Built <script>document.write(new Date().toISOString())</script></p><ul><li>Admins <button>Open</button></li></ul>
      <button runs="$('ul').insertAdjacentHTML('beforeend', '<li id=row-' + crypto.randomUUID() + '>' + $('input').value + ' <button>Open</button></li>');
        $('li:last-child button').onclick = () => send('teams/' + crypto.randomUUID() + '/' + Date.now())">Add</button>
      <script>show('<a href="' + location.href + 'help">Help</a>')</script>`,
  };
  const FILES = {
    'secrets.spec.js': `${HEAD}test('secrets', async ({ page, context, baseURL }) => {
      const canary = (name) => 'Canary' + name;
      await context.addCookies([{ name: 'session', value: canary('Cookie'), url: baseURL }]);
      await context.setExtraHTTPHeaders({ authorization: canary('Header') });
      await page.goto('/secrets/?link=' + canary('Link'));
      await page.locator('#was-p').fill(canary('Password'));
      await page.locator('#was-n').fill(canary('Note'));
      await expect(page.getByText('You wrote ' + canary('Note'))).toBeVisible();
      await page.locator('#editor').click();
      await page.keyboard.type(canary('Keys'));
      await expect(page.locator('#editor')).toContainText(canary('Keys'));
      await expect(page.locator('#was-l')).toHaveText('Refresh');
      await page.locator('#was-a').click(); ${OK}
    });`,
    'random.spec.js': `${HEAD}test('random', async ({ page }) => {
      const team = 'Team ' + Math.random().toString(36).slice(2);
      await page.goto('/random/');
      await page.getByLabel('Team').fill(team);
      await page.getByRole('button', { name: 'Add' }).click();
      await expect(page.getByText(team)).toBeVisible();
      await page.getByRole('listitem').filter({ hasText: team }).getByRole('button').click(); ${OK}
      await expect(page.getByRole('link')).toHaveText('Help');
    });`,
  };
  let memories, healed, everything;

  beforeAll(async () => {
    site.apps = APPS;
    const otherSite = await startSite(APPS);
    const projects = [site, otherSite].map((each) => createProject(FILES, against(each)));
    const recordings = await Promise.all(projects.map((project) => project.test()));
    await otherSite.close();
    memories = projects.map((project) => project.readAll('.mendwright/memory'));
    site.apps = renamed({ secrets: APPS.secrets.replace('was-l', 'was_l') });
    healed = await projects[0].test(['secrets']);
    const told = [recordings[0], healed].flatMap(({ output, tests }) => [
      output,
      ...tests.map(({ annotations, attachments }) => JSON.stringify([annotations, attachments])),
    ]);
    everything = [...told, ...Object.values(projects[0].readAll('.mendwright'))].join('\n');
  });

  it('is identical when recorded on another port with other random data', () => {
    expect(Object.keys(memories[0]).map((name) => name.split('-')[0])).toEqual(['.gitattributes', 'random', 'secrets']);
    expect(memories[1]).toEqual(memories[0]);
  });

  it('is enough to heal steps that handle secrets', () => expect(outcomeOf(healed.test('secrets'))).toBe('healed'));

  it.each(SECRETS)('holds no %s, and nothing prints it', (secret) => {
    expect(everything.match(new RegExp(`.{0,80}${secret}.{0,40}`, 'i'))?.[0]).toBeUndefined();
  });
});

describe('memory after the suite is edited', () => {
  const APP = `<h1>Desk</h1><label>Note <input></label>${['Book', 'Lend', 'Move', 'Swap', 'Hold'].map((name) => button(name, name, `was-${name}`)).join('')}`;
  const spec = (title, name, added = '') => `test('${title}', async ({ page }) => {
    await page.goto('/desk/'); ${added}
    await page.locator('#was-${name}').click(); ${OK}
  });\n`;
  const usingPageObject = (title) => `${HEAD}import { hold } from './desk.js';
    test('${title}', async ({ page }) => { await page.goto('/desk/'); await hold(page).click({ timeout: Number(process.env.PATIENCE ?? 8000) }); ${OK} });`;
  const titlesIn = (name) => storedTitles(project, `${name}.spec.js`);
  let project, run;

  beforeAll(async () => {
    site.apps = { desk: APP };
    project = createProject(
      {
        'desk.js': `export const hold = (page) => page.locator('#was-Hold');`,
        'lines.spec.js': HEAD + spec('moved lines', 'Book') + spec('added steps', 'Swap'),
        'title.spec.js': HEAD + spec('old title', 'Lend'),
        'before.spec.js': HEAD + spec('moved spec', 'Move'),
        'known.spec.js': usingPageObject('known'),
      },
      against(site, { config: { use: { actionTimeout: 8000 } } }),
    );
    await project.test();
    project.write({
      'lines.spec.js': `${HEAD}\n\n// Desks\n${spec('added steps', 'Swap', `await page.getByLabel('Note').fill('x'); await expect(page.locator('h1')).toBeVisible();`)}${spec('moved lines', 'Book')}`,
      'title.spec.js': HEAD + spec('renamed test', 'Lend'),
      'before.spec.js': null,
      'desks/after.spec.js': HEAD + spec('moved spec', 'Move'),
      'new.spec.js': usingPageObject('new test'),
    });
    site.apps = { desk: renamed(APP) };
    site.forgetCalls();
    run = await project.test(['--grep-invert', 'known'], { PATIENCE: '1500' });
  });

  it.each(['moved lines', 'added steps', 'renamed test', 'moved spec'])('survives: %s', (title) => {
    expect(outcomeOf(run.test(title))).toBe('healed');
  });

  it('gives a new test a proposal from a known page object, and no heal', () => {
    expect(run.test('new test').error).toMatch(/proposal +locator\('#new-Hold'\)/);
    expect(site.calls('desk')).not.toContain('Hold');
  });

  it('follows a test that was renamed or moved while it drifted, and stays for one that did not run', () => {
    expect(['before', 'desks/after', 'title', 'lines', 'known'].map(titlesIn)).toEqual([
      [],
      ['moved spec'],
      ['renamed test'],
      ['added steps', 'moved lines'],
      ['known'],
    ]);
    const [{ steps }] = storedTests(project, 'title.spec.js');
    expect(steps.map(({ action, fingerprint }) => [action, !!fingerprint])).toEqual([
      ['click', true],
      ['toHaveText', true],
    ]);
  });
});

it('keeps projects, viewports and languages apart', async () => {
  const app = `<script>const name = navigator.language === 'de-DE' ? 'Weiter' : innerWidth < 500 ? 'Go' : navigator.userAgent === 'kiosk' ? 'Start' : 'Continue';
    document.documentElement.lang = navigator.language; show('<button id="was-a" sends="' + name + '">' + name + '</button>')</script>`;
  const uses = {
    wide: {},
    narrow: { viewport: { width: 400, height: 700 } },
    german: { locale: 'de-DE' },
    kiosk: { userAgent: 'kiosk' },
  };
  const projects = Object.entries(uses).map(([name, use]) => ({ name, use }));
  const spec = `${HEAD}test('next', async ({ page }) => { await page.goto('/next/'); await page.locator('#was-a').click({ timeout: 8000 }); ${OK} });`;
  const project = createProject({ 'a.spec.js': spec }, against(site, { config: { projects, workers: 2 } }));
  site.apps = { next: app };
  await project.test();
  site.apps = renamed(site.apps);
  expect((await project.test()).tests.map(outcomeOf)).toEqual(projects.map(() => 'healed'));
});

describe('committed memory alone, as in a new checkout', () => {
  const door = (id, name) => `<h1>Welcome</h1>${button('Help', 'help', `${id}-help`)}${button(name, 'session', id)}`;
  const bank = (name) => `<h1>Accounts</h1><button sends="balance">${name}</button><dl><dt>Balance</dt><dd></dd></dl>`;
  const renamedButton = (app, name) => `test('renamed in ${app}', async ({ page }) => {
    test.fail(Boolean(process.env.RENAMED));
    await page.goto('/${app}/');
    await page.getByRole('button', { name: '${name}' }).click({ timeout: process.env.RENAMED ? 2000 : 8000 }); ${OK} });`;
  const spec = `${HEAD}test('moved', async ({ page }) => { await page.goto('/door/'); await page.locator('#was-help').click({ timeout: 8000 }); ${OK} });
    ${renamedButton('door', 'Log in')}
    ${renamedButton('bank', 'Show balance')}`;
  let run;

  beforeAll(async () => {
    const project = createProject({ 'a.spec.js': spec }, against(site));
    site.apps = { door: door('was', 'Log in'), bank: bank('Show balance') };
    await project.test();
    project.write({ '.mendwright/runs': null });
    site.apps = { door: door('new', 'Sign in'), bank: bank('Look up') };
    site.forgetCalls();
    run = await project.test([], { RENAMED: '1' });
  });

  it('heals and proposes', () => {
    expect(outcomeOf(run.test('moved'))).toBe('healed');
    expect(run.test('renamed in door').error).toMatch(/proposal +getByRole\('button', \{ name: 'Sign in'/);
    expect(site.calls('door')).toEqual(['help']);
  });

  it('proposes a renamed button, not the caption that shares a word with its old name', () => {
    expect(run.test('renamed in bank').error).toMatch(/proposal +getByRole\('button', \{ name: 'Look up'/);
  });
});

describe('one memory through several releases', () => {
  const profile = (id, sentence = 'We only use this for receipts.', path = 'store') =>
    `<h1>Profile</h1><section><h2>Contact</h2><div><p>${sentence}</p>${button('Save', path, id)}</div></section>`;
  const NOISY = `<h1>Tips</h1><div><p><script>document.write(Math.random().toString(36).replace(/[^a-z]/g, ''))</script></p>${button('Next', 'next', 'next')}</div>`;
  const [home, work] = ['Home', 'Work'].map((name) => (id) => section(name, button('Edit', name.toLowerCase(), id)));
  const spec = (name, selector) => `${HEAD}test('${name}', async ({ page }) => {
    await page.goto('/${name}/'); await page.locator('${selector}').click({ timeout: 8000 }); ${OK} });`;
  // Each spec has a worker of its own, so that no other spends its budget for looks on a busy machine.
  const named = (name) => ({ 'playwright.config.ts': configSource({ config: { projects: [{ name }], workers: 3 } }) });
  let first, reworded, drifted, secondLook, thirdLook, renamedProject;

  beforeAll(async () => {
    const specs = {
      'profile.spec.js': spec('profile', '#save'),
      'tips.spec.js': spec('tips', '#next'),
      'pair.spec.js': spec('pair', '#a'),
    };
    const project = createProject({ ...specs, ...named('old') }, against(site));
    const release = async (profile, pair) => {
      site.apps = { profile, pair, tips: NOISY };
      site.forgetCalls();
      const { test, output } = await project.test();
      return {
        output,
        profile: outcomeOf(test('profile')),
        pair: [outcomeOf(test('pair')), ...site.calls('pair')],
        memory: project.readAll('.mendwright/memory'),
        stored: storedTests(project),
        tips: storedTests(project, 'tips.spec.js'),
      };
    };
    first = await release(profile('save', 'We never share your address.', 'save'), home('a') + work('x'));
    reworded = await release(profile('save'), home('b') + work('x'));
    drifted = await release(profile('drifted'), work('b') + home('c'));
    secondLook = await release(profile('save'), home('d') + work('x'));
    thirdLook = await release(profile('save'), home('a') + work('x'));
    project.write({ '.mendwright/runs': null, ...named('new') });
    renamedProject = await release(profile('drifted'), home('a') + work('x'));
  });

  it('is refreshed by a lasting change only, and heals by it at once', () => {
    expect(reworded.memory).toEqual(first.memory);
    expect(drifted.profile).toBe('healed');
    expect(thirdLook.output).toContain('refreshed 1 step');
    expect(first.tips).toHaveLength(1);
    expect(thirdLook.tips).toEqual(first.tips);
  });

  it('outlives the name of its project', () => {
    expect(renamedProject.profile).toBe('healed');
    expect(renamedProject.stored.map(({ variant, steps }) => [variant, steps.length])).toEqual(
      Array(3).fill(['new 1280x720 en-US', 2]),
    );
  });

  it('checks a remembered heal again when two buttons swap places', () => {
    expect(reworded.pair).toEqual(['healed', 'home']);
    expect(drifted.pair).toEqual(['healed', 'home']);
  });

  it('is right after drifting twice and then reverting', () => {
    expect(secondLook.pair).toEqual(['healed', 'home']);
    expect(thirdLook.pair).toEqual(['passed', 'home']);
  });
});
