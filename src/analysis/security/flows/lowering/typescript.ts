/** TypeScript and JavaScript to the form. */
import { visitorKeys, type ArrowFunctionExpression, type Class, type Function, type Node } from 'oxc-parser';
import { parseMarkup } from '../../../../languages/typescript/components/markup.js';
import { isNestedTooDeeply } from '../../../../languages/typescript/extract/parsing/nesting.js';
import { parseTolerantly } from '../../../../languages/typescript/extract/parsing/recovery.js';
import { constant, UNKNOWN, type Field, type FileForm, type Value } from '../form.js';
import { FormBuilder, type Branch } from './builder.js';

export function lowerTypeScript(text: string, dialect: string): FileForm {
  const code = /^(?:vue|svelte)/.test(dialect) ? scriptsOf(text) : text;
  if (isNestedTooDeeply(code)) throw new Error('nested too deeply');
  const { program, errorOffsets } = parseTolerantly(code, dialect === 'js' ? 'jsx' : dialect === 'tsx' ? 'tsx' : 'ts');
  const b = new FormBuilder(text);
  lower(b, program);
  return b.finish(errorOffsets.length > 0);
}

function scriptsOf(text: string): string {
  let code = '';
  for (const { name, content } of parseMarkup(text).roots)
    if (name === 'script') code = code.padEnd(content.start) + text.slice(content.start, content.end);
  return code;
}

function imported(specifier: string, name = 'default'): Value {
  const module = specifier.replace(/^node:/, '');
  return { op: 'import', name: name === 'default' ? module : `${module}.${name}` };
}

function exits(node: Node | undefined): boolean {
  if (node?.type === 'BlockStatement') return exits(node.body.at(-1));
  return node !== undefined && /^(?:Return|Throw|Continue)Statement$/.test(node.type);
}

function keyOf(b: FormBuilder, key: Node): string {
  return key.type === 'Literal' ? String(key.value) : b.textOf(key);
}

function typeOf(b: FormBuilder, node: Node | null | undefined): Value | undefined {
  if (!node) return undefined;
  if (node.type === 'TSTypeAnnotation') return typeOf(b, node.typeAnnotation);
  if (node.type === 'TSTypeReference') return typeOf(b, node.typeName);
  if (node.type === 'TSQualifiedName') return b.member(typeOf(b, node.left) ?? UNKNOWN, node.right);
  return /^(?:Identifier|TSNumberKeyword|TSBooleanKeyword)$/.test(node.type) ? b.name(node) : undefined;
}

function bind(b: FormBuilder, pattern: Node | null, value: Value, whole: Node, declares: boolean): void {
  if (!pattern) return;
  if (pattern.type === 'ObjectPattern') {
    for (const each of pattern.properties) {
      if (each.type === 'RestElement') bind(b, each.argument, value, whole, declares);
      else bind(b, each.value, b.member(value, each.key, keyOf(b, each.key)), whole, declares);
    }
  } else if (pattern.type === 'ArrayPattern') {
    pattern.elements.forEach((each, at) => each && bind(b, each, b.member(value, each, String(at)), whole, declares));
  } else if (pattern.type === 'AssignmentPattern') {
    bind(b, pattern.left, { op: 'either', items: [value, lower(b, pattern.right)] }, whole, declares);
  } else if (pattern.type === 'RestElement') bind(b, pattern.argument, value, whole, declares);
  else if (pattern.type === 'Identifier') {
    if (declares) b.declare(pattern.name, pattern, { type: typeOf(b, pattern.typeAnnotation) });
    b.assign(b.name(pattern, pattern.name), value, whole);
  } else b.assign(lower(b, pattern), value, whole);
}

function lowerFunction(b: FormBuilder, node: Function | ArrowFunctionExpression, key?: Node, marks?: Value[]): Value {
  const id = key ?? node.id;
  const name = id?.type === 'Identifier' ? id.name : id ? keyOf(b, id) : '';
  return b.inRoutine(node, { name, at: (id ?? node).start, isMethod: !!marks, marks: marks ?? [] }, () => {
    node.params.forEach((outer, index) => {
      const whole = outer.type === 'TSParameterProperty' ? outer.parameter : outer;
      const pattern =
        whole.type === 'AssignmentPattern' ? whole.left : whole.type === 'RestElement' ? whole.argument : whole;
      const own = pattern.type === 'Identifier' ? pattern.name : `argument ${index + 1}`;
      const type = typeOf(b, pattern.typeAnnotation);
      const decorators = (outer.decorators ?? []).map((each) => lower(b, each.expression));
      b.declare(own, pattern, { type, parameter: { index, isRest: whole.type === 'RestElement', marks: decorators } });
      if (pattern.type !== 'Identifier') bind(b, pattern, b.name(pattern, own), pattern, true);
      if (outer.type !== 'TSParameterProperty') return;
      b.assign(b.member(b.self(), pattern, own), b.name(pattern, own), pattern);
      if (type) b.form.fieldTypes[`${b.owner}.${own}`] = type;
    });
    const body = lower(b, node.body);
    if (node.expression) b.returns(body);
  });
}

/** A function takes the name of what it is assigned to, as its symbol does. */
function lowerNamed(b: FormBuilder, node: Node | null, key: Node, marks?: Value[]): Value {
  const isFunction = node?.type === 'ArrowFunctionExpression' || node?.type === 'FunctionExpression';
  return isFunction ? lowerFunction(b, node, key, marks) : lower(b, node);
}

function lowerClass(b: FormBuilder, node: Class): Value {
  return b.inClass(node.id?.name ?? 'class', () => {
    for (const each of node.body.body) {
      if (each.type === 'MethodDefinition') {
        lowerFunction(
          b,
          each.value,
          each.key,
          each.decorators.map(({ expression }) => lower(b, expression)),
        );
      } else if (each.type === 'PropertyDefinition') {
        const type = typeOf(b, each.typeAnnotation);
        if (type) b.form.fieldTypes[`${b.owner}.${keyOf(b, each.key)}`] = type;
        if (each.value) b.assign(b.member(b.self(), each.key), lowerNamed(b, each.value, each.key, []), each);
      } else lower(b, each);
    }
  });
}

function lowerChildren(b: FormBuilder, node: Node): Value {
  for (const key of visitorKeys[node.type] ?? []) {
    const child = Reflect.get(node, key) as Node | null | (Node | null)[];
    for (const each of Array.isArray(child) ? child : [child]) lower(b, each);
  }
  return UNKNOWN;
}

function armOf(b: FormBuilder, node: Node | null): Branch | undefined {
  return node ? { start: node.start, end: node.end, exits: exits(node), walk: () => lower(b, node) } : undefined;
}

function lower(b: FormBuilder, node: Node | null | undefined): Value {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'Identifier':
      return node.name === 'undefined' ? constant('') : b.name(node, node.name);
    case 'Literal':
      return b.literal(typeof node.value === 'string' ? node.value : b.textOf(node));
    case 'ThisExpression':
    case 'Super':
      return b.self();
    case 'TemplateLiteral': {
      const items = node.quasis.flatMap(({ value }, at) => [
        b.literal(value.raw),
        ...(node.expressions[at] ? [lower(b, node.expressions[at])] : []),
      ]);
      return items.length === 1 ? (items[0] ?? UNKNOWN) : { op: 'concat', items };
    }
    case 'TaggedTemplateExpression':
      // A tag is given the parts apart, and those for SQL and shells quote them.
      lowerChildren(b, node);
      return constant('');
    case 'MemberExpression':
      return node.computed
        ? b.subscript(lower(b, node.object), lower(b, node.property), node.property)
        : b.member(lower(b, node.object), node.property);
    case 'CallExpression':
    case 'NewExpression': {
      const args = node.arguments.map((each) => lower(b, each));
      if (b.textOf(node.callee) === 'require' && args[0]?.op === 'constant') return imported(args[0].text);
      return b.call(lower(b, node.callee), args, node);
    }
    case 'ImportExpression':
      return node.source.type === 'Literal' ? imported(String(node.source.value)) : lowerChildren(b, node);
    case 'ImportDeclaration':
      for (const each of node.specifiers) {
        const name = each.type === 'ImportSpecifier' ? keyOf(b, each.imported) : undefined;
        b.define(each.local.name, each.local, imported(node.source.value, name));
      }
      return UNKNOWN;
    case 'TSImportEqualsDeclaration':
      if (node.moduleReference.type === 'TSExternalModuleReference')
        b.define(node.id.name, node.id, imported(node.moduleReference.expression.value));
      return UNKNOWN;
    case 'ChainExpression':
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
      return lower(b, node.expression);
    case 'AwaitExpression':
      return lower(b, node.argument);
    case 'SpreadElement':
      return { op: 'spread', object: lower(b, node.argument) };
    case 'UnaryExpression': {
      const operand = lower(b, node.argument);
      return node.operator === '!' ? b.not(operand) : constant('');
    }
    case 'BinaryExpression':
    case 'LogicalExpression':
      return b.binary(node.operator, lower(b, node.left), lower(b, node.right));
    case 'ConditionalExpression':
      return b.choice(lower(b, node.test), node, [
        [node.consequent, () => lower(b, node.consequent)],
        [node.alternate, () => lower(b, node.alternate)],
      ]);
    case 'ArrayExpression':
      return { op: 'list', items: node.elements.map((each) => lower(b, each)) };
    case 'ObjectExpression': {
      const fields = node.properties.map((each): Field => {
        if (each.type === 'SpreadElement') return { name: '', value: lower(b, each.argument) };
        return b.field(each.computed ? '' : keyOf(b, each.key), lowerNamed(b, each.value, each.key), each.key);
      });
      return { op: 'record', fields };
    }
    case 'AssignmentExpression': {
      const value = lowerNamed(b, node.right, node.left.type === 'MemberExpression' ? node.left.property : node.left);
      const operator = node.operator.slice(0, -1);
      bind(b, node.left, operator === '' ? value : b.binary(operator, lower(b, node.left), value), node, false);
      return value;
    }
    case 'VariableDeclarator':
      bind(b, node.id, node.init ? lowerNamed(b, node.init, node.id) : constant(''), node, true);
      return UNKNOWN;
    case 'FunctionDeclaration':
      if (!node.id) return lowerFunction(b, node);
      b.define(node.id.name, node.id, lowerFunction(b, node));
      return UNKNOWN;
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return lowerFunction(b, node);
    case 'ClassDeclaration':
    case 'ClassExpression':
      if (node.id) b.declare(node.id.name, node.id);
      return lowerClass(b, node);
    case 'ReturnStatement':
      return node.argument ? b.returns(lower(b, node.argument)) : UNKNOWN;
    case 'IfStatement':
      b.branch(lower(b, node.test), node, armOf(b, node.consequent), armOf(b, node.alternate));
      return UNKNOWN;
    case 'BlockStatement':
      // A `var` outlives its block.
      return node.body.some((each) => each.type === 'VariableDeclaration' && each.kind === 'var')
        ? lowerChildren(b, node)
        : b.inScope(() => lowerChildren(b, node));
    case 'ForOfStatement':
    case 'ForInStatement':
      return b.inScope(() =>
        b.inBlock(node, () => {
          const { left, right } = node;
          const declared = left.type === 'VariableDeclaration' ? left.declarations[0]?.id : undefined;
          bind(b, declared ?? left, { op: 'element', object: lower(b, right) }, right, declared !== undefined);
          lower(b, node.body);
        }),
      );
    case 'ForStatement':
    case 'WhileStatement':
    case 'SwitchCase':
    case 'CatchClause':
      return b.inBlock(node, () => lowerChildren(b, node));
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSDeclareFunction':
      return UNKNOWN;
    default:
      return lowerChildren(b, node);
  }
}
