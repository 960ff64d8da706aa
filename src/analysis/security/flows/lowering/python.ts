/** Python to the form. */
import { childOfType, fieldOf, fieldsOf, type SyntaxNode } from '../../../../languages/common/syntax-node.js';
import { constant, UNKNOWN, type Field, type Value } from '../form.js';
import type { Branch, FormBuilder } from './builder.js';

type Node = SyntaxNode | undefined;

function exits(b: FormBuilder, block: SyntaxNode): boolean {
  const last = block.children.at(-1);
  return /^(?:(?:return|raise|continue)\b|(?:\w+\.)?(?:abort|exit)\()/.test(b.textOf(last));
}

function bind(b: FormBuilder, target: Node, value: Value, whole: SyntaxNode): void {
  if (!target) return;
  if (target.type === 'as_pattern_target' && target.children[0]) return bind(b, target.children[0], value, whole);
  if (/pattern|^tuple$|^list$/.test(target.type)) {
    target.children.forEach((each, at) => bind(b, each, b.member(value, each, String(at)), whole));
    return;
  }
  if (target.type === 'identifier') b.declare(b.textOf(target), target);
  b.assign(lowerPython(b, target), value, whole);
}

function lowerImport(b: FormBuilder, node: SyntaxNode): void {
  const from = b.textOf(fieldOf(node, 'module_name'));
  for (const each of fieldsOf(node, 'name')) {
    const alias = b.textOf(fieldOf(each, 'alias'));
    const written = b.textOf(alias === '' ? each : fieldOf(each, 'name'));
    const name = alias === '' ? (written.split('.')[0] ?? '') : written;
    b.define(alias || name, each, { op: 'import', name: from === '' ? name : `${from}.${name}` });
  }
}

function lowerFunction(b: FormBuilder, node: SyntaxNode, marks: readonly Value[], isInClass: boolean): Value {
  const id = fieldOf(node, 'name');
  const name = b.textOf(id);
  const value = b.inRoutine(node, { name, at: (id ?? node).start, isMethod: isInClass, marks }, () => {
    const isStatic = marks.some((mark) => mark.op === 'name' && mark.name === 'staticmethod');
    let index = isInClass && !isStatic ? -1 : 0;
    for (const each of fieldOf(node, 'parameters')?.children ?? []) {
      const own = /^\**([\p{L}\w]+)/u.exec(b.textOf(each))?.[1];
      if (own === undefined) continue;
      const [annotation, initial] = [fieldOf(each, 'type'), fieldOf(each, 'value')];
      const written = /^(?:Optional\[|Annotated\[)?([\w.]+)/.exec(b.textOf(annotation))?.[1];
      const type = annotation && written ? dotted(b, annotation, written) : undefined;
      const given = initial ? [lowerPython(b, initial)] : [];
      if (/\b(?:Depends|Security)\(/.test(b.textOf(annotation))) given.push(b.name(each, 'Depends'));
      const parameter = { index, isRest: b.text[each.start] === '*', marks: given };
      if (index++ < 0) b.declareReceiver(own);
      else b.declare(own, each, { type, parameter });
    }
    const body = lowerPython(b, fieldOf(node, 'body'));
    if (node.type === 'lambda') b.returns(body);
  });
  if (id && !isInClass) b.define(name, id, value);
  return value;
}

function dotted(b: FormBuilder, node: SyntaxNode, written: string): Value {
  const [first, ...rest] = written.split('.');
  return rest.reduce((object, name) => b.member(object, node, name), b.name(node, first));
}

function lowerDefinition(b: FormBuilder, node: SyntaxNode, isInClass: boolean): Value {
  const definition = fieldOf(node, 'definition') ?? node;
  const marks = node.children
    .filter(({ type }) => type === 'decorator')
    .map((each) => lowerPython(b, each.children[0]));
  if (definition.type === 'function_definition') return lowerFunction(b, definition, marks, isInClass);
  const name = b.textOf(fieldOf(definition, 'name'));
  b.declare(name, definition);
  return b.inClass(name, () => {
    for (const each of fieldOf(definition, 'body')?.children ?? []) {
      const [first] = each.children;
      const [left, right] = first?.type === 'assignment' ? [fieldOf(first, 'left'), fieldOf(first, 'right')] : [];
      if (each.type.endsWith('_definition')) lowerDefinition(b, each, true);
      else if (left && right) b.assign(b.member(b.self(), left), lowerPython(b, right), each);
      else if (!left) lowerPython(b, each);
    }
  });
}

function lowerIf(b: FormBuilder, whole: SyntaxNode, [node, ...rest]: readonly SyntaxNode[]): void {
  if (!node) return;
  if (node.type === 'else_clause') return void lowerPython(b, fieldOf(node, 'body'));
  const body = fieldOf(node, 'consequence');
  const otherwise = rest[0] && fieldOf(rest[0], 'body');
  const whenFalse: Branch | undefined = rest[0] && {
    start: rest[0].start,
    end: whole.end,
    exits: otherwise !== undefined && exits(b, otherwise),
    walk: () => lowerIf(b, whole, rest),
  };
  const whenTrue = body && {
    start: body.start,
    end: body.end,
    exits: exits(b, body),
    walk: () => lowerPython(b, body),
  };
  b.branch(lowerPython(b, fieldOf(node, 'condition')), whole, whenTrue, whenFalse);
}

function lowerCall(b: FormBuilder, node: SyntaxNode): Value {
  const list = fieldOf(node, 'arguments');
  const [args, named]: [Value[], Field[]] = [[], []];
  for (const each of list?.type === 'argument_list' ? list.children : list ? [list] : []) {
    if (each.type === 'keyword_argument')
      named.push(b.field(b.textOf(fieldOf(each, 'name')), lowerPython(b, fieldOf(each, 'value')), each));
    else if (each.type === 'dictionary_splat') named.push({ name: '', value: lowerPython(b, each.children[0]) });
    else args.push(lowerPython(b, each));
  }
  return b.call(lowerPython(b, fieldOf(node, 'function')), args, node, named);
}

export function lowerPython(b: FormBuilder, node: Node): Value {
  if (!node) return UNKNOWN;
  const lower = (child: Node): Value => lowerPython(b, child);
  const part = (field: string): Value => lower(fieldOf(node, field));
  const { children } = node;
  switch (node.type) {
    case 'identifier':
      return b.name(node);
    case 'integer':
    case 'float':
    case 'true':
    case 'false':
    case 'none':
      return constant(b.textOf(node).toLowerCase());
    case 'string_content':
      return b.literal(b.textOf(node));
    case 'string':
    case 'concatenated_string': {
      const items = children.filter(({ type }) => type !== 'string_start' && type !== 'string_end').map(lower);
      if (items.some(({ op }) => op !== 'constant')) return { op: 'concat', items };
      return b.literal(items.map((item) => (item.op === 'constant' ? item.text : '')).join(''));
    }
    case 'interpolation':
    case 'parenthesized_expression':
    case 'await':
      return lower(children[0]);
    case 'list_splat':
      return { op: 'spread', object: lower(children[0]) };
    case 'attribute':
      return b.member(part('object'), fieldOf(node, 'attribute') ?? node);
    case 'subscript':
      return b.subscript(part('value'), part('subscript'), fieldOf(node, 'subscript') ?? node);
    case 'call':
      return lowerCall(b, node);
    case 'binary_operator':
    case 'boolean_operator':
    case 'augmented_assignment': {
      const operator = b.textOf(fieldOf(node, 'operator')).replace(/=$/, '');
      const [left, right] = [part('left'), part('right')];
      let value = b.binary(operator, left, right);
      if (operator === '%')
        value = b.call(b.member(left, node, 'format'), right.op === 'list' ? right.items : [right], node);
      if (operator === '/') value = b.call(b.member(left, node, 'joinpath'), [right], node);
      if (node.type === 'augmented_assignment') bind(b, fieldOf(node, 'left'), value, node);
      return value;
    }
    case 'comparison_operator': {
      const [left = UNKNOWN, right = UNKNOWN] = children.filter(({ field }) => field !== 'operators').map(lower);
      return b.binary(b.textOf(fieldOf(node, 'operators')).replace('is not', '!=').replace('is', '=='), left, right);
    }
    case 'not_operator':
      return b.not(part('argument'));
    case 'conditional_expression':
      return b.choice(lower(children[1]), node, [
        [children[0], () => lower(children[0])],
        [children[2], () => lower(children[2])],
      ]);
    case 'list':
    case 'tuple':
    case 'set':
    case 'expression_list':
      return { op: 'list', items: children.map(lower) };
    case 'dictionary': {
      const fields = children.map((each): Field => {
        const key = lower(each.children[0]);
        if (each.type !== 'pair') return { name: '', value: key };
        return b.field(key.op === 'constant' ? key.text : '', lower(fieldOf(each, 'value')), each);
      });
      return { op: 'record', fields };
    }
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression': {
      const items: Value[] = [];
      b.inScope(() => {
        for (const each of children.slice(1)) {
          const start = { ...each, end: node.start };
          if (each.type === 'if_clause')
            b.form.guards.push({ test: lower(each.children[0]), holds: true, start: node.start, end: node.end });
          else bind(b, fieldOf(each, 'left'), { op: 'element', object: lower(fieldOf(each, 'right')) }, start);
        }
        const body = fieldOf(node, 'body');
        items.push(...(body?.type === 'pair' ? body.children : [body]).map(lower));
      });
      return { op: 'either', items };
    }
    case 'assignment':
    case 'named_expression': {
      const right = fieldOf(node, 'right') ?? fieldOf(node, 'value');
      const value = lower(right);
      if (right) bind(b, children[0], value, node);
      return value;
    }
    case 'as_pattern':
      bind(b, fieldOf(node, 'alias'), lower(children[0]), node);
      return UNKNOWN;
    case 'import_statement':
    case 'import_from_statement':
      lowerImport(b, node);
      return UNKNOWN;
    case 'global_statement':
    case 'nonlocal_statement':
      for (const each of children) b.declareOuter(b.textOf(each));
      return UNKNOWN;
    case 'lambda':
      return lowerFunction(b, node, [], false);
    case 'decorated_definition':
    case 'function_definition':
    case 'class_definition':
      return lowerDefinition(b, node, false);
    case 'return_statement':
    case 'yield':
      return children[0] ? b.returns(lower(children[0])) : UNKNOWN;
    case 'assert_statement':
      b.assume(lower(children[0]), node);
      return UNKNOWN;
    case 'if_statement':
      lowerIf(b, node, [node, ...fieldsOf(node, 'alternative')]);
      return UNKNOWN;
    case 'for_statement':
      return b.inBlock(node, () => {
        bind(b, fieldOf(node, 'left'), { op: 'element', object: part('right') }, fieldOf(node, 'right') ?? node);
        part('body');
        part('alternative');
      });
    case 'while_statement':
    case 'except_clause':
    case 'case_clause':
      return b.inBlock(node, () => children.forEach(lower), exits(b, childOfType(node, 'block') ?? node));
    default:
      children.forEach(lower);
      return UNKNOWN;
  }
}
