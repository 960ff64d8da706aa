import type { FileFacts } from '../../../facts/file-facts.js';
import { either, publish, qualified } from '../../common/namespaces.js';
import { childOfType, type SyntaxNode, type SyntaxTree } from '../../common/syntax-node.js';
import { parseTolerantly } from '../../common/tolerant-tree.js';
import { BRACE_SYNTAX } from '../../common/tree-extractor.js';
import { loadParser } from '../../common/tree-sitter.js';
import { methodName, ROOT_NAMESPACE } from '../../java/names.js';
import type { Extractor } from '../../language.js';
import { jvmNameIn, walkAnnotationsBefore } from './annotations.js';
import { Context } from './context.js';
import { respell } from './respell.js';
import { walkStatement } from './statements.js';

const KEPT_TOKENS = ['val', 'var', 'interface', 'fun', 'else', '=', '::', 'in', '!in', '..', '..<'];
const SYNTAX = {
  ...BRACE_SYNTAX,
  continuation: /^(?:[)\]}.{]|\?[.:]|&&|\|\||(?:else|catch|finally|where)\b(?!\s*->))/,
};

export async function createExtractor(): Promise<Extractor> {
  const parse = await loadParser('kotlin', KEPT_TOKENS);
  // At a stray character, the grammar can skip the rest of the file and report no error.
  const parseWhole = (text: string): SyntaxTree => {
    const tree = parse(text);
    const end = Math.max(tree.root.children.at(-1)?.end ?? 0, tree.comments.at(-1)?.end ?? 0);
    return /[^\s;]/.test(text.slice(end)) ? { ...tree, errors: [...tree.errors, end] } : tree;
  };
  return (text, dialect) => {
    const whole = respell(text);
    const tree = parseTolerantly(text, (part) => parseWhole((part === text ? whole : respell(part)).text), SYNTAX);
    const [form, fileClass = ''] = dialect.split(' ');
    return extract(new Context(text, tree.comments, whole.annotations, form === 'kotlin-script'), tree, fileClass);
  };
}

function extract(cx: Context, { root, errors }: SyntaxTree, fileClass: string): FileFacts {
  const statements: SyntaxNode[] = [];
  for (const node of root.children) {
    if (node.type === 'package_header') readPackage(cx, node);
    else if (node.type === 'import') readImport(cx, node);
    else statements.push(node);
  }
  cx.openFileScope();
  for (const node of statements) walkStatement(cx, node);
  walkAnnotationsBefore(cx, Infinity);
  if (cx.facade.members.length > 0) {
    cx.facade.name = jvmNameIn(cx, cx.annotations, 'file:') ?? fileClass;
    publish(cx.facts, cx.namespace, cx.facade);
  }
  return cx.facts.finish(errors);
}

function segmentsOf(node: SyntaxNode): readonly SyntaxNode[] {
  return childOfType(node, 'qualified_identifier')?.children ?? [];
}

function fullNameOf(cx: Context, segments: readonly SyntaxNode[]): string {
  return [ROOT_NAMESPACE, ...segments.map((each) => cx.nameOf(each))].join('.');
}

function readPackage(cx: Context, node: SyntaxNode): void {
  cx.namespace = fullNameOf(cx, segmentsOf(node));
  cx.facts.moduleSymbol.signature = `package ${cx.namespace.slice(ROOT_NAMESPACE.length + 1)}`;
}

function readImport(cx: Context, node: SyntaxNode): void {
  const segments = segmentsOf(node);
  const last = segments.at(-1);
  if (!last) return;
  const [fullName, name] = [fullNameOf(cx, segments), cx.nameOf(last)];
  const holder = segments.findLastIndex((each) => each !== last && /^(?!Companion$)\p{Lu}/u.test(cx.nameOf(each)));
  const holderNode = segments[holder];
  if (holderNode)
    cx.facts.addSite(
      'bind',
      qualified(fullNameOf(cx, segments.slice(0, holder + 1))),
      cx.nameOf(holderNode),
      holderNode.start,
    );
  if (cx.text.slice(last.end, node.end).includes('*')) cx.opened.push(qualified(fullName));
  else {
    const alias = cx.nameOf(childOfType(node, 'identifier') ?? last);
    cx.imports.set(alias, [...(cx.imports.get(alias) ?? []), fullName]);
  }
  cx.facts.addSite('bind', either(qualified(fullName), qualified(methodName(fullName))), name, last.start);
}
