const FOLDER = '.mendwright/memory';

/** What a project's memory files hold, each with its `path`. With `spec`, only that spec's. */
export const storedTests = (project, spec) =>
  Object.entries(project.readAll(FOLDER))
    .filter(([name]) => name.endsWith('.json'))
    .map(([name, text]) => ({ ...JSON.parse(text), path: `${FOLDER}/${name}` }))
    .filter(({ file }) => !spec || file === spec);

export const storedTitles = (project, spec) =>
  storedTests(project, spec)
    .map(({ titles }) => titles.join(' › '))
    .sort((a, b) => a.localeCompare(b));
