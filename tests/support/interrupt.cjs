// Preloaded into a process, to stop it at its changes to the files below WATCH.
// With MOMENTS, it copies those files there as a kill would leave them: before each change, and half-way through a write.
// With KILL_BEFORE, it is killed just before it replaces or removes the file of that name.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const paths = require('node:path');

const { WATCH, MOMENTS, KILL_BEFORE } = process.env;
let isCopying = false;
let count = 0;

function keepMoment() {
  if (!MOMENTS) return;
  isCopying = true;
  const filter = (path) => !/^(?:node_modules|test-results|lock)$/.test(paths.basename(path));
  fs.cpSync(WATCH, paths.join(MOMENTS, `${process.pid}-${String(count++).padStart(4, '0')}`), {
    recursive: true,
    filter,
  });
  isCopying = false;
}

for (const name of ['writeFileSync', 'renameSync', 'rmSync']) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    if (isCopying || !String(path).startsWith(WATCH) || String(path).includes('test-results'))
      return original(path, ...rest);
    if (paths.basename(name === 'renameSync' ? rest[0] : path) === KILL_BEFORE) process.kill(process.pid, 'SIGKILL');
    if (name === 'writeFileSync') {
      const [content, options] = rest;
      original(path, content.slice(0, content.length >> 1), options);
      if (options?.flag === 'a') rest[0] = content.slice(content.length >> 1);
    }
    keepMoment();
    return original(path, ...rest);
  };
}
syncBuiltinESMExports();
