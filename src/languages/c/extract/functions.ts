/** Functions, methods and their prototypes. */
import { Flag } from '../../../facts/declaration.js';
import { Trait } from '../../../facts/symbol.js';
import {
  addMember,
  declared,
  draft,
  member,
  operation,
  setParameters,
  typed,
  UNKNOWN,
  type Draft,
} from '../../common/build.js';
import { continueUnder } from '../../common/namespaces.js';
import { oneLine } from '../../common/prose.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR, DECLARED_ROOT, LINKED_ROOT } from '../names.js';
import { walkArguments } from './calls.js';
import { enclosingPaths, type Context, type Frame, type Holder } from './context.js';
import { addLooseSites } from './loose-names.js';
import { dotted, pathOf, walkPath, walkQualifiers, walkTypeArguments, type Path } from './paths.js';
import { walkStatement } from './statements.js';
import { addSymbol, hasSpecifier, startOf, visibilityOf } from './symbols.js';
import { derive, walkParameters, walkType, type Shape } from './types.js';

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;

/** The namespaces and classes that `A::B::name` may be a member of, the likeliest first. */
export function fullPathsOf(cx: Context, { isGlobal, qualifiers }: Path): string[] {
  const { path, namespace, opened } = cx.frame;
  const [written, first] = [dotted(qualifiers), qualifiers[0]?.name];
  if (isGlobal || first === undefined) return [isGlobal ? written : path];
  const used = cx.usedPaths.get(first);
  const around = enclosingPaths(namespace);
  const starts = [
    namespace,
    ...around.filter((each) => `${namespace}.`.startsWith(`${each}.${first}.`)),
    ...[...opened.map((each) => each.path), ...(used === undefined ? [] : [used])].flatMap((each) =>
      around.map((outer) => outer + each),
    ),
  ];
  return [...new Set(starts)].map((start) => start + written);
}

/** For what is defined outside its class or namespace: the frame inside that, and the class's name. */
export function homeOf(
  cx: Context,
  path: Path,
): { readonly container: string | undefined; readonly enter: () => Partial<Frame> } {
  const { qualifiers } = path;
  const isNamespace = (name: string, at: number): boolean =>
    cx.namespaceNames.has(name) || (at < qualifiers.length - 1 && /^[a-z]/.test(name) && !cx.classNames.has(name));
  const classes = qualifiers.filter(({ name }, at) => !isNamespace(name, at));
  const enter = (): Partial<Frame> => {
    const holders = walkQualifiers(cx, path).toReversed();
    if (!holders[0]) return {};
    return { classes: [...holders, ...cx.frame.classes], self: typed(holders[0]) };
  };
  return { container: classes.length > 0 ? dotted(classes).slice(1) : undefined, enter };
}

/** What tells overloads apart although their types are alike to the evaluator: `const` and `&&`. */
function marksOf(cx: Context, signature: SyntaxNode): string {
  const marks = (fieldOf(signature, 'parameters')?.children ?? []).map((parameter) => {
    const written = cx.text.slice(parameter.start, fieldOf(parameter, 'default_value')?.start ?? parameter.end);
    // The parameters of a callback may be behind a name in the other declaration.
    if (written.includes('(')) return '';
    return written.includes('&&') ? 'm' : /\bconst\b.*[*&]/s.test(written) ? 'c' : '';
  });
  return `(${marks.join('')})${hasSpecifier(cx, signature, 'const') ? 'c' : ''}`;
}

/** Default values stay out of the index. */
function headOf(cx: Context, start: number, end: number, signature: SyntaxNode): string {
  let [head, copied] = ['', start];
  for (const parameter of fieldOf(signature, 'parameters')?.children ?? []) {
    const given = fieldOf(parameter, 'default_value');
    if (!given) continue;
    // The grammar reads strings shorter than they are.
    let next = cx.tokenAt(given.end);
    while (cx.tokens[next]?.shown === '') next++;
    [head, copied] = [`${head}${cx.text.slice(copied, given.start)}…`, cx.tokens[next - 1]?.end ?? given.end];
  }
  return oneLine(head + cx.text.slice(copied, end), COMMENT).replace(/\s*;$/, '');
}

export function walkFunction(cx: Context, node: SyntaxNode, shape: Shape, holder: Holder | undefined): void {
  const { name: written, signature } = shape;
  if (!written || !signature) return;
  const path = pathOf(cx, written);
  const { name } = path.last;
  const body = fieldOf(node, 'body') ?? childOfType(node, 'try_statement');
  const isPure = fieldOf(node, 'default_value') !== undefined || childOfType(node, 'pure_virtual_clause') !== undefined;
  const isPrototype = node.type !== 'function_definition' && !shape.value;
  const isStatic = hasSpecifier(cx, node, 'static');
  const isConstructor = name === (path.qualifiers.at(-1)?.name ?? holder?.name) && !cx.namespaceNames.has(name);
  const flags = (cx.isCpp ? Flag.Overload : 0) | cx.flagsAt(written.start);
  const own = draft('function', isConstructor ? CONSTRUCTOR : name, flags);
  const start = startOf(cx, node);
  own.typeParameters = cx.template?.parameters ?? own.typeParameters;
  cx.template = undefined;

  const { container, enter } = homeOf(cx, path);
  const isMethod = holder !== undefined || container !== undefined;
  const symbol = addSymbol(cx, own, {
    kind: isConstructor ? 'constructor' : isMethod ? 'method' : 'function',
    name,
    at: path.last.node.start,
    start,
    end: node.end,
    signature: headOf(cx, start, (childOfType(node, 'field_initializer_list') ?? body)?.start ?? node.end, signature),
    visibility: visibilityOf(cx, holder, isStatic),
    traits:
      (holder && !isPrototype ? 0 : Trait.Split) |
      (isMethod ? Trait.Overloaded : 0) |
      (holder && isStatic ? Trait.Static : 0) |
      (isPure ? Trait.Abstract : 0),
    holder: container,
  });
  // A function outside every namespace may be declared in C and defined in C++, or the other way round.
  const isPlain = !isMethod && (cx.frame.path === '' || !cx.isCpp);
  const key = own.name + (isPlain ? '' : marksOf(cx, signature));
  declareEntity(cx, own, { path, key, holder, isPrototype, isStatic });

  cx.facts.within(symbol, () =>
    cx.inFrame(enter(), () =>
      cx.inScope(() => {
        if (isPrototype) cx.facts.addSite('declare', declared(own), name, path.last.node.start);
        if (holder) relateToBases(cx, node, signature, own, holder, path);
        walkTypeArguments(cx, path.last.args);
        const result = fieldOf(node, 'type');
        const base = result && !isConstructor ? walkType(cx, result) : UNKNOWN;
        own.type = base && derive(cx, base, shape.steps.slice(0, -1));
        walkBody(cx, own, node, signature, body);
      }),
    ),
  );
}

interface Entity {
  readonly path: Path;
  /** What a prototype and its definition have in common. */
  readonly key: string;
  readonly holder: Holder | undefined;
  readonly isPrototype: boolean;
  readonly isStatic: boolean;
}

/** Makes a function or a variable known to those who can name it, and joins a prototype to its definition. */
export function declareEntity(cx: Context, own: Draft, { path, key, holder, isPrototype, isStatic }: Entity): void {
  const isQualified = path.qualifiers.length > 0;
  const isInternal = !holder && !isQualified && (isStatic || cx.frame.isInternal);
  if (holder) addMember(holder.type, own);
  else if (cx.function) cx.declare(own);
  else if (!isQualified && !path.last.args) cx.announce(own);
  const paths = cx.function ? [cx.frame.namespace] : fullPathsOf(cx, path);
  if (isPrototype && isInternal) {
    own.flags |= Flag.Private;
    continueUnder(own, 'Prototype', `${DECLARED_ROOT}${cx.frame.namespace}.${own.name}`);
  } else if (isPrototype) continueUnder(own, 'Prototype', `${LINKED_ROOT}${paths[0] ?? ''}.${key}`);
  else if (!holder && !isInternal && !cx.function) {
    for (const each of paths) cx.list(`${LINKED_ROOT}${each}.${key}`, own);
  }
}

function relateToBases(
  cx: Context,
  node: SyntaxNode,
  signature: SyntaxNode,
  own: Draft,
  holder: Holder,
  { last }: Path,
): void {
  if (!hasSpecifier(cx, node, 'virtual') && !childOfType(signature, 'virtual_specifier')) own.flags |= Flag.NotVirtual;
  if (holder.type.bases.length > 0 && own.name !== CONSTRUCTOR && !hasSpecifier(cx, node, 'static'))
    cx.facts.addSite('override', declared(own), last.name, last.node.start);
}

/** Walks the parameters and all that they are in scope for. */
export function walkBody(
  cx: Context,
  own: Draft,
  node: SyntaxNode,
  signature: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
): void {
  const outer = cx.function;
  if (!outer) cx.localNames.clear();
  cx.function = own;
  const parameters = signature ? walkParameters(cx, signature) : [];
  setParameters(own, parameters);
  for (const parameter of parameters) cx.declare(parameter);
  const trailing = signature && childOfType(signature, 'trailing_return_type');
  if (trailing) own.type = walkType(cx, trailing.children[0]);
  for (const each of node.children) {
    // An old-style definition declares its parameters here.
    if (each.type === 'declaration') walkStatement(cx, each);
    else if (each.type === 'field_initializer_list') for (const field of each.children) walkInitializer(cx, field);
  }
  if (body) {
    walkStatement(cx, body);
    if (!outer) addLooseSites(cx, cx.tokens, cx.tokenAt(body.start), cx.tokenAt(body.end));
  }
  cx.function = outer;
}

/** `: size_(0)` writes a field, and `: Base(0)` calls a constructor. Only its spelling says which a name is. */
function walkInitializer(cx: Context, { children: [written, args] }: SyntaxNode): void {
  if (!written) return;
  const path = pathOf(cx, written);
  const { name, node } = path.last;
  const isClass =
    path.qualifiers.length > 0 || path.last.args !== undefined || /^[A-Z].*[^_]$/.test(name) || cx.classNames.has(name);
  const target = isClass ? walkPath(cx, path, true) : member(cx.frame.self ?? UNKNOWN, name);
  const call = operation('call', isClass ? member(target, CONSTRUCTOR) : UNKNOWN);
  walkTypeArguments(cx, path.last.args);
  cx.facts.addSite(isClass ? 'call' : 'write', isClass ? call : target, name, node.start);
  walkArguments(cx, args, call);
}
