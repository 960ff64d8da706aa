/** Namespaces, `using` directives and top-level statements. */
import type { Expression } from '../../../facts/expression.js';
import { addExport, addMember, declared, draft, isName, type Draft } from '../../common/build.js';
import { declareNamespace, either, publish, qualified } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { GLOBAL_USINGS, ROOT_NAMESPACE } from '../names.js';
import { walkAttribute } from './attributes.js';
import { Frame, type Context } from './context.js';
import { walkStatements } from './statements.js';
import { isTypeDeclaration, walkTypeDeclaration } from './type-declarations.js';
import { dottedNameOf, lastNameIn, walkType } from './types.js';

/** What facts list under a name that no code can spell. It makes no namespace known. */
export function listUnder(cx: Context, fullName: string, declaration: Draft): void {
  const entry = draft('alias', fullName);
  entry.values = [declared(declaration)];
  addExport(cx.facts.globals, entry);
}

export function walkNamespaceBody(cx: Context, nodes: readonly SyntaxNode[]): void {
  const fileScoped = nodes.find(({ type }) => type === 'file_scoped_namespace_declaration');
  const own = fileScoped ? nodes.slice(0, nodes.indexOf(fileScoped)) : nodes;
  readUsings(
    cx,
    own.filter(({ type }) => type === 'using_directive'),
  );
  const statements = own.flatMap(({ type, children }) => (type === 'global_statement' ? children : []));
  cx.inScope(() => walkStatements(cx, statements));
  for (const node of own) {
    if (node.type === 'namespace_declaration') walkNamespace(cx, node, fieldOf(node, 'body')?.children ?? []);
    else if (node.type === 'global_attribute') for (const each of node.children) walkAttribute(cx, each);
    else if (isTypeDeclaration(node)) walkTypeDeclaration(cx, node);
  }
  if (fileScoped) walkNamespace(cx, fileScoped, nodes.slice(own.length + 1));
}

function walkNamespace(cx: Context, node: SyntaxNode, body: readonly SyntaxNode[]): void {
  let { frame } = cx;
  for (const name of dottedNameOf(cx, fieldOf(node, 'name') ?? node).split('.'))
    frame = new Frame(`${frame.fullName}.${name}`, frame);
  declareNamespace(cx.facts, frame.fullName);
  cx.facts.moduleSymbol.signature ||= `namespace ${frame.fullName.slice(ROOT_NAMESPACE.length + 1)}`;
  cx.inFrame(frame, () => walkNamespaceBody(cx, body));
}

/** Inside a namespace, a directive may leave out any of the namespaces around it. */
function namespaceNamed(cx: Context, node: SyntaxNode): Expression {
  const name = dottedNameOf(cx, node);
  const isAbsolute = /^(?:global\s*::|System\b)/.test(cx.textOf(node));
  const candidates: Expression[] = [];
  for (let frame: Frame | undefined = cx.frame; frame; frame = frame.outer)
    if (!isAbsolute || !frame.outer) candidates.push(qualified(`${frame.fullName}.${name}`));
  return either(...candidates);
}

function readUsings(cx: Context, directives: readonly SyntaxNode[]): void {
  const opened: Expression[] = [];
  const aliases = new Map<string, Expression>();
  const global = draft('namespace', GLOBAL_USINGS);
  for (const node of directives) {
    const [alias, written] = [fieldOf(node, 'name'), node.children.at(-1)];
    if (!written) continue;
    const isGlobal = childOfType(node, 'global') !== undefined;
    const namesType = alias !== undefined || childOfType(node, 'static') !== undefined;
    const target = namesType ? walkType(cx, written, 'bind') : namespaceNamed(cx, written);
    // A namespace spans files, so this site only tells a dependency's from the repository's own.
    const [last, absolute] = [lastNameIn(written), target.op === 'either' ? target.args.at(-1) : target];
    if (!namesType && absolute) cx.facts.addSite('bind', absolute, cx.textOf(last), last.start);
    if (alias) aliases.set(cx.textOf(alias), target);
    if (alias && isGlobal) addMember(global, aliasFor(cx.textOf(alias), target));
    else if (isGlobal) global.bases = [...global.bases, target];
    else if (!alias) opened.push(target);
  }
  if (global.bases.length + global.members.length > 0) publish(cx.facts, ROOT_NAMESPACE, global);
  for (const [name, target] of aliases) cx.frame.aliases.set(name, target);
  cx.frame.open(opened);
}

function aliasFor(name: string, target: Expression): Draft {
  const alias = draft(isName(target) ? 'alias' : 'typeAlias', name);
  if (isName(target)) alias.values = [target];
  else alias.type = target;
  return alias;
}
