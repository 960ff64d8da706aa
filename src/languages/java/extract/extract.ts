import type { FileFacts } from '../../../facts/file-facts.js';
import { draft, member } from '../../common/build.js';
import { either, qualified } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode, type SyntaxTree } from '../../common/syntax-node.js';
import type { Extractor } from '../../language.js';
import { methodName, ROOT_NAMESPACE } from '../names.js';
import { parseJava } from '../parse/parse.js';
import { Context } from './context.js';
import { walkMembers } from './members.js';
import { documentationOf } from './symbols.js';
import { isTypeDeclaration, walkTypeDeclaration } from './type-declarations.js';
import { walkType } from './types.js';

const KEPT_TOKENS = ['public', 'protected', 'private', 'static', 'abstract', 'final', 'new'];

let tolerant: Promise<Extractor> | undefined;

export function createExtractor(): Extractor {
  return (text) => {
    const tree = parseJava(text);
    return tree ? extract(text, tree) : extractTolerantly(text);
  };
}

/** Loads tree-sitter on first use, so that a worker that meets only well-formed files never compiles it. */
export async function extractTolerantly(text: string): Promise<FileFacts> {
  tolerant ??= import('../../common/tree-extractor.js').then(({ BRACE_SYNTAX, createTreeExtractor }) =>
    createTreeExtractor({ grammar: 'java', keptTokens: KEPT_TOKENS, repair: BRACE_SYNTAX, extract }),
  );
  return (await tolerant)(text, 'java');
}

export function extract(text: string, { root, comments, errors }: SyntaxTree): FileFacts {
  const cx = new Context(text, comments);
  cx.usesLombok = text.includes('lombok.');
  const members: SyntaxNode[] = [];
  // In a broken file, a stray brace leaves methods at the top too.
  const isCompact =
    childOfType(root, 'method_declaration') !== undefined &&
    (errors.length === 0 || !childOfType(root, 'package_declaration'));
  for (const node of root.children) {
    if (node.type === 'package_declaration') readPackage(cx, node);
    else if (node.type === 'import_declaration') readImport(cx, node);
    else if (node.type === 'module_declaration') readServices(cx, node);
    else if (isTypeDeclaration(node) && (!isCompact || errors.length > 0)) walkTypeDeclaration(cx, node, undefined);
    else if (isCompact && node.type !== 'module_import_declaration') members.push(node);
  }
  // A compact source file is the body of a class that no other file can name.
  const unnamed = draft('class', '');
  if (isCompact) cx.inType(unnamed, () => walkMembers(cx, root, members, unnamed));
  return cx.facts.finish(errors);
}

/** A module's descriptor is often the only place that names the provider of a service. */
function readServices(cx: Context, module: SyntaxNode): void {
  for (const { type, children } of fieldOf(module, 'body')?.children ?? [])
    if (type === 'uses_module_directive' || type === 'provides_module_directive')
      for (const name of children) walkType(cx, name);
}

function dottedNameIn(cx: Context, node: SyntaxNode): { name: string; last: SyntaxNode } | undefined {
  const path = childOfType(node, 'scoped_identifier') ?? childOfType(node, 'identifier');
  return path && { name: cx.textOf(path).replace(/\s+/g, ''), last: fieldOf(path, 'name') ?? path };
}

function readPackage(cx: Context, node: SyntaxNode): void {
  const { name = '' } = dottedNameIn(cx, node) ?? {};
  if (name !== '') cx.namespace = `${ROOT_NAMESPACE}.${name}`;
  cx.facts.moduleSymbol.signature = `package ${name}`;
  // In any other file, the comment above the package is a licence.
  if (!/\b(?:class|interface|enum|record)\s/.test(cx.text.slice(node.end)))
    cx.facts.moduleSymbol.summary = documentationOf(cx, node)?.summary ?? '';
}

function readImport(cx: Context, node: SyntaxNode): void {
  const path = dottedNameIn(cx, node);
  if (!path) return;
  const [fullName, name] = [`${ROOT_NAMESPACE}.${path.name}`, cx.textOf(path.last)];
  const isStatic = childOfType(node, 'static') !== undefined;
  const imported = qualified(fullName);
  if (childOfType(node, 'asterisk')) {
    cx.opened.push(imported);
    if (isStatic) cx.facts.addSite('bind', imported, name, path.last.start);
  } else if (!isStatic) {
    cx.importedTypes.set(name, imported);
    cx.facts.addSite('bind', imported, name, path.last.start);
  } else {
    const holderName = fullName.slice(0, -name.length - 1);
    const holder = qualified(holderName);
    const simpleName = holderName.slice(holderName.lastIndexOf('.') + 1);
    cx.staticImports.set(name, [...(cx.staticImports.get(name) ?? []), holder]);
    cx.facts.addSite('bind', holder, simpleName, cx.text.lastIndexOf(simpleName, path.last.start - simpleName.length));
    cx.facts.addSite('bind', either(member(holder, methodName(name)), member(holder, name)), name, path.last.start);
  }
}
