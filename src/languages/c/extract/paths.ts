/** Names with qualifiers and template arguments, as `geo::Grid<int>::Cell`. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { member, named, specialized, UNKNOWN } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { DECLARED_ROOT, tagName } from '../names.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkType } from './types.js';

export interface Segment {
  readonly name: string;
  readonly node: SyntaxNode;
  readonly args: SyntaxNode | undefined;
}

export interface Path {
  /** Starts with `::`. */
  readonly isGlobal: boolean;
  readonly qualifiers: readonly Segment[];
  readonly last: Segment;
}

// A container's own types depend on its type arguments, also where an alias hides those.
const MEMBER_TYPE = /iterator$|reference$|_type$/;

export function isPath({ type }: SyntaxNode): boolean {
  return /identifier$|^template_(?:type|function|method)$|^(?:operator|destructor|dependent)_name$/.test(type);
}

function segmentOf(cx: Context, written: SyntaxNode): Segment {
  const outer = (written.type === 'dependent_name' ? written.children[0] : undefined) ?? written;
  const args = outer.type.startsWith('template_') ? fieldOf(outer, 'arguments') : undefined;
  const node = (args && fieldOf(outer, 'name')) ?? outer;
  if (node.type.endsWith('identifier')) return { name: cx.nameOf(node), node, args };
  if (node.type === 'destructor_name') cx.seen.add(node.children[0]?.start ?? 0);
  const end = node.type === 'operator_cast' ? cx.text.indexOf('(', node.start) : node.end;
  return {
    name: cx.text
      .slice(node.start, end)
      .replace(/\s+/g, ' ')
      .replace(/\B | \B/g, '')
      .replaceAll('.', ''),
    node,
    args,
  };
}

export function pathOf(cx: Context, written: SyntaxNode): Path {
  const qualifiers: Segment[] = [];
  let [node, isGlobal] = [written, false];
  while (node.type === 'qualified_identifier' || node.type === 'nested_namespace_specifier') {
    const [first, name] = [node.children[0], node.children.at(-1)];
    if (!first || !name) break;
    if (first !== name && first.type !== '::') qualifiers.push(segmentOf(cx, first));
    else isGlobal ||= qualifiers.length === 0;
    node = name;
  }
  return { isGlobal, qualifiers, last: segmentOf(cx, node) };
}

export function dotted(segments: readonly Segment[]): string {
  return segments.map(({ name }) => `.${name}`).join('');
}

export function walkTypeArguments(cx: Context, list: SyntaxNode | undefined): Expression[] {
  return (list?.children ?? []).map((each) => {
    if (each.type === 'type_descriptor') return walkType(cx, each) ?? UNKNOWN;
    walkExpression(cx, each);
    return UNKNOWN;
  });
}

/** What each qualifier names, outermost first. */
export function walkQualifiers(cx: Context, { isGlobal, qualifiers }: Path): Expression[] {
  const holders: Expression[] = [];
  for (const [at, { name, node, args }] of qualifiers.entries()) {
    const holder = holders.at(-1) ?? (isGlobal ? cx.place(DECLARED_ROOT) : undefined);
    const isStandard = qualifiers[0]?.name === 'std';
    const qualifier =
      isStandard && at < 2
        ? cx.place(DECLARED_ROOT + dotted(qualifiers.slice(0, at + 1)))
        : holder
          ? member(holder, name)
          : cx.reference(name, true);
    if (!isStandard) cx.facts.addSite('type', qualifier, name, node.start);
    holders.push(specialized(qualifier, walkTypeArguments(cx, args)));
  }
  return holders;
}

/** What the last name means, without its template arguments. */
export function walkPath(cx: Context, path: Path, isType: boolean): Expression {
  const { isGlobal, qualifiers, last } = path;
  // What `##` puts together is known only where the macro is used.
  if (last.name.includes('#')) return UNKNOWN;
  if (qualifiers.length === 1 && qualifiers[0]?.name === 'std') return cx.place(`${DECLARED_ROOT}.std.${last.name}`);
  const holder = walkQualifiers(cx, path).at(-1) ?? (isGlobal ? cx.place(DECLARED_ROOT) : undefined);
  if (holder) return member(holder, last.name);
  const plain = cx.referenceAt(last.name, last.node.start);
  // C++ names a struct of a C header without its keyword.
  return isType && cx.isCpp && plain.op === 'scoped' ? either(plain, cx.reference(tagName(last.name))) : plain;
}

export function addNameSite(cx: Context, kind: SiteKind, expression: Expression, { name, node }: Segment): void {
  const isStandard = expression.op === 'qualified';
  if (expression !== UNKNOWN && !isStandard) cx.facts.addSite(kind, expression, name, node.start);
}

export function walkTypeName(cx: Context, node: SyntaxNode, kind: SiteKind | undefined): Expression {
  const path = pathOf(cx, node);
  const type = walkPath(cx, path, true);
  if (kind) addNameSite(cx, kind, type, path.last);
  const holder = type.op === 'member' ? type.of : undefined;
  const dependsOnHolder =
    holder &&
    (holder.declaration?.kind === 'typeParameter' || (MEMBER_TYPE.test(type.name) && holder.op !== 'qualified'));
  return dependsOnHolder
    ? named('typeMember', type.name, holder)
    : specialized(type, walkTypeArguments(cx, path.last.args));
}
