/** The files that `require` and its relatives load. */
import { posix } from 'node:path';
import { named } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { argumentsOf, literalIn } from './syntax.js';

function relative(path: string): string {
  const normal = posix.join('.', path);
  return normal.startsWith('../') ? normal : `./${normal}`;
}

/** `File.expand_path('a', __dir__)`, `File.expand_path('../a', __FILE__)` and `"#{__dir__}/a"`. */
function pathBesideFile(cx: Context, node: SyntaxNode): string | undefined {
  const interpolated = /^"#\{__dir__\}\/([^#"]+)"$/.exec(cx.textOf(node))?.[1];
  if (interpolated !== undefined) return relative(interpolated);
  const [first, second, ...more] = argumentsOf(node);
  const callee = cx.text.slice(node.start, fieldOf(node, 'method')?.end ?? node.start);
  const [path, base] = callee === 'File.join' ? [second, first] : callee === 'File.expand_path' ? [first, second] : [];
  const text = literalIn(cx, path)?.text;
  if (text === undefined || !base || more.length > 0) return undefined;
  if (cx.textOf(base) === '__FILE__') return relative(`file/${text}`);
  return /^(?:__dir__|File\.dirname\(__FILE__\))$/.test(cx.textOf(base)) ? relative(text) : undefined;
}

export function addRequire(cx: Context, call: SyntaxNode, name: string): void {
  if (!/^(?:require(?:_relative|_dependency)?|autoload)$/.test(name)) return;
  const argument = argumentsOf(call)[name === 'autoload' ? 1 : 0];
  if (!argument) return;
  const written = literalIn(cx, argument)?.text;
  const path =
    written !== undefined && name === 'require_relative'
      ? relative(written)
      : (written ?? pathBesideFile(cx, argument));
  // `require './a'` starts from the working directory, which is not known.
  if (path === undefined || (name !== 'require_relative' && written?.startsWith('.')))
    cx.facts.addComputedImport(argument);
  else cx.facts.addSite('import', named('import', path), written ?? path, argument.start);
}
