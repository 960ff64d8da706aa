/** Reads go.mod and go.work, which share one syntax. */
import type { ModuleHost } from '../../../facts/modules.js';
import { folderOf } from '../../../workspace/paths.js';
import { joinPath } from '../../common/module-paths.js';

export interface ModuleFile {
  readonly folder: string;
  readonly modulePath: string | undefined;
  readonly requires: readonly string[];
  /** The folders of a workspace's modules. */
  readonly uses: readonly string[];
  /** The replacements whose target is a folder. */
  readonly replaces: readonly { readonly modulePath: string; readonly folder: string }[];
}

const TOKEN = /\/\/.*|"(?:[^"\\]|\\.)*"|`[^`]*`|=>|[()]|(?:(?!=>|\/\/)[^\s()])+/g;
export const FOLDER_PATH = /^(\.\.?([/\\]|$)|\/|[a-z]:[/\\])/i;

function unquote(token: string): string {
  if (token.startsWith('"')) return token.slice(1, -1).replace(/\\(.)/g, '$1');
  return token.startsWith('`') ? token.slice(1, -1) : token;
}

/** Each directive as its verb and arguments, with blocks spelled out. */
export function directivesOf(text: string): string[][] {
  const directives: string[][] = [];
  let blockVerb: string | undefined;
  for (const line of text.split('\n')) {
    const tokens = (line.match(TOKEN) ?? []).filter((token) => !token.startsWith('//')).map(unquote);
    if (tokens.at(-1) === '(') blockVerb = tokens[0];
    else if (tokens[0] === ')') blockVerb = undefined;
    else if (tokens.length > 0) directives.push(blockVerb === undefined ? tokens : [blockVerb, ...tokens]);
  }
  return directives;
}

export function readModuleFile(host: ModuleHost, path: string): ModuleFile {
  const folder = folderOf(path);
  const directives = directivesOf(host.readText(path) ?? '');
  const argumentsOf = (verb: string): string[] =>
    directives.flatMap(([found, argument]) => (found === verb && argument && argument !== '(' ? [argument] : []));
  const [modulePath] = argumentsOf('module');
  // An empty go.mod is the usual way to cut a folder out of the module around it.
  if (modulePath === undefined && directives.length > 0 && path.endsWith('go.mod')) {
    host.warn(`${path}: has no module line, so imports of its packages may not resolve`);
  }
  const replaces = directives.flatMap(([verb, replaced = '', ...rest]) => {
    const target = rest[rest.indexOf('=>') + 1] ?? '';
    return verb === 'replace' && FOLDER_PATH.test(target)
      ? [{ modulePath: replaced, folder: joinPath(folder, target) }]
      : [];
  });
  const uses = argumentsOf('use').map((used) => joinPath(folder, used));
  return { folder, modulePath, requires: argumentsOf('require'), uses, replaces };
}
