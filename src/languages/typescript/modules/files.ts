/** Which file a path means, once extensions and index files are tried. */
import type { ModuleHost } from '../../../facts/modules.js';
import { childPath } from '../../common/module-paths.js';

/** TypeScript sees a JavaScript file through its declaration file. JavaScript sees the file itself. */
export type Dialect = 'typescript' | 'javascript';

const CODE_EXTENSION = /(\.d)?\.[cm]?ts$|\.[cm]?js$|\.[jt]sx$/;

type Substitutes = Readonly<Record<Dialect, readonly string[]>>;

function substitutes(sources: string[], declaration: string, scripts: string[]): Substitutes {
  return { typescript: [...sources, declaration, ...scripts], javascript: [...sources, ...scripts, declaration] };
}

const PLAIN = substitutes(['.ts', '.tsx'], '.d.ts', ['.js', '.jsx']);
const JSX = substitutes(['.tsx', '.ts'], '.d.ts', ['.jsx', '.js']);
const ESM = substitutes(['.mts'], '.d.mts', ['.mjs']);
const COMMONJS = substitutes(['.cts'], '.d.cts', ['.cjs']);
// Runtimes and bundlers also try these, although the compiler does not.
const LAST_RESORTS = ['.mts', '.mjs', '.cts', '.cjs', '.json', '.vue'];

function substitutesFor(extension: string): Substitutes {
  if (extension.endsWith('x')) return JSX;
  if (extension.includes('m')) return ESM;
  return extension.includes('c') ? COMMONJS : PLAIN;
}

export function dialectOf(path: string): Dialect {
  return /\.([cm]?js|jsx)$|(^|\/)[^./]*$/.test(path) ? 'javascript' : 'typescript';
}

export function isCode(path: string): boolean {
  return CODE_EXTENSION.test(path);
}

export function isDeclaration(path: string): boolean {
  return /\.d\.[cm]?ts$/.test(path);
}

export function withoutCodeExtension(path: string): string {
  return path.replace(CODE_EXTENSION, '');
}

function withFirstExtension(host: ModuleHost, stem: string, extensions: readonly string[]): string | undefined {
  for (const extension of extensions) if (host.hasFile(stem + extension)) return stem + extension;
  return undefined;
}

export function findFile(host: ModuleHost, path: string, dialect: Dialect): string | undefined {
  if (path === '') return undefined;
  const extension = CODE_EXTENSION.exec(path)?.[0];
  if (extension !== undefined) {
    const order = substitutesFor(extension)[isDeclaration(path) ? 'typescript' : dialect];
    const found = withFirstExtension(host, path.slice(0, -extension.length), order);
    return found ?? withFirstExtension(host, path, PLAIN[dialect]);
  }
  const assetExtension = /\.[^./]+$/.exec(path)?.[0];
  if (assetExtension === undefined) return withFirstExtension(host, path, PLAIN[dialect]);
  if (host.hasFile(path)) return path;
  const assetDeclaration = `${path.slice(0, -assetExtension.length)}.d${assetExtension}.ts`;
  return withFirstExtension(host, path, PLAIN[dialect]) ?? withFirstExtension(host, assetDeclaration, ['']);
}

export function findIndex(host: ModuleHost, folder: string, dialect: Dialect): string | undefined {
  const stem = childPath(folder, 'index');
  return withFirstExtension(host, stem, PLAIN[dialect]) ?? withFirstExtension(host, stem, LAST_RESORTS);
}

/** For a path that names neither a file of the usual extensions nor a folder. */
export function findUnusualFile(host: ModuleHost, path: string): string | undefined {
  return path === '' ? undefined : withFirstExtension(host, path, ['', ...LAST_RESORTS]);
}

export function findFileOrIndex(host: ModuleHost, path: string, dialect: Dialect): string | undefined {
  return findFile(host, path, dialect) ?? findIndex(host, path, dialect) ?? findUnusualFile(host, path);
}
