/** Go to the form. */
import { childOfType, fieldOf, fieldsOf, type SyntaxNode } from '../../../../languages/common/syntax-node.js';
import { guessPackageName } from '../../../../languages/go/package-names.js';
import { constant, UNKNOWN, type Value } from '../form.js';
import type { Branch, FormBuilder } from './builder.js';

type Node = SyntaxNode | undefined;

function typeOf(b: FormBuilder, node: Node): Value | undefined {
  if (node?.type === 'pointer_type' || node?.type === 'generic_type') return typeOf(b, node.children[0]);
  if (node?.type === 'type_identifier') return b.name(node);
  const [left, right] = node?.type === 'qualified_type' ? node.children : [];
  return left && right ? b.member(b.name(left), right) : undefined;
}

function armOf(b: FormBuilder, node: Node): Branch | undefined {
  if (!node) return undefined;
  const last = childOfType(node, 'statement_list')?.children.at(-1);
  const exits = /^(?:return\b|continue\b|panic\(|log\.Fatal|os\.Exit)/.test(b.textOf(last));
  return { start: node.start, end: node.end, exits, walk: () => lowerGo(b, node) };
}

function lowerFunction(b: FormBuilder, node: SyntaxNode): Value {
  const id = fieldOf(node, 'name');
  const receiver = fieldOf(node, 'receiver')?.children[0];
  const head = { name: b.textOf(id), at: (id ?? node).start, isMethod: receiver !== undefined };
  const walk = (): Value =>
    b.inRoutine(node, head, () => {
      if (receiver) b.declareReceiver(b.textOf(fieldOf(receiver, 'name')));
      let index = 0;
      for (const each of fieldOf(node, 'parameters')?.children ?? []) {
        const type = typeOf(b, fieldOf(each, 'type'));
        const isRest = each.type.startsWith('variadic');
        for (const name of fieldsOf(each, 'name'))
          b.declare(b.textOf(name), name, { type, parameter: { index: index++, isRest, marks: [] }, from: each.end });
      }
      const results = (fieldOf(node, 'result')?.children ?? []).filter(({ type }) => type === 'parameter_declaration');
      const named = results.flatMap((each) => fieldsOf(each, 'name'));
      for (const name of named) b.declare(b.textOf(name), name);
      lowerGo(b, fieldOf(node, 'body'));
      if (named[0])
        b.returns({
          op: 'list',
          items: named.map((name) => b.name({ start: node.end - 1, end: node.end }, b.textOf(name))),
        });
    });
  return receiver ? b.inClass(/\w+/.exec(b.textOf(fieldOf(receiver, 'type')))?.[0] ?? '', walk) : walk();
}

function lowerAssignment(b: FormBuilder, node: SyntaxNode): void {
  const isSpec = node.type.endsWith('_spec');
  const targets = isSpec
    ? fieldsOf(node, 'name').filter(({ type }) => type !== ',')
    : (fieldOf(node, 'left')?.children ?? []);
  const right = fieldOf(node, isSpec ? 'value' : 'right');
  const values = (right?.type === 'expression_list' ? right.children : right ? [right] : []).map((each) =>
    lowerGo(b, each),
  );
  const [first = constant('')] = values;
  const operator = b.textOf(fieldOf(node, 'operator')).slice(0, -1);
  targets.forEach((target, at) => {
    let value = values[at] ?? first;
    if (node.type === 'range_clause') value = { op: 'element', object: first };
    else if (values.length < targets.length && first.op === 'call') value = b.member(first, node, String(at));
    if (node.type === 'assignment_statement') {
      const left = lowerGo(b, target);
      b.assign(left, operator === '' ? value : b.binary(operator, left, value), node);
    } else {
      // A package's variable is known above its declaration too.
      const isLocal = b.place(node.start).routine > 0;
      b.define(b.textOf(target), target, value, {
        type: typeOf(b, fieldOf(node, 'type')),
        from: isLocal ? node.end : 0,
      });
    }
  });
}

function lowerLiteral(b: FormBuilder, { children }: SyntaxNode, type: Value | undefined): Value {
  if (!type && !children.some((each) => each.type === 'keyed_element'))
    return { op: 'list', items: children.map((each) => lowerGo(b, each)) };
  const fields = children.map((each) => {
    if (each.type !== 'keyed_element') return { name: '', value: lowerGo(b, each) };
    return b.field(b.textOf(each.children[0]).replaceAll('"', ''), lowerGo(b, each.children[1]), each);
  });
  return type ? { op: 'record', fields, type } : { op: 'record', fields };
}

function lowerSwitch(b: FormBuilder, node: SyntaxNode): void {
  lowerGo(b, fieldOf(node, 'initializer'));
  const subject = fieldOf(node, 'value') && lowerGo(b, fieldOf(node, 'value'));
  for (const each of node.children.filter(({ type }) => type.endsWith('_case'))) {
    const arm = armOf(b, each);
    // In a case the subject is one of the listed values, and so it is after a default that leaves.
    const test = subject && b.binary('==', subject, constant('case'));
    if (!test) b.inBlock(each, () => lowerGo(b, each));
    else if (each.type === 'default_case') b.branch(test, node, undefined, arm);
    else b.branch(test, node, arm, undefined);
  }
}

export function lowerGo(b: FormBuilder, node: Node): Value {
  if (!node) return UNKNOWN;
  const lower = (child: Node): Value => lowerGo(b, child);
  const part = (field: string): Value => lower(fieldOf(node, field));
  const { children } = node;
  switch (node.type) {
    case 'identifier':
      return b.name(node);
    case 'interpreted_string_literal':
    case 'raw_string_literal':
      return b.literal(b.textOf(node).slice(1, -1));
    case 'int_literal':
    case 'float_literal':
    case 'rune_literal':
    case 'true':
    case 'false':
    case 'nil':
      return constant(b.textOf(node));
    case 'selector_expression':
      return b.member(part('operand'), fieldOf(node, 'field') ?? node);
    case 'index_expression':
      return b.subscript(part('operand'), part('index'), fieldOf(node, 'index') ?? node);
    case 'slice_expression':
    case 'type_assertion_expression':
    case 'type_conversion_expression':
      return part('operand');
    case 'parenthesized_expression':
    case 'literal_element':
      return lower(children[0]);
    case 'variadic_argument':
      return { op: 'spread', object: lower(children[0]) };
    case 'unary_expression':
      return b.text[node.start] === '!' ? b.not(part('operand')) : part('operand');
    case 'binary_expression':
      return b.binary(b.textOf(fieldOf(node, 'operator')), part('left'), part('right'));
    case 'call_expression': {
      const args = (fieldOf(node, 'arguments')?.children ?? []).map(lower);
      const isAppend = b.textOf(fieldOf(node, 'function')) === 'append';
      return isAppend ? { op: 'concat', items: args } : b.call(part('function'), args, node);
    }
    case 'composite_literal':
      return lowerLiteral(b, fieldOf(node, 'body') ?? node, typeOf(b, fieldOf(node, 'type')));
    case 'literal_value':
      return lowerLiteral(b, node, undefined);
    case 'func_literal':
    case 'function_declaration':
    case 'method_declaration':
      return lowerFunction(b, node);
    case 'import_spec': {
      const path = b.textOf(fieldOf(node, 'path')).slice(1, -1);
      b.define(b.textOf(fieldOf(node, 'name')) || guessPackageName(path), node, {
        op: 'import',
        name: path.replace(/[/.]v\d+$/, ''),
      });
      return UNKNOWN;
    }
    case 'type_spec':
      for (const each of fieldOf(node, 'type')?.children[0]?.children ?? []) {
        const type = typeOf(b, fieldOf(each, 'type'));
        for (const name of fieldsOf(each, 'name'))
          if (type) b.form.fieldTypes[`${b.textOf(fieldOf(node, 'name'))}.${b.textOf(name)}`] = type;
      }
      return UNKNOWN;
    case 'var_spec':
    case 'const_spec':
    case 'short_var_declaration':
    case 'assignment_statement':
    case 'range_clause':
      lowerAssignment(b, node);
      return UNKNOWN;
    case 'send_statement':
      return b.assign(part('channel'), part('value'), node, true);
    case 'return_statement': {
      const items = (children[0]?.children ?? []).map(lower);
      return items[0] ? b.returns(items.length === 1 ? items[0] : { op: 'list', items }) : UNKNOWN;
    }
    case 'if_statement':
      return b.inScope(() => {
        part('initializer');
        b.branch(
          part('condition'),
          node,
          armOf(b, fieldOf(node, 'consequence')),
          armOf(b, fieldOf(node, 'alternative')),
        );
      });
    case 'expression_switch_statement':
      return b.inScope(() => lowerSwitch(b, node));
    case 'for_statement':
    case 'type_case':
    case 'communication_case':
      return b.inScope(() => b.inBlock(node, () => children.forEach(lower)));
    case 'block':
    case 'expression_case':
    case 'default_case':
      return b.inScope(() => children.forEach(lower));
    default:
      children.forEach(lower);
      return UNKNOWN;
  }
}
