import { expect } from 'vitest';
import type {
  FileHeader,
  ImportStyle,
  ModuleHost,
  ModuleResolution,
  ModuleResolver,
  ResolutionSettings,
} from '../../../src/facts/modules.js';
import { baseNameOf, folderOf } from '../../../src/workspace/paths.js';
import { parseArchive } from '../../support/txtar.js';

export type HostOptions = Partial<ResolutionSettings> & { rootName?: string };

function headerOf(text: string): FileHeader {
  const written = /^\/\/go:build (.*)/m.exec(text)?.[1];
  const cgo = written ? `(${written}) && cgo` : 'cgo';
  return {
    packageName: /^package (\w+)/m.exec(text)?.[1] ?? '',
    buildCondition: text.includes('import "C"') ? cgo : (written ?? ''),
    globalNames: [],
  };
}

/** A host over an archive. The lines of its head name further files, which are empty. */
export function memoryHost(archive: string, { rootName = 'repo', ...settings }: HostOptions = {}) {
  const { head, files } = parseArchive(archive);
  const emptyFiles = head.flatMap((line) => line.match(/\S+/g) ?? []).map((path) => ({ path, text: '' }));
  const texts = new Map([...emptyFiles, ...files].map(({ path, text }) => [path, text]));
  const paths = [...texts.keys()].sort();
  const warnings = new Set<string>();
  const host: ModuleHost = {
    settings: { build: { os: 'linux', arch: 'amd64', tags: [] }, importRoots: [], ...settings },
    rootName,
    hasFile: (path) => texts.has(path),
    hasFolder: (folder) => folder === '' || paths.some((path) => path.startsWith(`${folder}/`)),
    filesIn: (folder) => paths.filter((path) => folderOf(path) === folder),
    filesNamed: (name) => paths.filter((path) => baseNameOf(path) === name),
    readText: (path) => texts.get(path),
    headerOf: (path) => (texts.has(path) ? headerOf(texts.get(path)!) : undefined),
    warn: (message) => void warnings.add(message),
    memoize(compute) {
      const cache = new Map();
      return (key) => (cache.has(key) ? cache : cache.set(key, compute(key))).get(key);
    },
  };
  return { host, warnings };
}

/** A module as its files, or as its folders with a slash if it has no files. */
export function show(resolution: ModuleResolution | undefined) {
  if (typeof resolution !== 'object') return resolution;
  return (resolution.files.length > 0 ? resolution.files : resolution.folders!.map((folder) => `${folder}/`)).join(' ');
}

export function projectsOf(createResolver: (host: ModuleHost) => ModuleResolver) {
  return (archive: string, options?: HostOptions) => {
    const { host, warnings } = memoryHost(archive, options);
    const resolver = createResolver(host);
    return {
      resolver,
      warnings: () => [...warnings],
      /** Compares what each specifier resolves to with the value beside it. */
      expectImports: (importer: string, expected: Record<string, string>, style: ImportStyle = 'import') => {
        const actual = Object.keys(expected).map((name) => [name, show(resolver.resolve(name, importer, style))]);
        expect(Object.fromEntries(actual)).toEqual(expected);
      },
    };
  };
}
