import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { DependencyResolverFactory, Disk } from '../../../src/facts/dependencies.js';
import type { ImportStyle, ModuleResolution } from '../../../src/facts/modules.js';
import { memoryHost, show } from '../modules/memory-host.js';

const statOf = (path: string) => (fs.existsSync(path) ? fs.statSync(path) : undefined);

/**
 * Writes files below a fresh folder, whose `repo/` is the workspace and `home/` the user's home.
 * A text of `-> path` makes a link. `$` in a variable or an importer stands for that folder.
 */
export function machinesOf(createResolver: DependencyResolverFactory) {
  return (files: Record<string, string | object>, variables: Record<string, string> = {}) => {
    const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'sextant-dependencies-')));
    onTestFinished(() => fs.rmSync(base, { recursive: true }));
    let tracked = '';
    for (const [path, content] of Object.entries(files)) {
      const text = typeof content === 'string' ? content : JSON.stringify(content);
      fs.mkdirSync(dirname(join(base, path)), { recursive: true });
      if (text.startsWith('-> ')) fs.symlinkSync(join(base, text.slice(3)), join(base, path));
      else fs.writeFileSync(join(base, path), text);
      if (/^repo\/(.*\/)?go\.(mod|work)$/.test(path)) tracked += `-- ${path.slice('repo/'.length)} --\n${text}\n`;
    }
    const watched = new Set<string>();
    const parsed: string[] = [];
    const disk: Disk = {
      root: `${base}/repo`,
      home: `${base}/home`,
      variable: (name) => variables[name]?.replaceAll('$', base),
      hasInstallFolder: (folder) => watched.add(folder.replace(`${base}/`, '')) && disk.hasFolder(folder),
      hasFile: (path) => statOf(path)?.isFile() ?? false,
      hasFolder: (folder) => statOf(folder)?.isDirectory() ?? false,
      namesIn: (folder) => (disk.hasFolder(folder) ? fs.readdirSync(folder).sort() : []),
      realPath: (path) => (fs.existsSync(path) ? fs.realpathSync(path) : path),
      readText: (path) => (disk.hasFile(path) ? fs.readFileSync(path, 'utf8') : undefined),
      headerOf(path) {
        parsed.push(path.replace(`${base}/`, ''));
        return memoryHost(`-- a.go --\n${disk.readText(path)}\n`).host.headerOf('a.go');
      },
    };
    const resolver = createResolver(memoryHost(tracked).host, disk);
    const shown = (resolution: ModuleResolution | undefined) => show(resolution)?.replaceAll(`${base}/`, '');
    return {
      base,
      resolver,
      watched,
      parsed,
      shown,
      expectImports: (importer: string, expected: Record<string, string>, style: ImportStyle = 'import') => {
        const resolve = (name: string) => shown(resolver.resolve(name, importer.replace('$', base), style));
        expect(Object.fromEntries(Object.keys(expected).map((name) => [name, resolve(name)]))).toEqual(expected);
      },
    };
  };
}

/** Empty files in a folder. */
export function emptyFiles(folder: string, names: string) {
  return Object.fromEntries(names.split(/\s+/).map((name) => [`${folder}/${name}`, '']));
}
