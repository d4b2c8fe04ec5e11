import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { expectMainJob, sitDown } from './main-job.js';
import { commitWorkingTree, emptyFolder, must, packTarball } from '../../install/packages.js';
import { manifest, suiteIn, SUITES } from '../../install/suite.js';

const onePackage = (modules) => ({
  files: { 'package.json': manifest('app', modules), ...SUITES[modules] },
  config: Object.keys(SUITES[modules])[0],
});

const LAYOUTS = {
  'one package': onePackage,
  'a path with spaces': (modules) => ({ ...onePackage(modules), name: 'My Projects/web shop' }),
  'several configs'(modules) {
    const [[name, text], spec] = Object.entries(SUITES[modules]);
    const [config, other] = ['e2e', 'smoke'].map((kind) => name.replace('.config', `.${kind}.config`));
    const files = { 'package.json': manifest('app', modules), [config]: text, [other]: text, [spec[0]]: spec[1] };
    return { files, config, other };
  },
  'a monorepo'(modules) {
    const [name] = Object.keys(SUITES[modules]);
    const files = {
      'package.json': manifest('root', 'commonjs', { workspaces: ['apps/*'] }),
      'pnpm-workspace.yaml': 'packages:\n  - apps/*\n',
      ...suiteIn('apps/admin', modules),
      ...suiteIn('apps/web', modules),
    };
    return { files, config: `apps/web/${name}`, other: `apps/admin/${name}`, workspace: 'apps-web' };
  },
};

const made = new Map();
const once = (key, make) => made.get(key) ?? made.set(key, make()).get(key);

/** The folder of a program from the npm registry, for PATH. */
const toolFolder = (name) =>
  once(name, async () => {
    const folder = emptyFolder();
    await must(folder, 'npm', 'install', '--no-audit', '--no-fund', name);
    return folder.path('node_modules/.bin');
  });

async function install({ playwright, node, manager, source, layout }) {
  const tools = [`node@${node}`, ...(manager === 'npm' ? [] : [manager])];
  const folders = await Promise.all(tools.map(toolFolder));
  // pnpm keeps a workspace's programs in that workspace, and the commands are typed at the root.
  const PATH = [...folders, join('apps', 'web', 'node_modules', '.bin'), process.env.PATH].join(delimiter);
  const project = emptyFolder(layout.files, { name: layout.name, env: { PATH } });
  onTestFinished(() => project.remove());
  const packages = [
    await once(source, source === 'git' ? commitWorkingTree : packTarball),
    `@playwright/test@${playwright}`,
  ];
  if (manager === 'npm') {
    const where = layout.workspace ? ['--workspace', layout.workspace] : [];
    await must(project, 'npm', 'install', '--save-dev', '--no-audit', '--no-fund', ...where, ...packages);
    return sitDown(project, layout.config);
  }
  const where = layout.workspace ? ['--filter', layout.workspace] : [];
  const build = source === 'git' ? [`--allow-build=mendwright@${packages[0]}`] : [];
  await must(project, 'pnpm', 'add', '--save-dev', ...where, ...build, ...packages);
  return sitDown(project, layout.config, ['pnpm', 'exec']);
}

/** Each row is `[playwright, node, manager, source, layout, modules]`. */
export const testCombinations = (rows) =>
  test.each(rows)(
    'Playwright %s, Node %s, %s, from %s, in %s, as %s',
    { timeout: 600_000 },
    async (playwright, node, manager, source, layoutName, modules) => {
      const layout = LAYOUTS[layoutName](modules);
      const user = await install({ playwright, node, manager, source, layout });
      const { project, mendwright, inSuite } = user;
      if (layout.other)
        expect((await user.exec(['mendwright', 'init'])).stderr).toContain('several Playwright configs');

      const ran = await expectMainJob(user);
      expect(`${ran.node}.`.startsWith(`${node}.`), ran.node).toBe(true);
      if (playwright !== 'latest') expect(ran.playwright).toContain(`${playwright}.`);

      const doctor = await mendwright('doctor');
      expect(doctor.exitCode, doctor.output).toBe(0);

      const spec = inSuite(Object.keys(SUITES[modules])[1]);
      const heal = await mendwright('heal', '--apply', '-g', 'drift');
      expect(heal.exitCode, heal.output).toBe(0);
      expect(project.read(spec)).toContain(`getByRole('button', { name: 'Save', exact: true })`);

      project.write({ [inSuite('save.txt')]: 'go to /profile, click Save, verify "Saved" is shown' });
      const english = await mendwright('run', inSuite('save.txt'));
      expect(english.exitCode, english.output).toBe(0);

      await mendwright('init', '--undo');
      for (const config of [layout.config, layout.other ?? []].flat())
        expect(project.read(config)).toBe(layout.files[config]);
    },
  );
