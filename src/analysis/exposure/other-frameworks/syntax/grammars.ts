/** How each language spells calls, strings, blocks and annotated declarations. */
import { childOfType, fieldOf, type SyntaxNode } from '../../../../languages/common/syntax-node.js';
import { withoutDirectives } from '../../../../languages/csharp/extract/directives.js';
import { respell } from '../../../../languages/kotlin/extract/respell.js';
import {
  call,
  concatenation,
  declaration,
  first,
  lambda,
  list,
  member,
  methodCall,
  name,
  pair,
  string,
  type Grammar,
  type Lowering,
  type MarksOf,
  type Rule,
} from './lowering.js';
import { itemsOf, type Term } from './term.js';

/** A string without children, whose value the pattern captures. */
function token(pattern: RegExp): Rule {
  return (node, cx) => cx.make('text', node, { name: pattern.exec(cx.textOf(node))?.[1] ?? '' });
}

const javaMarks: MarksOf = (node, cx) => cx.all(childOfType(node, 'modifiers')?.children);

const java: Grammar = {
  name: 'java',
  rules: {
    'identifier type_identifier': name,
    'field_access scoped_identifier': member,
    string_literal: string,
    binary_expression: concatenation('+'),
    'annotation marker_annotation': call,
    'element_value_pair variable_declarator': pair,
    'field_declaration constant_declaration element_value_array_initializer': list,
    'class_declaration record_declaration': declaration('type', javaMarks),
    interface_declaration: declaration('interface', javaMarks),
    method_declaration: declaration('function', javaMarks),
    // Java's routes are all in annotations.
    'block constructor_body': (node, cx) => cx.make('other', node),
  },
};

/** The annotations that only white space and comments part from the declaration. */
const kotlinMarks: MarksOf = (node, cx) => {
  const { annotations, tree } = cx.whole;
  const nameStart = fieldOf(node, 'name')?.start ?? node.start;
  const before = [...annotations, ...(tree?.comments ?? [])].filter(({ end }) => end <= nameStart);
  const marks: Term[] = [];
  let edge = node.start;
  for (const { start, end } of before.sort((a, b) => b.start - a.start)) {
    if (cx.textOf({ start: end, end: edge }).trim() !== '') break;
    edge = Math.min(edge, start);
    if (cx.source.text[start] === '@') marks.unshift({ ...cx.reparse(start + 1, end), start });
  }
  return marks;
};

/** The grammar takes `$name` for text. */
const kotlinString: Rule = (node, cx) => {
  const whole = string(node, cx);
  if (!/\$\w/.test(cx.textOf(node))) return whole;
  const parts: Term[] = [];
  let pending = '';
  const flush = (): void => {
    for (const [index, piece] of pending.split(/\$([A-Za-z_]\w*)/).entries())
      parts.push(cx.make(index % 2 === 0 ? 'text' : 'name', node, { name: piece }));
    pending = '';
  };
  for (const part of whole.kind === 'text' ? [whole] : whole.parts) {
    if (part.kind === 'text') pending += part.name;
    else {
      flush();
      parts.push(part);
    }
  }
  flush();
  return cx.make('join', node, { parts });
};

const kotlin: Grammar = {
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
      const parts = cx.all([
        ...(childOfType(node, 'value_arguments')?.children ?? []),
        childOfType(node, 'annotated_lambda'),
      ]);
      if (types) {
        const type = cx.make('name', types, { name: cx.textOf(types).slice(1, -1) });
        parts.unshift(cx.make('pair', types, { name: '<>', parts: [type] }));
      }
      const { name: called, at, receiver } = callee;
      return cx.make('call', node, { name: called, at, receiver, parts: [...callee.parts, ...parts] });
    },
    lambda_literal: (node, cx) => cx.make('lambda', node, { parts: cx.all(node.children) }),
    'class_declaration object_declaration': (node, cx) => {
      const head = cx.textOf({ start: node.start, end: fieldOf(node, 'name')?.start ?? node.start });
      return declaration(/\binterface\s*$/.test(head) ? 'interface' : 'type', kotlinMarks)(node, cx);
    },
    function_declaration: declaration('function', kotlinMarks),
  },
};

function attributesIn(nodes: readonly SyntaxNode[], cx: Lowering): Term[] {
  return nodes.flatMap((node) => {
    if (node.type === 'attribute') return call(node, cx);
    return /^attribute_(?:list|group)$/.test(node.type) ? attributesIn(node.children, cx) : [];
  });
}

const csharpMarks: MarksOf = (node, cx) =>
  attributesIn(node.children, cx).map((mark) => ({ ...mark, name: mark.name.replace(/Attribute$/, '') }));

const csharp: Grammar = {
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
    array_creation_expression: (node, cx) => list(childOfType(node, 'initializer_expression') ?? node, cx),
    'lambda_expression anonymous_method_expression': (node, cx) => ({
      ...lambda(node, cx),
      marks: csharpMarks(node, cx),
    }),
    'class_declaration record_declaration': declaration('type', csharpMarks),
    interface_declaration: declaration('interface'),
    'method_declaration local_function_statement': declaration('function', csharpMarks),
  },
};

const phpMarks: MarksOf = (node, cx) => attributesIn(node.children, cx);

const php: Grammar = {
  name: 'php',
  rules: {
    'name variable_name relative_scope': name,
    qualified_name: (node, cx) => ({ ...member(node, cx), receiver: undefined }),
    'class_constant_access_expression member_access_expression': member,
    'string encapsed_string': string,
    binary_expression: concatenation('.'),
    'function_call_expression object_creation_expression': call,
    member_call_expression: methodCall('object', 'name'),
    scoped_call_expression: methodCall('scope', 'name'),
    'require_expression require_once_expression include_expression include_once_expression': (node, cx) =>
      cx.make('call', node, { name: 'require', parts: cx.all(node.children) }),
    'argument array_element_initializer const_element assignment_expression': pair,
    array_creation_expression: list,
    'anonymous_function arrow_function': lambda,
    class_declaration: declaration('type', phpMarks),
    'interface_declaration trait_declaration': declaration('interface'),
    'method_declaration function_definition': declaration('function', phpMarks),
  },
};

const ruby: Grammar = {
  name: 'ruby',
  rules: {
    'identifier constant true false nil': name,
    scope_resolution: member,
    'string bare_string bare_symbol delimited_symbol regex': string,
    'simple_symbol hash_key_symbol': token(/^:?(.*)/),
    binary: concatenation('+'),
    call: methodCall('receiver', 'method'),
    'pair assignment': pair,
    'array string_array symbol_array hash': list,
    'block do_block': lambda,
    lambda: (node, cx) => cx.make('other', node),
    class: declaration('type'),
    module: declaration('interface'),
    'method singleton_method': declaration('function'),
  },
};

/** Attributes stand beside their item, and their arguments are bare tokens. */
const rustItems: Rule = (node, cx) => {
  const parts: Term[] = [];
  let attributes: SyntaxNode[] = [];
  for (const child of node.children) {
    if (child.type === 'attribute_item') attributes.push(...child.children);
    else {
      const term = cx.lower(child);
      const marks = term.kind === 'function' ? attributes.map(({ start, end }) => cx.reparse(start, end)) : [];
      parts.push({ ...term, marks });
      attributes = [];
    }
  }
  return cx.make('other', node, { parts });
};

/** Of macros, only `format!` and `concat!` make a path. */
const rustMacro: Rule = (node, cx) => {
  const whole = cx.make('other', node);
  const macro = cx.textOf(node.children[0]);
  const tokens = node.children[1];
  if (!tokens || (macro !== 'format' && macro !== 'concat')) return whole;
  const values = [...itemsOf(cx.reparse(whole.start + tokens.start - node.start, whole.end))];
  if (macro === 'concat') return cx.make('join', node, { parts: values });
  const template = (values.shift() ?? first(tokens, cx)).name;
  const parts = template.split(/(\{\{|\}\}|\{\w*\})/).map((piece, index) => {
    if (index % 2 === 0) return cx.make('text', node, { name: piece });
    if (piece[0] === piece[1]) return cx.make('text', node, { name: piece.slice(1) });
    return piece === '{}' ? (values.shift() ?? whole) : cx.make('name', node, { name: piece.slice(1, -1) });
  });
  return cx.make('join', node, { parts });
};

const rust: Grammar = {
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
    closure_expression: lambda,
    function_item: declaration('function'),
    'source_file declaration_list': rustItems,
  },
};

export const GRAMMARS = { java, kotlin, csharp, php, ruby, rust };

export type LanguageName = keyof typeof GRAMMARS;
