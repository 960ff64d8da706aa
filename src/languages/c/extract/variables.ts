/** Declarations with declarators: variables, fields, and the prototypes that are written like them. */
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import { declared, draft, member, typed, UNKNOWN, type Draft } from '../../common/build.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { walkConstruction } from './calls.js';
import type { Context, Holder } from './context.js';
import { walkSpecifier } from './declarations.js';
import { walkExpression, walkValueFor } from './expressions.js';
import { declareEntity, homeOf, walkFunction } from './functions.js';
import { isPath, pathOf } from './paths.js';
import { isRecord, walkRecord } from './records.js';
import { addSymbol, hasSpecifier, startOf, visibilityOf } from './symbols.js';
import { derive, shapeOf, walkType, type Shape } from './types.js';

export function walkVariables(cx: Context, node: SyntaxNode, holder: Holder | undefined): void {
  const written = fieldOf(node, 'type');
  const shapes = fieldsOf(node, 'declarator').map(shapeOf);
  if (shapes.length === 0) return written && isRecord(written) ? walkSpecifier(cx, written, holder) : undefined;
  const isNamedRecord =
    written &&
    isRecord(written) &&
    fieldOf(written, 'body') &&
    (fieldOf(written, 'name') ?? written.type === 'enum_specifier');
  // The fields of a struct without a name are listed under the variable that has it for its type.
  let base = isNamedRecord ? [walkRecord(cx, written, holder)] : (undefined as [Expression | undefined] | undefined);
  const baseOf = (): Expression | undefined => (base ??= [walkType(cx, written)])[0];
  for (const shape of shapes) {
    const value = shape.value ?? fieldOf(node, 'default_value') ?? fieldOf(node, 'value');
    if (shape.signature && !cx.function) walkFunction(cx, node, shape, holder);
    else if (cx.function && (shape.signature || hasSpecifier(cx, node, 'extern')))
      walkLocalPrototype(cx, shape, baseOf());
    else if (cx.function) walkLocal(cx, written, { ...shape, value }, baseOf);
    else walkVariable(cx, node, { ...shape, value }, holder, baseOf);
  }
}

/** The name goes on meaning what it means outside. */
function walkLocalPrototype(cx: Context, { name, steps }: Shape, base: Expression | undefined): void {
  derive(cx, base ?? UNKNOWN, steps);
  if (name) walkExpression(cx, name);
}

/** Whether the declaration runs a constructor of the type that it names. */
function constructs(
  cx: Context,
  written: SyntaxNode | undefined,
  { steps, value, name }: Shape,
): written is SyntaxNode {
  if (!cx.isCpp || !written || !name || !isPath(written) || steps.length > 0) return false;
  if (cx.text.slice(written.end, name.start).includes('&')) return false;
  if (!value) return cx.function !== undefined && !cx.textOf(written).endsWith('_t');
  return (
    value.type === 'argument_list' ||
    (value.type === 'initializer_list' && !value.children.some(({ type }) => type === 'initializer_pair'))
  );
}

function walkTypeAndValue(
  cx: Context,
  variable: Draft,
  written: SyntaxNode | undefined,
  shape: Shape,
  baseOf: () => Expression | undefined,
): void {
  if (constructs(cx, written, shape)) {
    const made = walkConstruction(cx, written, shape.value);
    variable.type = made.of;
    return;
  }
  const base = baseOf();
  variable.type = base && derive(cx, base, shape.steps);
  if (!shape.value) return;
  const value = walkValueFor(cx, shape.value, declared(variable), variable.type && typed(variable.type));
  const isFunction = variable.type?.declaration?.kind === 'function' || (cx.function && value.op === 'scoped');
  if (!variable.type || isFunction) variable.values = [value];
}

function walkLocal(
  cx: Context,
  written: SyntaxNode | undefined,
  shape: Shape,
  baseOf: () => Expression | undefined,
): void {
  const { name } = shape;
  if (name?.type === 'structured_binding_declarator') return bindParts(cx, name, walkExpression(cx, shape.value));
  const variable = draft('variable', name ? cx.nameOf(name) : '');
  // C code often names a variable in its own value, as in `sizeof *node`, and like its type.
  const base = constructs(cx, written, shape) ? undefined : baseOf();
  if (base) cx.declare(variable);
  walkTypeAndValue(cx, variable, written, shape, baseOf);
  if (!base) cx.declare(variable);
}

/** Only the parts of a pair have known types. */
export function bindParts(cx: Context, names: SyntaxNode, whole: Expression): void {
  const fields = names.children.length === 2 ? ['first', 'second'] : [];
  for (const [position, name] of names.children.entries()) {
    const field = fields[position];
    cx.declareVariable(cx.nameOf(name), undefined, field === undefined ? UNKNOWN : member(whole, field));
  }
}

function walkVariable(
  cx: Context,
  node: SyntaxNode,
  shape: Shape,
  holder: Holder | undefined,
  baseOf: () => Expression | undefined,
): void {
  if (!shape.name) return;
  const [path, written] = [pathOf(cx, shape.name), fieldOf(node, 'type')];
  const { name, node: at } = path.last;
  const variable = draft('variable', name, cx.flagsAt(at.start));
  const isStatic = hasSpecifier(cx, node, 'static');
  const isPrototype = !shape.value && (holder ? isStatic : hasSpecifier(cx, node, 'extern'));
  const isConstant = hasSpecifier(cx, node, 'constexpr') || (hasSpecifier(cx, node, 'const') && (!holder || isStatic));
  const { container, enter } = homeOf(cx, path);
  const [start, declarators] = [startOf(cx, node), fieldsOf(node, 'declarator')];
  cx.template = undefined;
  const own = declarators.find(({ end }) => end >= at.end) ?? at;
  const head = cx.snippet(
    start,
    (written && isRecord(written) && fieldOf(written, 'body')?.start) || (declarators[0]?.start ?? at.start),
  );
  const tailEnd = (own.type === 'init_declarator' ? (own.children[0] ?? own) : own).end;
  const symbol = addSymbol(cx, variable, {
    kind: isConstant ? 'constant' : holder || container ? 'field' : 'variable',
    name,
    at: at.start,
    start,
    end: node.end,
    signature:
      own === declarators[0] && !(written && isRecord(written) && fieldOf(written, 'body'))
        ? cx.snippet(start, tailEnd)
        : `${head} ${cx.snippet(own.start, tailEnd)}`,
    visibility: visibilityOf(cx, holder, isStatic),
    traits: (holder && !isPrototype ? 0 : Trait.Split) | (holder && isStatic ? Trait.Static : 0),
    holder: container,
  });
  declareEntity(cx, variable, { path, key: name, holder, isPrototype, isStatic });
  cx.facts.within(symbol, () => {
    if (isPrototype) cx.facts.addSite('declare', declared(variable), name, at.start);
    const walk = (): void => walkTypeAndValue(cx, variable, written, shape, baseOf);
    if (path.qualifiers.length > 0) cx.inFrame(enter(), walk);
    else walk();
  });
}
