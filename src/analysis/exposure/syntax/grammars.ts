/** How each linked language spells calls, strings, blocks and annotated declarations. */
import { childOfType, fieldOf, type SyntaxNode } from '../../../languages/common/syntax-node.js';
import { withoutDirectives } from '../../../languages/csharp/extract/directives.js';
import { respell } from '../../../languages/kotlin/extract/respell.js';
import {
  call,
  callOf,
  concatenation,
  first,
  ignored,
  list,
  member,
  methodCall,
  name,
  pair,
  routine,
  string,
  type,
  type Grammar,
  type Lowering,
  type MarksOf,
  type Rule,
} from './lowering.js';
import { assign, compound, lastNameOf, literal, named, partsOf, type Term } from './tree.js';

/** A string without children, whose value the pattern captures. */
function token(pattern: RegExp): Rule {
  return (node, cx) => literal(cx.at(node), pattern.exec(cx.textOf(node))?.[1] ?? '');
}

const javaMarks: MarksOf = (node, cx) => cx.terms(childOfType(node, 'modifiers')?.children);

export const java: Grammar = {
  name: 'java',
  rules: {
    'identifier type_identifier': name,
    'field_access scoped_identifier': member,
    string_literal: string,
    binary_expression: concatenation('+'),
    'annotation marker_annotation': call,
    'element_value_pair variable_declarator': pair,
    element_value_array_initializer: list,
    'class_declaration record_declaration interface_declaration': type(javaMarks),
    method_declaration: routine(javaMarks),
    // Java's routes are all in annotations.
    'block constructor_body': ignored,
  },
};

/** The annotations that only white space and comments part from the declaration. */
const kotlinMarks: MarksOf = (node, cx) => {
  const { annotations, comments } = cx.whole;
  const nameStart = fieldOf(node, 'name')?.start ?? node.start;
  const before = [...annotations, ...comments].filter(({ end }) => end <= nameStart);
  const marks: Term[] = [];
  let edge = node.start;
  for (const { start, end } of before.sort((a, b) => b.start - a.start)) {
    if (cx.textOf({ start: end, end: edge }).trim() !== '') break;
    edge = Math.min(edge, start);
    if (cx.text[start] === '@') marks.unshift({ ...cx.reparse(start + 1, end), start });
  }
  return marks;
};

/** The grammar takes `$name` for text. */
const kotlinString: Rule = (node, cx) => {
  const whole = string(node, cx);
  if (!/\$\w/.test(cx.textOf(node))) return whole;
  const parts: Term[] = [];
  let pending = '';
  for (const part of [...(whole.op === 'text' ? [whole] : partsOf(whole)), literal(whole, '')]) {
    if (part.op === 'text' && part.text !== '') pending += part.text;
    else {
      const pieces = pending.split(/\$([A-Za-z_]\w*)/);
      parts.push(...pieces.map((piece, index) => (index % 2 === 0 ? literal : named)(whole, piece)), part);
      pending = '';
    }
  }
  return compound(whole, 'join', parts);
};

export const kotlin: Grammar = {
  name: 'kotlin',
  respell,
  rules: {
    identifier: name,
    'navigation_expression callable_reference': member,
    'string_literal multiline_string_literal': kotlinString,
    binary_expression: concatenation('+'),
    value_argument: pair,
    collection_literal: list,
    variable_declaration: first,
    property_declaration: (node, cx) => {
      const start = node.children.findIndex(({ type }) => type === 'variable_declaration');
      return pair({ ...node, children: node.children.slice(Math.max(start, 0)) }, cx);
    },
    // The grammar makes two calls of `f(x) { }`. A type argument is kept as the option `<>`.
    call_expression: (node, cx) => {
      const callee = first(node, cx);
      const types = childOfType(node, 'type_arguments');
      const given = cx.terms([
        ...(childOfType(node, 'value_arguments')?.children ?? []),
        childOfType(node, 'annotated_lambda'),
      ]);
      if (types) given.push(assign(named(callee, '<>'), named(cx.at(types), cx.textOf(types).slice(1, -1))));
      return callee.op === 'call'
        ? { ...callee, args: [...callee.args, ...given], ...cx.at(node) }
        : callOf(cx.at(node), callee, given);
    },
    lambda_literal: routine(),
    'class_declaration object_declaration': type(kotlinMarks),
    function_declaration: routine(kotlinMarks),
  },
};

function attributesIn(nodes: readonly SyntaxNode[], cx: Lowering): Term[] {
  return nodes.flatMap((node) => {
    if (node.type === 'attribute') return call(node, cx);
    return /^attribute_(?:list|group)$/.test(node.type) ? attributesIn(node.children, cx) : [];
  });
}

const csharpMarks: MarksOf = (node, cx) =>
  attributesIn(node.children, cx).map((mark) =>
    mark.op === 'call' ? { ...mark, callee: named(mark.callee, lastNameOf(mark).replace(/Attribute$/, '')) } : mark,
  );

export const csharp: Grammar = {
  name: 'c_sharp',
  respell: (text) => withoutDirectives(text, true),
  rules: {
    identifier: name,
    generic_name: first,
    'member_access_expression qualified_name': member,
    'string_literal interpolated_string_expression raw_string_literal': string,
    verbatim_string_literal: token(/^@"(.*)"$/s),
    interpolation: (node, cx) => first({ ...node, children: node.children.slice(1) }, cx),
    binary_expression: concatenation('+'),
    'invocation_expression object_creation_expression': call,
    'argument attribute_argument variable_declarator assignment_expression': pair,
    'initializer_expression collection_expression': list,
    array_creation_expression: (node, cx) => list(childOfType(node, 'initializer_expression') ?? node, cx),
    'class_declaration record_declaration interface_declaration': type(csharpMarks),
    'method_declaration local_function_statement lambda_expression anonymous_method_expression': routine(csharpMarks),
  },
};

const phpMarks: MarksOf = (node, cx) => attributesIn(node.children, cx);

export const php: Grammar = {
  name: 'php',
  rules: {
    'name variable_name relative_scope': name,
    qualified_name: (node, cx) => named(cx.at(node), cx.textOf(node.children.at(-1))),
    'class_constant_access_expression member_access_expression': member,
    'string encapsed_string': string,
    binary_expression: concatenation('.'),
    'function_call_expression object_creation_expression': call,
    member_call_expression: methodCall('object', 'name'),
    scoped_call_expression: methodCall('scope', 'name'),
    'require_expression require_once_expression include_expression include_once_expression': (node, cx) =>
      callOf(cx.at(node), named({ start: node.start, end: node.start + 1 }, 'require'), cx.terms(node.children)),
    'argument array_element_initializer const_element assignment_expression': pair,
    array_creation_expression: list,
    'class_declaration interface_declaration trait_declaration': type(phpMarks),
    'method_declaration function_definition anonymous_function arrow_function': routine(phpMarks),
  },
};

const rubyCall = methodCall('receiver', 'method');

/** In `get 'path' => 'target'` the key is no name, so it is the first argument, and its value is named `=>`. */
const rubyRocket: Rule = (node, cx) => {
  const made = rubyCall(node, cx);
  const rocket = fieldOf(node, 'arguments')?.children[0];
  const key = rocket?.type === 'pair' ? rocket.children[0] : undefined;
  if (made.op !== 'call' || !key || key.type.endsWith('symbol')) return made;
  const [[, value] = ['', made], ...others] = made.named ?? [];
  return { ...made, args: [cx.term(key), ...made.args], named: new Map([['=>', value], ...others]) };
};

export const ruby: Grammar = {
  name: 'ruby',
  rules: {
    'identifier constant true false nil': name,
    scope_resolution: member,
    'string bare_string bare_symbol delimited_symbol regex': string,
    'simple_symbol hash_key_symbol': token(/^:?(.*)/),
    binary: concatenation('+'),
    call: rubyRocket,
    'pair assignment': pair,
    'array string_array symbol_array hash': list,
    // A name alone as a statement is a call.
    'body_statement block_body then': (node, cx) => {
      const parts = cx.terms(node.children).map((part) => (part.op === 'name' ? callOf(part, part, []) : part));
      return compound(cx.at(node), 'sequence', parts);
    },
    lambda: ignored,
    'class module': type(),
    'method singleton_method block do_block': routine(),
  },
};

/** Attributes stand beside their item, and their arguments are bare tokens. */
const rustItems: Rule = (node, cx) => {
  const parts: Term[] = [];
  let attributes: SyntaxNode[] = [];
  for (const child of node.children) {
    if (child.type === 'attribute_item') attributes.push(...child.children);
    else {
      const term = cx.term(child);
      const decorators = term.op === 'function' ? attributes.map(({ start, end }) => cx.reparse(start, end)) : [];
      parts.push(term.op === 'function' ? { ...term, decorators } : term);
      attributes = [];
    }
  }
  return parts.length === 1 && parts[0] ? parts[0] : compound(cx.at(node), 'sequence', parts);
};

/** Of macros, only `format!` and `concat!` make a path. */
const rustMacro: Rule = (node, cx) => {
  const whole = ignored(node, cx);
  const macro = cx.textOf(node.children[0]);
  const tokens = node.children[1];
  if (!tokens || (macro !== 'format' && macro !== 'concat')) return whole;
  const given = cx.reparse(cx.at(tokens).start, whole.end);
  const values = given.op === 'list' ? [...given.parts] : [given];
  if (macro === 'concat') return compound(whole, 'join', values);
  const template = values.shift();
  if (template?.op !== 'text') return whole;
  const parts = template.text.split(/(\{\{|\}\}|\{\w*\})/).map((piece, index) => {
    if (index % 2 === 0) return literal(whole, piece);
    if (piece[0] === piece[1]) return literal(whole, piece.slice(1));
    return piece === '{}' ? (values.shift() ?? whole) : named(template, piece.slice(1, -1));
  });
  return compound(whole, 'join', parts);
};

export const rust: Grammar = {
  name: 'rust',
  rules: {
    'identifier field_identifier type_identifier self': name,
    'field_expression scoped_identifier': member,
    'generic_function generic_type': first,
    'string_literal raw_string_literal': string,
    macro_invocation: rustMacro,
    call_expression: call,
    assignment_expression: pair,
    'let_declaration const_item static_item': (node, cx) =>
      pair({ ...node, children: node.children.filter(({ field }) => /^(?:name|pattern|value)$/.test(field)) }, cx),
    tuple_expression: list,
    'function_item closure_expression': routine(),
    'source_file declaration_list': rustItems,
  },
};
