import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';

/** A temporary folder with these files, for tests that need no Playwright. */
export function createFolder(files = {}) {
  const folder = new ScratchFolder('project');
  folder.write(files);
  return folder;
}

export class ScratchFolder {
  /** Holds `root`, and whatever a test puts beside it. */
  parent = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'mendwright-')));

  constructor(name) {
    this.root = join(this.parent, name);
    fs.mkdirSync(this.root, { recursive: true });
  }

  path(file) {
    return join(this.root, file);
  }

  exists(file) {
    return fs.existsSync(this.path(file));
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  /** Every file below a folder, as a map from its path there to its text. */
  readAll(folder) {
    if (!this.exists(folder)) return {};
    const files = fs
      .readdirSync(this.path(folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => fs.statSync(this.path(join(folder, file))).isFile())
      .sort();
    return Object.fromEntries(files.map((file) => [file.replaceAll(sep, '/'), this.read(join(folder, file))]));
  }

  /** Writes a map of paths to text. `null` removes a file or folder. */
  write(files) {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(file)), { recursive: true });
      if (text === null) fs.rmSync(this.path(file), { recursive: true, force: true });
      else fs.writeFileSync(this.path(file), text);
    }
  }

  /** Under Vitest this is optional: the run's temporary folder is removed when it ends. */
  remove() {
    fs.rmSync(this.parent, { recursive: true, force: true });
  }
}
