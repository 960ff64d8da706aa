import type * as Ast from 'oxc-parser';
import { isNestedTooDeeply } from '../../../languages/typescript/extract/parsing/nesting.js';
import { parse, type Grammar } from '../../../languages/typescript/extract/parsing/parse.js';
import {
  assign,
  compound,
  EXPORTS,
  literal,
  memberOf,
  named,
  spanOf,
  type Parameter,
  type Span,
  type Step,
  type Term,
} from './tree.js';

type Maybe = Ast.Node | null | undefined;

// This parse is on the main thread, whose stack is far smaller than a worker's.
const MAX_LEVELS = 1500;

export function readJavaScript(text: string, path: string): Step[] | undefined {
  if (isNestedTooDeeply(text, MAX_LEVELS)) return undefined;
  const grammar: Grammar = /\.[cm]?ts$/.test(path) ? 'ts' : /\.[cm]?jsx?$/.test(path) ? 'jsx' : 'tsx';
  const { program, isAbandoned } = parse(text, grammar);
  if (isAbandoned) return undefined;
  const top = { start: 0, end: 0 };
  return [assign(named(top, EXPORTS), { op: 'record', fields: new Map(), ...top }), ...stepsOf(program.body)];
}

function isHoisted(node: Ast.Node): boolean {
  if (node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration')
    return node.declaration?.type === 'FunctionDeclaration';
  return node.type === 'FunctionDeclaration' || node.type === 'ImportDeclaration';
}

function stepsOf(nodes: readonly Ast.Node[]): Step[] {
  return [...nodes.filter(isHoisted), ...nodes.filter((node) => !isHoisted(node))].flatMap(step);
}

function maybe(...nodes: Maybe[]): Step[] {
  return nodes.map((node) => ({ op: 'block', body: step(node), isConditional: true }));
}

function exported(at: Span, name: string, value: Term): Term {
  return assign(memberOf(at, named(at, EXPORTS), name), value);
}

function keyOf(node: Ast.Node): string {
  if (node.type === 'Identifier' || node.type === 'PrivateIdentifier') return node.name;
  return node.type === 'Literal' ? String(node.value) : '';
}

function imported(at: Span, specifier: string, name?: string): Term {
  return { op: 'import', specifier, ...(name === undefined ? {} : { name }), ...spanOf(at) };
}

function step(node: Maybe): Step[] {
  switch (node?.type) {
    case 'ExpressionStatement':
      return [term(node.expression)];
    case 'VariableDeclaration':
      return node.declarations.map(({ id, init }) => assign(term(id), init ? term(init) : compound(id, 'other')));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return [node.id ? assign(term(node.id), term(node)) : term(node)];
    case 'TSEnumDeclaration': {
      const fields = new Map(node.body.members.map((each) => [keyOf(each.id), term(each.initializer ?? each)]));
      return [assign(term(node.id), { op: 'record', fields, ...spanOf(node) })];
    }
    case 'ImportDeclaration':
      return node.specifiers.map((each) => {
        const name = each.type === 'ImportSpecifier' ? keyOf(each.imported) : 'default';
        const isWhole = each.type === 'ImportNamespaceSpecifier';
        return assign(term(each.local), imported(each, node.source.value, isWhole ? undefined : name));
      });
    case 'TSImportEqualsDeclaration':
      return node.moduleReference.type === 'TSExternalModuleReference'
        ? [assign(term(node.id), imported(node, node.moduleReference.expression.value))]
        : [];
    case 'TSExportAssignment':
      return [assign(named(node, EXPORTS), term(node.expression), false)];
    case 'ExportAllDeclaration': {
      const module = imported(node, node.source.value);
      return [node.exported ? exported(node, keyOf(node.exported), module) : { op: 'open', module }];
    }
    case 'ExportDefaultDeclaration': {
      const { declaration } = node;
      const id = 'id' in declaration && declaration.type.endsWith('Declaration') ? declaration.id : undefined;
      return [...(id ? step(declaration) : []), exported(node, 'default', term(id ?? declaration))];
    }
    case 'ExportNamedDeclaration':
      // A declared name is found among the file's own.
      return [
        ...step(node.declaration),
        ...node.specifiers.map(({ local, exported: name }) =>
          exported(name, keyOf(name), node.source ? imported(local, node.source.value, keyOf(local)) : term(local)),
        ),
      ];
    case 'ReturnStatement':
      return node.argument ? [{ op: 'return', value: term(node.argument) }] : [];
    case 'BlockStatement':
      return [{ op: 'block', body: stepsOf(node.body), isConditional: false }];
    case 'IfStatement':
      return maybe(node.consequent, node.alternate);
    case 'TryStatement':
      return [...step(node.block), ...maybe(node.handler?.body), ...step(node.finalizer)];
    case 'SwitchStatement':
      return maybe(...node.cases.flatMap((each) => each.consequent));
    case 'ForOfStatement': {
      const target = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left;
      return [{ op: 'each', target: term(target ?? node), list: term(node.right), body: step(node.body) }];
    }
    case 'ForInStatement':
    case 'ForStatement':
    case 'WhileStatement':
      return maybe(node.body);
    default:
      return [];
  }
}

function typeOf(annotation: Ast.TSTypeAnnotation | null | undefined): Term | undefined {
  const type = annotation?.typeAnnotation;
  return type?.type === 'TSTypeReference' ? term(type.typeName) : undefined;
}

function parameterOf(node: Ast.ParamPattern): Parameter {
  if (node.type === 'TSParameterProperty') return parameterOf(node.parameter);
  if (node.type === 'RestElement') return { target: term(node.argument), isRest: true };
  if (node.type === 'AssignmentPattern') return { target: term(node.left), fallback: term(node.right) };
  return { target: term(node), type: typeOf(node.typeAnnotation) };
}

function decoratorsOf(node: { decorators?: readonly Ast.Decorator[] }): Term[] {
  return (node.decorators ?? []).map(({ expression }) => term(expression));
}

function functionOf(node: Ast.Function | Ast.ArrowFunctionExpression, method?: Ast.MethodDefinition): Term {
  const { body } = node;
  // `constructor(private app: Express)` also fills a field.
  const fields = node.params.flatMap((each) => {
    const { target } = each.type === 'TSParameterProperty' ? parameterOf(each) : {};
    return target?.op === 'name' ? assign(memberOf(each, named(each, 'this'), target.name), target) : [];
  });
  return {
    op: 'function',
    name: method ? keyOf(method.key) : (node.id?.name ?? ''),
    parameters: node.params.map(parameterOf),
    body: !body
      ? []
      : body.type === 'BlockStatement'
        ? [...fields, ...stepsOf(body.body)]
        : [{ op: 'return', value: term(body) }],
    decorators: method ? decoratorsOf(method) : [],
    self: node.type === 'ArrowFunctionExpression' ? undefined : 'this',
    ...spanOf(method ?? node),
  };
}

function classOf(node: Ast.Class): Term {
  const types = new Map<string, Term>();
  const body = node.body.body.flatMap((member) => {
    if (member.type !== 'MethodDefinition' && member.type !== 'PropertyDefinition') return [];
    const name = named(member.key, keyOf(member.key));
    if ('kind' in member) return assign(name, functionOf(member.value, member));
    const type = typeOf(member.typeAnnotation);
    if (type) types.set(keyOf(member.key), type);
    return member.value ? assign(name, term(member.value)) : [];
  });
  const bases = node.superClass ? [term(node.superClass)] : [];
  return {
    op: 'class',
    name: node.id?.name ?? '',
    bases,
    body,
    types,
    decorators: decoratorsOf(node),
    ...spanOf(node),
  };
}

function term(node: Ast.Node): Term {
  switch (node.type) {
    case 'Identifier':
      return named({ start: node.start, end: node.start + node.name.length }, node.name);
    case 'ThisExpression':
      return named(node, 'this');
    case 'Literal':
      if ('regex' in node) return literal(node, `/${node.regex.pattern}/`);
      return node.value === null ? compound(node, 'other') : literal(node, String(node.value));
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap((quasi, at) => {
        const hole = node.expressions[at];
        return [literal(quasi, quasi.value.cooked ?? ''), ...(hole ? [term(hole)] : [])];
      });
      return compound(node, 'join', parts);
    }
    case 'BinaryExpression':
      return compound(node, node.operator === '+' ? 'join' : 'other', [term(node.left), term(node.right)]);
    case 'LogicalExpression':
      return compound(node, node.operator === '&&' ? 'other' : 'either', [term(node.left), term(node.right)]);
    case 'ConditionalExpression':
      return compound(node, 'either', [term(node.consequent), term(node.alternate)]);
    case 'SequenceExpression':
      return compound(node, 'other', node.expressions.map(term));
    case 'TSQualifiedName':
      return memberOf(node, term(node.left), node.right.name);
    case 'MemberExpression': {
      const name = keyOf(node.property);
      if (node.computed && node.property.type !== 'Literal')
        return { op: 'index', object: term(node.object), key: term(node.property), ...spanOf(node) };
      return name === EXPORTS && keyOf(node.object) === 'module'
        ? named(node, EXPORTS)
        : memberOf(node, term(node.object), name);
    }
    case 'ImportExpression':
      return node.source.type === 'Literal' ? imported(node, keyOf(node.source)) : compound(node, 'other');
    case 'CallExpression':
    case 'NewExpression': {
      const [first] = node.arguments;
      if (keyOf(node.callee) === 'require' && first?.type === 'Literal') return imported(node, keyOf(first));
      return { op: 'call', callee: term(node.callee), args: node.arguments.map(term), ...spanOf(node) };
    }
    case 'ArrayExpression':
    case 'ArrayPattern':
      return compound(
        node,
        'list',
        node.elements.map((each) => (each ? term(each) : compound(node, 'other'))),
      );
    case 'SpreadElement':
      return { op: 'spread', list: term(node.argument), ...spanOf(node) };
    case 'ObjectExpression':
    case 'ObjectPattern': {
      const fields = new Map<string, Term>();
      for (const each of node.properties)
        if (each.type === 'Property' && !each.computed) fields.set(keyOf(each.key), term(each.value));
      return { op: 'record', fields, ...spanOf(node) };
    }
    case 'AssignmentPattern':
      return term(node.left);
    case 'AssignmentExpression': {
      const [target, value] = [term(node.left), term(node.right)];
      return assign(target, node.operator === '+=' ? compound(node, 'join', [target, value]) : value, false);
    }
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return functionOf(node);
    case 'ClassDeclaration':
    case 'ClassExpression':
      return classOf(node);
    case 'AwaitExpression':
      return term(node.argument);
    case 'UnaryExpression':
      return compound(node, 'other', [term(node.argument)]);
    case 'ParenthesizedExpression':
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
      return term(node.expression);
    default:
      return compound(node, 'other');
  }
}
