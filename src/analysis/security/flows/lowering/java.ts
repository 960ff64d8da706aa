/** Java to the form. It reads children by position where the direct parser names no field. */
import { childOfType, fieldOf, fieldsOf, type SyntaxNode } from '../../../../languages/common/syntax-node.js';
import { constant, UNKNOWN, type Value } from '../form.js';
import type { Branch, FormBuilder } from './builder.js';

type Node = SyntaxNode | undefined;

/** Types go by their simple names, which an import with a wildcard does not hide. */
function typeOf(b: FormBuilder, node: Node): Value | undefined {
  const name = /(\w+)\s*(?:<|\[|$)/.exec(b.textOf(node))?.[1];
  if (!node || name === undefined || name === 'var') return undefined;
  const start = node.start + b.textOf(node).indexOf(name);
  return { op: 'name', name, variable: -1, ...b.place(start) };
}

function marksOf(b: FormBuilder, node: SyntaxNode): Value[] {
  return (childOfType(node, 'modifiers')?.children ?? []).flatMap((each) => typeOf(b, fieldOf(each, 'name')) ?? []);
}

function armOf(b: FormBuilder, node: Node): Branch | undefined {
  if (!node) return undefined;
  const last = node.type === 'block' ? node.children.at(-1) : node;
  const exits = /^(?:return|throw|continue)_statement$/.test(last?.type ?? '');
  return { start: node.start, end: node.end, exits, walk: () => lowerJava(b, node) };
}

function lowerFunction(b: FormBuilder, node: SyntaxNode): Value {
  const id = fieldOf(node, 'name');
  const head = { name: b.textOf(id), at: (id ?? node).start, isMethod: id !== undefined, marks: marksOf(b, node) };
  return b.inRoutine(node, head, () => {
    const list = fieldOf(node, 'parameters');
    (list?.type === 'identifier' ? [list] : (list?.children ?? [])).forEach((each, index) => {
      const name = fieldOf(childOfType(each, 'variable_declarator') ?? each, 'name') ?? each;
      const parameter = { index, isRest: each.type === 'spread_parameter', marks: marksOf(b, each) };
      b.declare(b.textOf(name), name, { type: typeOf(b, fieldOf(each, 'type')), parameter });
    });
    const body = lowerJava(b, fieldOf(node, 'body'));
    if (body !== UNKNOWN) b.returns(body);
  });
}

function lowerVariables(b: FormBuilder, node: SyntaxNode): void {
  const type = typeOf(b, fieldOf(node, 'type'));
  for (const each of node.type === 'resource' ? [node] : fieldsOf(node, 'declarator')) {
    const [name = each, initial] = [fieldOf(each, 'name'), fieldOf(each, 'value')];
    const value = initial ? lowerJava(b, initial) : constant('');
    if (node.type === 'field_declaration') {
      b.declareField(b.textOf(name));
      if (type) b.form.fieldTypes[`${b.owner}.${b.textOf(name)}`] = type;
      if (initial) b.assign(b.member(b.self(), name), value, each);
    } else b.define(b.textOf(name), name, value, { type, from: each.end });
  }
}

export function lowerJava(b: FormBuilder, node: Node): Value {
  if (!node) return UNKNOWN;
  const lower = (child: Node): Value => lowerJava(b, child);
  const part = (field: string): Value => lower(fieldOf(node, field));
  const args = (): Value[] => (fieldOf(node, 'arguments')?.children ?? []).map(lower);
  const { children } = node;
  const [first, last] = [children[0], children.at(-1)];
  const operator = (): string => b.text.slice(first?.end, last?.start).replace(/\/\/.*|\/\*[^]*?\*\/|\s/g, '');
  switch (node.type) {
    case 'identifier':
      return b.name(node);
    case 'this':
    case 'super':
      return b.self();
    case 'string_literal':
      return b.literal(b.textOf(node).replace(/^"+|"+$/g, ''));
    case 'true':
    case 'false':
      return constant(node.type);
    case 'field_access':
      return b.member(part('object'), fieldOf(node, 'field') ?? node);
    case 'array_access':
      return b.subscript(lower(first), lower(last), last ?? node);
    case 'method_invocation': {
      const name = fieldOf(node, 'name') ?? node;
      return b.call(b.member(fieldOf(node, 'object') ? part('object') : b.self(), name), args(), node);
    }
    case 'object_creation_expression':
      lower(childOfType(node, 'class_body'));
      return b.call(typeOf(b, fieldOf(node, 'type')) ?? UNKNOWN, args(), node);
    case 'parenthesized_expression':
    case 'cast_expression':
    case 'array_creation_expression':
      return lower(last);
    case 'array_initializer':
      return { op: 'list', items: children.map(lower) };
    case 'unary_expression':
      return b.text[node.start] === '!' ? b.not(lower(last)) : lower(last);
    case 'binary_expression':
      return b.binary(operator(), lower(first), lower(last));
    case 'ternary_expression':
      return b.choice(lower(first), node, [
        [children[1], () => lower(children[1])],
        [last, () => lower(last)],
      ]);
    case 'assignment_expression': {
      const [left, right] = [lower(first), lower(last)];
      return b.assign(left, operator() === '=' ? right : b.binary(operator().slice(0, -1), left, right), node);
    }
    case 'local_variable_declaration':
    case 'field_declaration':
    case 'resource':
      lowerVariables(b, node);
      return UNKNOWN;
    case 'method_declaration':
    case 'constructor_declaration':
    case 'lambda_expression':
      return lowerFunction(b, node);
    case 'class_declaration':
    case 'interface_declaration':
    case 'enum_declaration':
    case 'record_declaration':
      return b.inClass(b.textOf(fieldOf(node, 'name')), () => part('body'));
    case 'return_statement':
      return first ? b.returns(lower(first)) : UNKNOWN;
    case 'if_statement':
      b.branch(lower(first), node, armOf(b, children[1]), armOf(b, children[2]));
      return UNKNOWN;
    case 'enhanced_for_statement':
      return b.inScope(() => {
        const name = fieldOf(node, 'name') ?? node;
        b.define(
          b.textOf(name),
          name,
          { op: 'element', object: part('value') },
          { type: typeOf(b, fieldOf(node, 'type')) },
        );
        b.inBlock(node, () => part('body'));
      });
    case 'for_statement':
    case 'while_statement':
    case 'catch_clause':
    case 'switch_rule':
    case 'switch_block_statement_group':
      return b.inBlock(node, () => children.forEach(lower));
    case 'block':
    case 'class_body':
    case 'try_with_resources_statement':
      return b.inScope(() => children.forEach(lower));
    case 'import_declaration':
      return UNKNOWN;
    default:
      if (node.type.endsWith('_literal')) return constant(b.textOf(node));
      children.forEach(lower);
      return UNKNOWN;
  }
}
