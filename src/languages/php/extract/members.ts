/** Properties, constants and enum cases, and the members that only a comment declares. */
import { Trait } from '../../../facts/symbol.js';
import { addMember, addValue, declared, draft, setParameters, UNKNOWN, type Draft } from '../../common/build.js';
import { oneLine } from '../../common/prose.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { constantName, methodName, propertyName } from '../names.js';
import { frameOf, type ClassFrame, type Context } from './context.js';
import { parserOf, tagsOf, typesIn, type Tag } from './doc-comments.js';
import { walkExpression } from './expressions.js';
import { walkHooks, walkMethod } from './functions.js';
import { addSymbol, addToNamespace, headOf, walkAttributes } from './symbols.js';
import { lastNameIn } from './syntax.js';
import { refined, walkType } from './types.js';

export function declareProperty({ type, properties }: ClassFrame, name: string): Draft {
  let property = properties.get(name);
  if (!property) {
    properties.set(name, (property = draft('variable', propertyName(name))));
    addMember(type, property);
  }
  return property;
}

function elementsIn(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter(({ type }) => type === 'property_element' || type === 'const_element');
}

export function walkMembers(cx: Context, body: SyntaxNode, frame: ClassFrame): void {
  // A method may assign to a property that is declared below it.
  for (const node of body.children) {
    const promoted = fieldOf(node, 'parameters')?.children.filter(
      ({ type }) => type === 'property_promotion_parameter',
    );
    for (const each of node.type === 'property_declaration' ? elementsIn(node) : (promoted ?? []))
      declareProperty(frame, cx.textOf(lastNameIn(fieldOf(each, 'name') ?? each)));
  }
  for (const node of body.children) {
    if (node.type === 'method_declaration') walkMethod(cx, node, frame);
    else if (node.type === 'property_declaration') walkProperties(cx, node, frame);
    else if (node.type === 'const_declaration') walkConstants(cx, node, frame.type);
    else if (node.type === 'enum_case') walkEnumCase(cx, node, frame.type);
  }
}

function walkProperties(cx: Context, node: SyntaxNode, frame: ClassFrame): void {
  const elements = elementsIn(node);
  const head = headOf(cx, node, elements[0]?.start ?? node.end);
  for (const element of elements) {
    const name = lastNameIn(fieldOf(element, 'name') ?? element);
    const property = declareProperty(frame, cx.textOf(name));
    const symbol = addSymbol(cx, node, property, { kind: 'field', name, signature: `${head} ${property.name}` });
    cx.facts.within(symbol, () => {
      walkAttributes(cx, node);
      const documented = typesIn(cx, tagsOf(cx, node), 'var');
      const native = walkType(cx, fieldOf(node, 'type'));
      property.type = refined(native, documented.get(symbol.name) ?? documented.get(''));
      const value = fieldOf(element, 'default_value');
      if (value) walkInitialValue(cx, property, value);
      walkHooks(cx, node, property);
    });
  }
}

function walkInitialValue(cx: Context, declaration: Draft, node: SyntaxNode | undefined): void {
  const value = cx.inFunction(frameOf(), () => walkExpression(cx, node));
  if (!declaration.type) addValue(declaration, value);
}

/** Those of a class, or without a `holder` those of the namespace. */
export function walkConstants(cx: Context, node: SyntaxNode, holder: Draft | undefined): void {
  const elements = elementsIn(node);
  const head = headOf(cx, node, elements[0]?.start ?? node.end);
  for (const { children } of elements) {
    const [name, value] = children;
    if (!name) continue;
    const constant = draft('variable', constantName(cx.textOf(name)));
    if (holder) addMember(holder, constant);
    else addToNamespace(cx, constant);
    const signature = `${head} ${cx.textOf(name)}`;
    const symbol = addSymbol(cx, node, constant, { kind: 'constant', name, signature });
    cx.facts.within(symbol, () => walkInitialValue(cx, constant, value));
  }
}

function walkEnumCase(cx: Context, node: SyntaxNode, type: Draft): void {
  const name = fieldOf(node, 'name');
  if (!name) return;
  const constant = draft('variable', constantName(cx.textOf(name)));
  constant.type = declared(type);
  addMember(type, constant);
  const signature = `case ${cx.textOf(name)}`;
  const symbol = addSymbol(cx, node, constant, { kind: 'enum_member', name, signature, traits: Trait.Static });
  cx.facts.within(symbol, () => {
    walkAttributes(cx, node);
    walkExpression(cx, fieldOf(node, 'value'));
  });
}

/** `@method` and `@property`, unless the body declares the member too. */
export function declareDocumentedMembers(cx: Context, tags: readonly Tag[], type: Draft, body: SyntaxNode): void {
  const magic = tags.filter(({ name }) => /^(?:method|property(?:-read|-write)?)$/.test(name));
  if (magic.length === 0) return;
  const taken = new Set(
    body.children.map((node) => {
      const element = childOfType(node, 'property_element');
      const name = cx.textOf(fieldOf(element ?? node, 'name') ?? node);
      return element ? name : methodName(name);
    }),
  );
  for (const tag of magic) {
    const isMethod = tag.name === 'method';
    const parser = parserOf(cx, tag);
    // A lone `static` before the name is the result.
    const isStatic = isMethod && parser.take(/static\s+(?!\w+\s*\()/y) !== undefined;
    const annotation = parser.take(/(?=\$(?!this\b)|(?!callable|Closure)\w+\s*\()/y) ? UNKNOWN : parser.type();
    const match = parser.take(isMethod ? /(\w+)\s*\(/y : /\$(\w+)/y);
    const name = match?.[1];
    if (!match || name === undefined) continue;
    const added = isMethod ? draft('function', methodName(name)) : draft('variable', propertyName(name));
    if (taken.size === taken.add(added.name).size) continue;
    added.type = annotation;
    addMember(type, added);
    if (isMethod) setParameters(added, parser.parameters());
    const at = tag.start + match.index + (isMethod ? 0 : 1);
    const signature = oneLine(
      `@${tag.name} ${tag.text
        .slice(0, parser.at)
        .trim()
        .replace(/=[^,)]+/g, '= …')}`,
    );
    const [kind, traits] = [isMethod ? 'method' : 'property', isStatic ? Trait.Static : 0] as const;
    const place = { at, start: tag.start, end: tag.start + parser.at };
    cx.facts.addSymbol({ name, kind, visibility: 'public', signature, traits, ...place }, added);
  }
}
