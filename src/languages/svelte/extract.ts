/** Svelte's components, with runes or without. */
import type { IdentifierReference, Node } from 'oxc-parser';
import type { Expression } from '../../facts/expression.js';
import type { FileFacts, SiteKind } from '../../facts/file-facts.js';
import { about, addExport, draft, member, numbered, operation, UNKNOWN } from '../common/build.js';
import { extractComponent, type Component } from '../typescript/components/component.js';
import { attributeOf, attributeText, parseMarkup, type Element } from '../typescript/components/markup.js';
import type { Context } from '../typescript/extract/context.js';
import { walkStatements } from '../typescript/extract/statements.js';
import { unwrapped } from '../typescript/extract/syntax.js';
import { Template } from './template.js';

const RUNE =
  /\$(?:state|derived|effect|props|bindable|inspect|host)(?:[(<]|\.(?:raw|snapshot|by|pre|root|id|\w+ing|trace)[(<])/y;

export function extractSvelte(text: string, name: string): FileFacts {
  const isOpaque = (element: Element): boolean => element.name === 'template' && !!attributeOf(element, 'lang');
  return extractComponent(text, name, parseMarkup(text, { opener: '{', isOpaque }), walkComponent);
}

function walkComponent(component: Component): void {
  const { cx, scripts } = component;
  const isModule = (script: Element): boolean =>
    attributeOf(script, 'module') !== undefined || attributeText(cx.text, script, 'context') === 'module';
  for (const script of scripts) component.sourceOf(script);
  for (const script of scripts.filter(isModule)) walkStatements(cx, component.statementsOf(script));
  cx.walkOwnName = (node, kind) => walkSubscription(cx, node, kind);
  for (const script of scripts.filter((each) => !isModule(each))) walkInstanceScript(component, script);
  component.walkMarkup(() => new Template(component).walkAll(component.roots));
}

function walkInstanceScript(component: Component, script: Element): void {
  const { cx } = component;
  let hasTypedProps = false;
  cx.walkOwnCall = ({ callee }, expected) => {
    if (callee.type !== 'Identifier' || callee.name !== '$props') return undefined;
    if (expected?.op === 'typed' && expected.of) component.inherit(expected.of);
    hasTypedProps = expected !== undefined;
    return UNKNOWN;
  };
  const statements = component.statementsOf(script);
  const declaredNames = new Set(statements.flatMap(namesDeclaredBy));
  const isDeclared = (name: string): boolean => declaredNames.has(name) || !!cx.moduleScope.own(name);
  const declaring = statements.map((statement) => {
    const declaration = asDeclaration(statement, isDeclared);
    for (const name of namesDeclaredBy(declaration)) declaredNames.add(name);
    return declaration;
  });
  component.walkInstanceScript(script, declaring, 'generics');
  cx.walkOwnCall = undefined;
  if (hasTypedProps) return;
  for (const name of statements.flatMap(namesTakenFromProps)) {
    const prop = cx.moduleScope.own(name);
    if (prop) addExport(component.declaration, prop);
  }
}

function namesIn(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function namesDeclaredBy(statement: Node): string[] {
  const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
  return node?.type === 'VariableDeclaration' ? node.declarations.flatMap(({ id }) => namesIn(id)) : [];
}

function namesTakenFromProps(statement: Node): string[] {
  if (statement.type !== 'VariableDeclaration') return [];
  return statement.declarations.flatMap(({ id, init }) =>
    init?.type === 'CallExpression' && init.callee.type === 'Identifier' && init.callee.name === '$props'
      ? namesIn(id)
      : [],
  );
}

/** `$: total = a + b` declares `total` when nothing else does. */
function asDeclaration(statement: Node, isDeclared: (name: string) => boolean): Node {
  if (statement.type !== 'LabeledStatement' || statement.label.name !== '$') return statement;
  const { body, start, end } = statement;
  const assignment = body.type === 'ExpressionStatement' ? unwrapped(body.expression) : undefined;
  if (assignment?.type !== 'AssignmentExpression' || assignment.operator !== '=') return statement;
  const { left: id, right: init } = assignment;
  const names = namesIn(id);
  if (names.length === 0 || names.some((name) => name.startsWith('$') || isDeclared(name))) return statement;
  const declarations = [{ type: 'VariableDeclarator', id, init, start, end }];
  return { type: 'VariableDeclaration', kind: 'let', declarations, start, end } as Node;
}

/** `$count` is the value that the store `count` hands to its subscribers. */
function walkSubscription(cx: Context, { name, start }: IdentifierReference, kind: SiteKind): Expression | undefined {
  if (!name.startsWith('$') || name === '$' || cx.scope.find(name)) return undefined;
  if (name.startsWith('$$')) return UNKNOWN;
  RUNE.lastIndex = start;
  if (RUNE.test(cx.text)) return undefined;
  const store = cx.valueName(name.slice(1));
  cx.addSite(kind === 'write' ? kind : 'read', store, name.slice(1), start + 1);
  const subscriber = draft('function', '');
  subscriber.context = numbered('argument', operation('call', member(store, 'subscribe')), 0);
  return about('parameter', subscriber);
}
