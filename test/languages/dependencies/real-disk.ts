import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import type { DependencyResolverFactory, Disk } from '../../../src/facts/dependencies.js';
import type { ImportStyle, ModuleResolution } from '../../../src/facts/modules.js';
import { toDependencyPath, toNativePath } from '../../../src/indexer/installed.js';
import { makeLink } from '../../support/platform.js';
import { temporaryFolder } from '../../support/txtar.js';
import { memoryHost, show } from '../modules/memory-host.js';

const statOf = (path: string) => (fs.existsSync(toNativePath(path)) ? fs.statSync(toNativePath(path)) : undefined);

/**
 * Writes files below a fresh folder, whose `repo/` is the workspace and `home/` the user's home.
 * A text of `-> path` makes a link. `$` in a variable or an importer stands for that folder.
 */
export function machinesOf(createResolver: DependencyResolverFactory) {
  return (files: Record<string, string | object>, variables: Record<string, string> = {}) => {
    const folder = temporaryFolder();
    const base = toDependencyPath(folder);
    const links: [string, string][] = [];
    let tracked = '';
    for (const [path, content] of Object.entries(files)) {
      const text = typeof content === 'string' ? content : JSON.stringify(content);
      fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (text.startsWith('-> ')) links.push([join(folder, text.slice(3)), join(folder, path)]);
      else fs.writeFileSync(join(folder, path), text);
      if (/^repo\/(.*\/)?go\.(mod|work)$/.test(path)) tracked += `-- ${path.slice('repo/'.length)} --\n${text}\n`;
    }
    for (const [target, path] of links) makeLink(target, path);
    const watched = new Set<string>();
    const parsed: string[] = [];
    const disk: Disk = {
      root: `${base}/repo`,
      home: `${base}/home`,
      variable: (name) => variables[name]?.replaceAll('$', folder),
      hasInstallFolder: (folder) => watched.add(folder.replace(`${base}/`, '')) && disk.hasFolder(folder),
      hasFile: (path) => statOf(path)?.isFile() ?? false,
      hasFolder: (folder) => statOf(folder)?.isDirectory() ?? false,
      namesIn: (folder) => (disk.hasFolder(folder) ? fs.readdirSync(toNativePath(folder)).sort() : []),
      realPath: (path) => (statOf(path) ? toDependencyPath(fs.realpathSync(toNativePath(path))) : path),
      readText: (path) => (disk.hasFile(path) ? fs.readFileSync(toNativePath(path), 'utf8') : undefined),
      headerOf(path) {
        parsed.push(path.replace(`${base}/`, ''));
        return memoryHost(`-- a.go --\n${disk.readText(path)}\n`).host.headerOf('a.go');
      },
    };
    const resolver = createResolver(memoryHost(tracked).host, disk);
    const shown = (resolution: ModuleResolution | undefined) => show(resolution)?.replaceAll(`${base}/`, '');
    return {
      folder,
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
