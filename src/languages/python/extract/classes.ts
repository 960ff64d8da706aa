import { Trait } from '../../../facts/symbol.js';
import { addMember, declared, draft, operation } from '../../common/build.js';
import { Scope } from '../../common/scope.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { declareTypeParameters, walkAnnotation } from './annotations.js';
import { introduce } from './bindings.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { decoratorTexts, walkDecorators } from './functions.js';
import { walkBlock } from './statements.js';
import { lastNameOf } from './syntax.js';

const ENUM_BASES = /^(?:Int|Str)?(?:Enum|Flag)$/;

export function walkClass(cx: Context, node: SyntaxNode, decorators: readonly SyntaxNode[]): void {
  const [name, body, superclasses] = [fieldOf(node, 'name'), fieldOf(node, 'body'), fieldOf(node, 'superclasses')];
  if (!name) return;
  const [bases, keywords] = [false, true].map((isKeyword) =>
    (superclasses?.children ?? []).filter(
      ({ type }) => (type === 'keyword_argument' || type === 'dictionary_splat') === isKeyword,
    ),
  );
  const baseNames = (bases ?? []).map((base) => lastNameOf(cx, base));
  const isProtocol = baseNames.includes('Protocol');
  const isEnum = baseNames.some((base) => ENUM_BASES.test(base));
  const declaration = draft(isProtocol ? 'interface' : 'class', cx.textOf(name));
  const start = (decorators[0] ?? node).start;
  const typeParameters = fieldOf(node, 'type_parameters');
  const symbol = cx.facts.addSymbol(
    {
      name: declaration.name,
      kind: isProtocol ? 'interface' : isEnum ? 'enum' : 'class',
      visibility: cx.visibilityOf(declaration.name),
      at: name.start,
      start,
      end: node.end,
      signature: cx.snippet(node.start, (superclasses ?? typeParameters ?? name).end),
      documentation: cx.documentationOf(start, body),
      decorators: decoratorTexts(cx, decorators),
      traits: baseNames.includes('ABC') ? Trait.Abstract : 0,
    },
    declaration,
  );
  cx.facts.within(symbol, () => {
    walkDecorators(cx, decorators);
    const closure = typeParameters ? new Scope('block', cx.closureScope) : cx.closureScope;
    cx.inScope(typeParameters ? closure : cx.scope, () => {
      declareTypeParameters(cx, typeParameters, declaration);
      const types = (bases ?? []).flatMap((base, index) =>
        baseNames[index] === 'object' ? [] : walkAnnotation(cx, base, 'extends'),
      );
      // `Generic[K, V]` fixes the order of the type parameters, wherever it stands.
      declaration.bases = types.toSorted((a, b) => Number(b.name === 'Generic') - Number(a.name === 'Generic'));
      for (const keyword of keywords ?? []) walkExpression(cx, keyword);
    });
    introduce(cx, declaration);
    const outer = { classFrame: cx.classFrame, method: cx.method };
    const scope = new Scope('class', closure);
    cx.classFrame = { declaration, symbol, scope, bodyNames: namesBoundIn(cx, body), fields: new Map(), isEnum };
    cx.method = undefined;
    const before = cx.flow.state;
    cx.inScope(scope, () => walkBlock(cx, body, 0));
    const isTypedDict = baseNames.some(
      (base) => base === 'TypedDict' || cx.scope.find(base)?.members.some(({ name }) => name.startsWith('[')),
    );
    for (const field of isTypedDict ? declaration.members.slice() : []) {
      const key = draft('alias', `[${field.name}]`);
      key.values = [declared(field)];
      addMember(declaration, key);
    }
    // A named tuple is taken apart by the order of its fields.
    const fieldTypes = baseNames.includes('NamedTuple')
      ? declaration.members.flatMap(({ kind, type }) => (kind === 'variable' && type) || [])
      : [];
    if (fieldTypes.length > 0) declaration.bases = [operation('tuple', undefined, fieldTypes), ...declaration.bases];
    cx.flow.state = before;
    Object.assign(cx, outer);
  });
}

function namesBoundIn(cx: Context, block: SyntaxNode | undefined, names = new Set<string>()): Set<string> {
  for (const node of block?.children ?? []) {
    const name =
      node.type === 'assignment'
        ? fieldOf(node, 'left')
        : node.type.endsWith('_definition')
          ? fieldOf(node, 'name')
          : undefined;
    if (name) names.add(cx.textOf(name));
    if (/^(?:assignment|decorated_definition|block)$|_statement$|_clause$/.test(node.type))
      namesBoundIn(cx, node, names);
  }
  return names;
}
