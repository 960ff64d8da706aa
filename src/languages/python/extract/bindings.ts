/** Binding names and attributes. In Python the first assignment is the declaration. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import {
  about,
  addElement,
  addExport,
  addMember,
  addValue,
  builtin,
  declared,
  draft,
  elementsOf,
  isName,
  numbered,
  operation,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import type { Scope } from '../../common/scope.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { boundOfTypeVariable, declareTypeParameters, walkAnnotation } from './annotations.js';
import type { Context } from './context.js';
import { applyOperator, walkExpression, walkName } from './expressions.js';
import { argumentsOf, dottedPath, lastNameOf } from './syntax.js';

export interface Assignment {
  readonly statement: SyntaxNode;
  readonly scope?: Scope;
  readonly annotation?: Expression | undefined;
}

const TYPE_VARIABLE_MAKERS = new Set(['TypeVar', 'ParamSpec', 'TypeVarTuple']);
const TYPE_FORMS =
  /^(?:Optional|Union|Callable|Literal|Annotated|Type|Tuple|List|Dict|Set|Sequence|Mapping|Iterable|list|dict|tuple|set|type)$/;

export function scopeFor(cx: Context, name: string): Scope {
  return cx.frame?.redirected.get(name) ?? cx.scope;
}

/** Adds a declaration to a scope, and to the module or class whose body that scope is. */
export function introduce(cx: Context, declaration: Draft, scope: Scope = scopeFor(cx, declaration.name)): Draft {
  const { name, kind } = declaration;
  const holder =
    scope === cx.moduleScope ? cx.facts.module : scope === cx.classFrame?.scope ? cx.classFrame.declaration : undefined;
  if (cx.isInHandler) declaration.flags |= Flag.Fallback;
  const earlier = scope.own(name);
  const continues = earlier?.symbolKey === declaration.symbolKey && declaration.symbolKey !== 0;
  // Outside any branch, a definition or import is the name's one meaning from here on.
  if (earlier && !continues && kind !== 'variable' && cx.blockDepth === 0 && scope === cx.scope) {
    scope.redeclare(declaration);
    if (holder) holder.members = holder.members.filter((member) => member.name !== name);
  } else scope.declare(declaration);
  if (holder) (holder.kind === 'module' ? addExport : addMember)(holder, declaration);
  if (kind !== 'variable' && cx.flow.mayKnow(name))
    cx.flow.assign(cx.flowKey([name]), cx.reference(name), declared(declaration));
  return declaration;
}

function variableIn(cx: Context, scope: Scope, target: SyntaxNode, statement: SyntaxNode): Draft {
  const name = cx.textOf(target);
  for (let each: Draft | undefined = scope.own(name); each; each = each.next) {
    if (each.kind === 'variable' || each.kind === 'parameter') return each;
  }
  const variable = introduce(cx, draft('variable', name), scope);
  const isMember = scope.kind === 'class';
  if ((isMember || scope.kind === 'module') && statement.type === 'assignment') {
    const isConstant = /^[A-Z][A-Z\d_]*$/.test(name);
    const kind = isMember
      ? cx.classFrame?.isEnum && !name.startsWith('_')
        ? 'enum_member'
        : 'field'
      : isConstant
        ? 'constant'
        : 'variable';
    addVariableSymbol(cx, variable, kind, target, statement, isMember ? undefined : cx.facts.moduleSymbol);
    if (kind === 'enum_member' && cx.classFrame) variable.type = about('self', cx.classFrame.declaration);
  }
  return variable;
}

function addVariableSymbol(
  cx: Context,
  variable: Draft,
  kind: SymbolDraft['kind'],
  name: SyntaxNode,
  statement: SyntaxNode,
  holder?: SymbolDraft,
): SymbolDraft {
  const { start, end } = statement;
  const [type, value] = [fieldOf(statement, 'type'), fieldOf(statement, 'right')];
  const origin = dottedPath(cx, value?.type === 'call' ? value.children[0] : value)?.join('.');
  // A constant's text may be a secret, so the signature says only where the value comes from.
  const source = origin === undefined ? '' : ` = ${origin}${value?.type === 'call' ? '(…)' : ''}`;
  const signature =
    kind === 'type'
      ? cx.snippet(start, end)
      : variable.name + (type ? `: ${cx.snippet(type.start, type.end)}` : source);
  const visibility =
    holder?.kind === 'module'
      ? variable.name.startsWith('_')
        ? 'internal'
        : 'public'
      : cx.visibilityOf(variable.name, holder !== undefined || cx.scope.kind === 'class');
  return cx.facts.addSymbol(
    {
      name: variable.name,
      kind,
      visibility,
      at: name.start,
      start,
      end,
      signature,
      documentation: cx.documentationOf(start),
      holder,
    },
    variable,
  );
}

/** Gives `value` to a name, an attribute, or each part of a pattern. Without a value, it only declares. */
export function assignTo(cx: Context, target: SyntaxNode, value: Expression | undefined, how: Assignment): void {
  switch (target.type) {
    case 'identifier':
      return assignName(cx, target, value, how);
    case 'attribute':
      return assignAttribute(cx, target, value, how);
    case 'pattern_list':
    case 'tuple_pattern':
    case 'list_pattern':
    case 'tuple':
    case 'list':
      return assignParts(cx, target, value ?? UNKNOWN, how);
    case 'as_pattern_target':
    case 'parenthesized_expression':
      return assignTo(cx, target.children[0] ?? { ...target, type: 'identifier' }, value, how);
    default: {
      const place = walkExpression(cx, target);
      if (place.op === 'index' && value)
        addToCollection(cx, target.children[0], [elementsOf(place.args), elementsOf([value])]);
    }
  }
}

/** Adds to the element types of a variable, or a field of `self`, that started as an empty collection. */
export function addToCollection(cx: Context, holder: SyntaxNode | undefined, elements: readonly Expression[]): void {
  const [root = '', field, more] = dottedPath(cx, holder) ?? [];
  const variable = cx.scope.find(root);
  const { method } = cx;
  if (field === undefined) addElement(variable?.values.at(-1), elements);
  else if (more === undefined && method && variable === method.receiver) {
    cx.afterWalk.push(() => addElement(method.owner.fields.get(field)?.values[0], elements));
  }
}

function assignParts(cx: Context, pattern: SyntaxNode, value: Expression, how: Assignment): void {
  let isAfterRest = false;
  for (const [position, part] of pattern.children.entries()) {
    const rest = part.type === 'list_splat_pattern' || part.type === 'list_splat' ? part.children[0] : undefined;
    if (rest) assignTo(cx, rest, builtin('list', operation('iterate', value)), how);
    else assignTo(cx, part, isAfterRest ? operation('iterate', value) : numbered('item', value, position), how);
    isAfterRest ||= rest !== undefined;
  }
}

function record(variable: Draft, value: Expression | undefined, annotation: Expression | undefined): void {
  if (annotation && annotation !== UNKNOWN) variable.type ??= annotation;
  if (value && variable.kind === 'variable' && (!variable.type || isName(value))) addValue(variable, value);
}

function assignName(
  cx: Context,
  target: SyntaxNode,
  value: Expression | undefined,
  { statement, scope, annotation }: Assignment,
): void {
  const name = cx.textOf(target);
  const holder = scope ?? scopeFor(cx, name);
  const variable = variableIn(cx, holder, target, statement);
  record(variable, value, annotation);
  const reference = declared(holder.own(name) ?? variable);
  const symbol = cx.facts.symbolOf(variable);
  if (symbol && symbol.line !== cx.facts.lineAt(target.start)) cx.facts.addSite('write', reference, name, target.start);
  if (value && symbol?.kind !== 'enum_member') cx.flow.assign(`${holder.id}:${name}`, reference, value);
}

function assignAttribute(
  cx: Context,
  target: SyntaxNode,
  value: Expression | undefined,
  { statement, annotation }: Assignment,
): void {
  const reference = walkName(cx, target, 'write');
  if (value && reference.op === 'member') cx.facts.addFlow(value, () => reference, target.start);
  const path = dottedPath(cx, target);
  if (!path) return;
  if (value) cx.flow.assign(cx.flowKey(path), reference, value);
  const [root = '', name = ''] = path;
  const { method } = cx;
  if (path.length !== 2 || !method || cx.scope.find(root) !== method.receiver) return;
  const { owner } = method;
  if (owner.bodyNames.has(name)) {
    cx.afterWalk.push(() => {
      const variable = owner.scope.own(name);
      if (variable?.kind === 'variable') record(variable, value, annotation);
    });
    return;
  }
  let field = owner.fields.get(name);
  if (!field) {
    owner.fields.set(name, (field = draft('variable', name, Flag.AssignedOnSelf)));
    addMember(owner.declaration, field);
    addVariableSymbol(
      cx,
      field,
      'field',
      target.children[1] ?? target,
      statement.type === 'assignment' ? statement : target,
      owner.symbol,
    );
  }
  record(field, value, annotation);
}

export function walkAssignment(cx: Context, node: SyntaxNode): Expression | undefined {
  const [left, type, right] = [fieldOf(node, 'left'), fieldOf(node, 'type'), fieldOf(node, 'right')];
  if (!left) return undefined;
  const isNamed = left.type === 'identifier' && (cx.scope.kind === 'module' || cx.scope.kind === 'class');
  if (isNamed && right && declareType(cx, node, left, right)) return undefined;
  // Sites in the value belong to the symbol, but the value cannot see a class attribute that it is about to define.
  const variable = isNamed ? variableIn(cx, cx.scope, left, node) : undefined;
  const [annotation, value] = cx.facts.within(
    variable && cx.facts.symbolOf(variable)?.startLine === cx.facts.lineAt(node.start)
      ? cx.facts.symbolOf(variable)
      : undefined,
    () => {
      // A bare `Final` or `ClassVar` says nothing about the type.
      const declaredType =
        type && !/^(?:\w+\.)?(?:Final|ClassVar)$/.test(cx.textOf(type)) ? walkAnnotation(cx, type) : undefined;
      const context = declaredType && typed(declaredType);
      return [
        declaredType,
        right?.type === 'assignment' ? walkAssignment(cx, right) : right && walkExpression(cx, right, 'read', context),
      ];
    },
  );
  if (variable && right?.type === 'lambda') variable.flags |= Flag.HoldsDefinition;
  assignTo(cx, left, value, { statement: node, annotation });
  return value;
}

export function walkAugmentedAssignment(cx: Context, node: SyntaxNode): void {
  const [left, operator, right] = node.children;
  const present = walkExpression(cx, left, 'write');
  const result = applyOperator(present, operator?.type.slice(0, -1) ?? '', walkExpression(cx, right));
  const path = dottedPath(cx, left);
  // Most types keep theirs, so the operator's result only adds to what is known.
  if (path && cx.flow.valueOf(cx.flowKey(path)))
    cx.flow.assign(cx.flowKey(path), present.of ?? present, operation('union', undefined, [present, result]));
}

/** `T = TypeVar("T")`, `Id = NewType("Id", int)` and `Rows = list[Row]` declare types, not variables. */
function declareType(cx: Context, node: SyntaxNode, left: SyntaxNode, right: SyntaxNode): boolean {
  const maker = lastNameOf(cx, right);
  const isVariable = right.type === 'call' && TYPE_VARIABLE_MAKERS.has(maker);
  const isNewType = right.type === 'call' && maker === 'NewType';
  const isAlias =
    lastNameOf(cx, fieldOf(node, 'type')) === 'TypeAlias' ||
    (right.type === 'subscript' && TYPE_FORMS.test(maker)) ||
    isUnionOfClasses(cx, left, right);
  if (!isVariable && !isNewType && !isAlias) return false;
  const declaration = draft(isVariable ? 'typeParameter' : 'typeAlias', cx.textOf(left), isVariable ? Flag.Free : 0);
  cx.facts.within(addVariableSymbol(cx, declaration, 'type', left, node), () => {
    declaration.type = isAlias ? walkAnnotation(cx, right) : boundOfTypeVariable(cx, argumentsOf(right));
  });
  introduce(cx, declaration);
  return true;
}

function isUnionOfClasses(cx: Context, name: SyntaxNode, value: SyntaxNode): boolean {
  const isClassName = /^_?[A-Z]\w*[a-z]/;
  return value.type === 'binary_operator' && value.children[1]?.type === '|' && isClassName.test(cx.textOf(name));
}

/** `type Rows[T] = list[T]` */
export function walkTypeAlias(cx: Context, node: SyntaxNode, scope: Scope): void {
  const head = node.children[0]?.children[0];
  const [name, parameters] = head?.type === 'generic_type' ? head.children : [head];
  if (!name) return;
  const declaration = introduce(cx, draft('typeAlias', cx.textOf(name)));
  cx.facts.within(addVariableSymbol(cx, declaration, 'type', name, node), () =>
    cx.inScope(scope, () => {
      declareTypeParameters(cx, parameters, declaration);
      declaration.type = walkAnnotation(cx, node.children[1]);
    }),
  );
}
