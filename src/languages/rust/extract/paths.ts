/** From `a::b::c` to the expression that names it. */
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import { declared, member, operation, specialized, typed, UNKNOWN } from '../../common/build.js';
import { either, qualified } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { EXPORTED_MACROS, isCapitalized, MACROS, PRIMITIVES, STANDARD_CRATES } from '../names.js';
import type { Context } from './context.js';
import { walkType, walkTypeArguments } from './types.js';

export interface Segment {
  readonly name: string;
  readonly at: number;
  readonly typeArguments?: SyntaxNode | undefined;
  /** For a path that starts with `<T>` or `<T as Trait>`. */
  readonly type?: SyntaxNode | undefined;
}

/** The name of the segment before a leading `::`. */
export const ABSOLUTE = '';

export function isPathKeyword(name: string): boolean {
  return name === 'crate' || name === 'self' || name === 'super';
}

export function segmentsOf(cx: Context, path: SyntaxNode): Segment[] {
  const segments: Segment[] = [];
  let typeArguments: SyntaxNode | undefined;
  for (let node: SyntaxNode | undefined = path; node;) {
    if (node.type.startsWith('generic_')) {
      typeArguments = fieldOf(node, 'type_arguments');
      node = node.children[0];
      continue;
    }
    const isScoped: boolean = node.type.startsWith('scoped_');
    const last = (isScoped && fieldOf(node, 'name')) || node;
    const type = last.type === 'bracketed_type' ? last.children[0] : undefined;
    const name = type ? '<>' : cx.nameOf(last);
    segments.push({ name: name === '$crate' ? 'crate' : name, at: last.end - name.length, typeArguments, type });
    typeArguments = undefined;
    const start = node.start;
    node = isScoped ? fieldOf(node, 'path') : undefined;
    if (isScoped && !node) segments.push({ name: ABSOLUTE, at: start });
  }
  return segments.reverse();
}

export function typeParameterKey(name: string): string {
  return `type ${name}`;
}

/** The type that a path starts with, if that is not an item: `Self`, a type parameter, or a type in brackets. */
export function leadingTypeOf(cx: Context, { name, type }: Segment): Expression | undefined {
  if (name === 'Self') return cx.at.holder?.selfType ?? UNKNOWN;
  if (name.startsWith('$')) return UNKNOWN;
  if (!type) return cx.local(typeParameterKey(name));
  return walkType(cx, type.type === 'qualified_type' ? fieldOf(type, 'type') : type);
}

/** The `Trait` of `<T as Trait>`. */
export function statedTraitOf(cx: Context, { type }: Segment): Expression | undefined {
  return type?.type === 'qualified_type' ? walkType(cx, fieldOf(type, 'alias')) : undefined;
}

function macroNamed(cx: Context, name: string): Expression {
  let scope = cx.at.items;
  // Unlike other items, a macro is seen by the modules inside the one that defines it.
  while (!scope.find(name) && scope.nearestModule.outer) scope = scope.nearestModule.outer;
  if (scope.find(name)?.kind === 'function') return scope.reference(name);
  const own = cx.at.items.reference(name);
  return cx.at.items.find(name)
    ? own
    : cx.shared(`${name} ${cx.at.items.inline.join()}`, () =>
        either(own, qualified(`${MACROS}.${name}`), qualified(`${EXPORTED_MACROS}.${name}`)),
      );
}

function firstName(cx: Context, written: string, name: string): Expression {
  const scope = cx.at.items;
  if (name.endsWith('!')) return macroNamed(cx, name);
  if (name !== written || isCapitalized(name) || PRIMITIVES.has(name)) return scope.reference(name);
  return STANDARD_CRATES.has(name) ? cx.moduleNamed(name) : scope.reference(name, () => cx.moduleNamed(name));
}

/** The module that leading `self` and `super` segments mean, and how many they are. */
function relativeModule(cx: Context, path: readonly Segment[]): [Expression, number] {
  let scope = cx.at.items.nearestModule;
  let count = path[0]?.name === 'self' ? 1 : 0;
  const above: string[] = [];
  for (; path[count]?.name === 'super'; count++) {
    if (scope.outer) scope = scope.outer.nearestModule;
    else above.push('super');
  }
  return [above.length > 0 || !scope.module ? cx.moduleNamed(above.join('::')) : declared(scope.module), count];
}

/**
 * `spell` gives the last name its meaning. That name gets no site here. The types before it get sites of
 * `qualifierKind`; modules get none.
 */
export function resolvePath(
  cx: Context,
  path: readonly Segment[],
  spell: (name: string) => string,
  qualifierKind: SiteKind | undefined,
): Expression {
  const [first, second] = path;
  if (!first) return UNKNOWN;
  const nameAt = (position: number): string => {
    const { name = '' } = path[position] ?? {};
    return position === path.length - 1 ? spell(name) : name;
  };
  const leading = second && leadingTypeOf(cx, first);
  let [expression, next] = [UNKNOWN, 1];
  if (leading && second) {
    const trait = statedTraitOf(cx, first);
    const own = member(operation('classOf', typed(leading)), nameAt(1));
    [expression, next] = [trait ? either(own, member(typed(trait), nameAt(1))) : own, 2];
  } else if (first.name === ABSOLUTE) [expression, next] = [cx.moduleNamed(second?.name ?? ''), 2];
  else if (first.name === 'crate') expression = cx.moduleNamed('crate');
  else if (isPathKeyword(first.name)) [expression, next] = relativeModule(cx, path);
  else expression = firstName(cx, first.name, nameAt(0));

  for (; next < path.length; next++) {
    const { name, at, typeArguments } = path[next - 1] ?? first;
    if (qualifierKind && isCapitalized(name)) cx.facts.addSite(qualifierKind, expression, name, at);
    expression = member(specialized(expression, walkTypeArguments(cx, typeArguments)), nameAt(next));
  }
  // An exported macro is an item of its crate's root, wherever it is written.
  const isAtRoot = path.length === 2 && nameAt(1).endsWith('!') && !STANDARD_CRATES.has(first.name);
  return isAtRoot ? either(expression, qualified(`${EXPORTED_MACROS}.${nameAt(1)}`)) : expression;
}
