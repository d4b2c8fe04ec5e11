// Preloaded into the processes that tests start. Most of a short Playwright run goes into compiling Playwright's
// bundles, again in each worker, and Node 20 has no compile cache of its own.
const fs = require('node:fs');
const Module = require('node:module');
const paths = require('node:path');
const { Script } = require('node:vm');
const { isMainThread, threadId } = require('node:worker_threads');

const MODULES = paths.join(__dirname, '..', '..', 'node_modules');
const CACHE = paths.join(MODULES, '.cache', 'compiled-playwright', process.version);

// A script from a cache cannot call import(). In a test run these never do.
const BUNDLE = /[/\\](?:\w+Bundle|esmLoader|matchers.expect|runner.index)\.js$/;

const compile = Reflect.get(Module.prototype, '_compile');

Module.prototype._compile = function (source, filename, ...rest) {
  if (!filename.startsWith(paths.join(MODULES, 'playwright')) || !BUNDLE.test(filename))
    return compile.call(this, source, filename, ...rest);

  // The runner, a worker and the loader's thread each use other functions of a bundle.
  const user = isMainThread ? paths.basename(process.argv[1] ?? '') : 'loader';
  const file = paths.join(
    CACHE,
    [user, paths.basename(filename), source.length, fs.statSync(filename).mtimeMs].join('-'),
  );
  const cachedData = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  const script = new Script(Module.wrap(source), { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) saveOnceUsed(script, file);
  const { exports } = this;
  return script
    .runInThisContext()
    .call(exports, exports, Module.createRequire(filename), this, filename, paths.dirname(filename));
};

/** V8 compiles a function at its first call, so a cache is the fuller the later it is made. */
function saveOnceUsed(script, file) {
  const save = () => {
    const temporary = `${file}.${process.pid}.${threadId}`;
    try {
      fs.mkdirSync(CACHE, { recursive: true });
      fs.writeFileSync(temporary, script.createCachedData());
      fs.renameSync(temporary, file);
    } catch {
      // Some tests give the process a full disk. The next process saves the cache.
    }
  };
  // The loader's thread is ended without notice.
  if (isMainThread) process.once('exit', save);
  else setTimeout(save, 1_000).unref();
}
