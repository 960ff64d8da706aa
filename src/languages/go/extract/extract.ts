import type { FileFacts } from '../../../facts/file-facts.js';
import type { Extractor } from '../../language.js';
import { draft, named } from '../../common/build.js';
import { fieldOf, type SyntaxNode, type SyntaxTree } from '../../common/syntax-node.js';
import { parseTolerantly } from '../../common/tolerant-tree.js';
import { guessPackageName } from '../package-names.js';
import { parseGo } from '../parse/parse.js';
import { Context } from './context.js';
import { walkDeclaration } from './declarations.js';

const SYNTAX = {
  opaque: /(\/\*[\s\S]*?\*\/|\/\/.*)|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  continuation: /^[)\]}.]/,
  opening: /\{[ \t]*\n|(?<=^\s*(?:import|var|const|type) )\([ \t]*\n/,
};

const EMBED = '//go:embed ';

let tolerantParser: Promise<(text: string) => SyntaxTree> | undefined;

export function createExtractor(): Extractor {
  return (text) => {
    const tree = parseGo(text);
    return tree ? extract(text, tree) : extractTolerantly(text);
  };
}

/** Loads tree-sitter on first use, so that a worker that meets only well-formed files never compiles it. */
export async function extractTolerantly(text: string): Promise<FileFacts> {
  tolerantParser ??= import('../../common/tree-sitter.js').then(({ loadParser }) => loadParser('go', []));
  const parse = await tolerantParser;
  return extract(
    text,
    parseTolerantly(text, (source) => parseWithValueArguments(source, parse), SYNTAX),
  );
}

/** The grammar takes the argument of `new` and `make` for a type, but `new` accepts values and both can be shadowed. */
function parseWithValueArguments(text: string, parse: (text: string) => SyntaxTree): SyntaxTree {
  const tree = parse(text);
  if (tree.errors.length === 0 || !/\b(?:new|make)\(/.test(text)) return tree;
  let masked = text;
  for (const error of tree.errors.slice(0, 20)) {
    const [start, end] = [text.lastIndexOf('\n', error) + 1, text.indexOf('\n', error) + 1 || text.length];
    const line = text
      .slice(start, end)
      .replace(/\b(?:new|make)\((?!\[|(?:map|chan|struct|func|interface)\b)/g, (call) => call.toUpperCase());
    masked = masked.slice(0, start) + line + masked.slice(end);
  }
  const second = masked === text ? tree : parse(masked);
  return second.errors.length < tree.errors.length ? second : tree;
}

function extract(text: string, { root, comments, errors }: SyntaxTree): FileFacts {
  const cx = new Context(text, comments);
  for (const node of root.children) {
    if (node.type === 'package_clause') readPackageClause(cx, node, comments);
    else if (node.type === 'import_declaration') {
      for (const spec of node.children.flatMap((child) => (child.type === 'import_spec_list' ? child.children : child)))
        walkImport(cx, spec);
    } else if (node.type.endsWith('_declaration') && node.type !== 'short_var_declaration') walkDeclaration(cx, node);
  }
  if (text.includes(EMBED)) for (const comment of comments) readEmbedDirective(cx, comment);
  return cx.facts.finish(errors);
}

function readEmbedDirective({ facts, text }: Context, { start, end }: SyntaxNode): void {
  if (!text.startsWith(EMBED, start)) return;
  for (const [word, quoted, raw] of text.slice(start + EMBED.length, end).matchAll(/"([^"]*)"|`([^`]*)`|\S+/g))
    facts.addUnlinkedImport(quoted ?? raw ?? word, 'embed', start);
}

function readPackageClause(cx: Context, node: SyntaxNode, comments: readonly SyntaxNode[]): void {
  const { facts } = cx;
  const [name] = node.children;
  facts.packageName = name ? cx.textOf(name) : '';
  facts.moduleSymbol.signature = `package ${facts.packageName}`;
  facts.moduleSymbol.summary = cx.comments.above(node.start) ? (cx.documentationOf(node)?.summary ?? '') : '';
  const header = comments.filter((comment) => comment.end <= node.start).map((comment) => cx.textOf(comment));
  const modern = header.find((comment) => comment.startsWith('//go:build '))?.slice('//go:build '.length);
  // In the older form, spaces mean "or", commas mean "and", and every line must hold.
  const legacy = header
    .filter((comment) => /^\/\/\s*\+build\s/.test(comment))
    .map(
      (comment) =>
        `(${comment
          .replace(/^\/\/\s*\+build/, '')
          .trim()
          .replace(/\s+/g, ' || ')
          .replaceAll(',', ' && ')})`,
    );
  facts.buildCondition = modern?.trim() ?? legacy.join(' && ');
}

function walkImport(cx: Context, spec: SyntaxNode): void {
  const { facts } = cx;
  const path = fieldOf(spec, 'path');
  if (!path) return;
  const specifier = cx.textOf(path).slice(1, -1);
  if (specifier === 'C')
    facts.buildCondition = facts.buildCondition === '' ? 'cgo' : `(${facts.buildCondition}) && cgo`;
  const module = named('import', specifier);
  facts.addSite('import', module, specifier, path.start);
  const name = fieldOf(spec, 'name');
  if (!name) {
    facts.unnamedImports.push(module);
    cx.packageNames.add(guessPackageName(specifier));
  } else if (name.type === 'dot') facts.openedModules.push(module);
  else {
    cx.declare(draft('alias', cx.textOf(name))).values = [module];
    cx.packageNames.add(cx.textOf(name));
  }
}
