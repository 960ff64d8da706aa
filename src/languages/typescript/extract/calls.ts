/** Calls, in all their spellings: `f()`, `new C()`, tagged templates and JSX elements. */
import type { CallExpression, JSXElement, JSXElementName, NewExpression, Node } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { SiteKind } from '../../../facts/file-facts.js';
import {
  addElement,
  addMember,
  declared,
  draft,
  elementsOf,
  member,
  numbered,
  operation,
  specialized,
  UNKNOWN,
} from '../../common/build.js';
import { registerComponent } from '../components/registration.js';
import { walkTypeArguments } from './annotations.js';
import { callbackSymbol } from './callbacks.js';
import { walkIdiom } from './commonjs-idioms.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { importOf, isLoader } from './imports.js';
import { walkSite } from './sites.js';
import {
  dottedPath,
  isFunctionLiteral,
  propertyName,
  requiredSpecifier,
  takesContext,
  unwrapped,
  usesContext,
} from './syntax.js';

export function walkCall(
  cx: Context,
  node: CallExpression | NewExpression,
  context: Expression | undefined,
): Expression {
  const own = node.type === 'CallExpression' ? cx.walkOwnCall?.(node, context) : undefined;
  if (own) return own;
  const loads = node.callee.type === 'Identifier' && node.callee.name === 'require' && isLoader(cx);
  const specifier = loads ? requiredSpecifier(node) : undefined;
  if (specifier !== undefined) return importOf(cx, specifier, node.arguments[0]?.start ?? node.start, 'require');
  const [required] = node.arguments;
  if (loads && required && node.arguments.length === 1) cx.facts.addComputedImport(required);

  const idiom = cx.isJavaScript && node.type === 'CallExpression' ? walkIdiom(cx, node) : undefined;
  if (idiom) return idiom;

  const { callee: written } = node;
  if (written.type === 'MemberExpression' && /^(?:call|apply)$/.test(propertyName(written) ?? '')) {
    cx.siteKinds.set(unwrapped(written.object), 'callIfFunction');
  }
  const isSuper = node.callee.type === 'Super';
  const callee = isSuper
    ? walkSuperCall(cx, node.callee)
    : walkSite(cx, node.callee, node.type === 'NewExpression' ? 'construct' : 'call');
  const op = node.type === 'NewExpression' || isSuper ? 'construct' : 'call';
  const call = operation(op, specialized(callee, walkTypeArguments(cx, node.typeArguments)));
  if (node.arguments.length === 0) return call;
  call.args = node.arguments.map((argument, position) => {
    if (argument.type === 'SpreadElement') return operation('spread', walkExpression(cx, argument.argument));
    const isSensitive = takesContext(argument);
    if (isSensitive) call.context = context;
    const expected = usesContext(argument) ? numbered('argument', call, position) : undefined;
    const owner = isFunctionLiteral(argument) ? callbackSymbol(cx, node, argument) : undefined;
    return owner
      ? cx.facts.within(owner, () => walkExpression(cx, argument, expected))
      : walkExpression(cx, argument, expected);
  });
  cx.facts.addArgumentFlows(call, (position) => node.arguments[position]?.start ?? node.start);
  const [variable, method, more] = node.callee.type === 'MemberExpression' ? (dottedPath(node.callee) ?? []) : [];
  if (method === 'push' && more === undefined)
    addElement(cx.scope.find(variable ?? '')?.values[0], [elementsOf(call.args)]);
  if (propertyName(written) === 'component' && node.type === 'CallExpression') registerComponent(cx, node, call.args);
  return call;
}

function walkSuperCall(cx: Context, node: Node): Expression {
  const base = cx.receiver.holder?.bases[0];
  if (!base) return UNKNOWN;
  cx.addSite('construct', base, 'super', node.start);
  return base;
}

/** An element calls its component with one object of its attributes. */
export function walkJsxElement(cx: Context, { openingElement, children }: JSXElement): Expression {
  const { name, attributes } = openingElement;
  // A lowercase tag is the platform's own element, whatever else has that name.
  const isIntrinsic =
    name.type === 'JSXNamespacedName' || (name.type === 'JSXIdentifier' && /^[a-z]|-/.test(name.name));
  const call = operation('call', isIntrinsic ? UNKNOWN : walkTagName(cx, name, 'call'));
  walkTypeArguments(cx, openingElement.typeArguments);
  const props = draft('object', '', Flag.Literal);
  const expected = isIntrinsic ? undefined : (props.context = numbered('argument', call, 0));
  call.args = [declared(props)];
  for (const attribute of attributes) {
    if (attribute.type === 'JSXSpreadAttribute') {
      walkExpression(cx, attribute.argument);
      continue;
    }
    const key = attribute.name.type === 'JSXIdentifier' ? attribute.name.name : '';
    const slot = expected && member(expected, key);
    if (slot) cx.addSite('initialize', slot, key, attribute.start);
    const prop = draft('variable', key);
    if (attribute.value) prop.values = [walkExpression(cx, attribute.value, slot)];
    if (slot && prop.values[0]) cx.facts.addFlow(prop.values[0], () => slot, attribute.start);
    addMember(props, prop);
  }
  for (const child of children) walkExpression(cx, child, expected && member(expected, 'children'));
  return UNKNOWN;
}

function walkTagName(cx: Context, node: JSXElementName, kind: SiteKind): Expression {
  if (node.type === 'JSXNamespacedName') return UNKNOWN;
  const last = node.type === 'JSXIdentifier' ? node : node.property;
  if (node.type === 'JSXIdentifier' && node.name === 'this') return cx.receiver.value;
  const name =
    node.type === 'JSXIdentifier' ? cx.valueName(last.name) : member(walkTagName(cx, node.object, 'read'), last.name);
  cx.addSite(kind, name, last.name, last.start);
  return name;
}
