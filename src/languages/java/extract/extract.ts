import type { FileFacts } from '../../../facts/file-facts.js';
import { member } from '../../common/build.js';
import { either, qualified } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode, type SyntaxTree } from '../../common/syntax-node.js';
import { BRACE_SYNTAX, createTreeExtractor } from '../../common/tree-extractor.js';
import type { Extractor } from '../../language.js';
import { methodName, ROOT_NAMESPACE } from '../names.js';
import { Context } from './context.js';
import { documentationOf } from './symbols.js';
import { isTypeDeclaration, walkTypeDeclaration } from './type-declarations.js';

const KEPT_TOKENS = ['public', 'protected', 'private', 'static', 'abstract', 'final', 'new'];

export function createExtractor(): Promise<Extractor> {
  return createTreeExtractor({ grammar: 'java', keptTokens: KEPT_TOKENS, repair: BRACE_SYNTAX, extract });
}

export function extract(text: string, { root, comments, errors }: SyntaxTree): FileFacts {
  const cx = new Context(text, comments);
  for (const node of root.children) {
    if (node.type === 'package_declaration') readPackage(cx, node);
    else if (node.type === 'import_declaration') readImport(cx, node);
    else if (isTypeDeclaration(node)) walkTypeDeclaration(cx, node, undefined);
  }
  return cx.facts.finish(errors);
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
