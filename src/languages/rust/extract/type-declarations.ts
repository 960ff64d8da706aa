/** Structs, unions, enums and type aliases. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type Visibility } from '../../../facts/symbol.js';
import { addMember, allOf, declared, draft, specialized, type Draft } from '../../common/build.js';
import { continueUnder } from '../../common/namespaces.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR, IMPLS, payloadName, valueName } from '../names.js';
import { withAttributes, type Item } from './attributes.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { addSymbol } from './symbols.js';
import { declareTypeParameters, walkBounds, walkType } from './types.js';

export function acceptImpls(type: Draft): void {
  continueUnder(type, 'Open', `${IMPLS}.${type.name}`);
}

export function walkDataType(cx: Context, item: Item, type: Draft): void {
  const { node } = item;
  const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
  if (!name) return;
  acceptImpls(type);
  const headEnd = !body || body.type === 'ordered_field_declaration_list' ? node.end : body.start;
  const kind = type.kind === 'enum' ? 'enum' : 'struct';
  const symbol = addSymbol(cx, item, type, { kind, name, headEnd, traits: Trait.Split });
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      declareTypeParameters(cx, node, type);
      const selfType = specialized(declared(type), type.typeParameters.map(declared));
      cx.with({ holder: { declaration: type, selfType } }, () => {
        if (kind === 'struct') return addConstructor(type, walkFields(cx, body, type));
        for (const variant of withAttributes(cx, body?.children ?? []))
          walkVariant(cx, variant, type, selfType, symbol.visibility);
      });
    }),
  );
}

function parametersFor(fields: readonly Draft[]): Draft[] {
  return fields.map(({ name, type }) => ({ ...draft('parameter', name), type }));
}

/** The fields of a literal decide its type arguments, and the types of the closures among them. */
function addConstructor(type: Draft, fields: readonly Draft[]): void {
  if (fields.length === 0) return;
  const constructor = draft('function', CONSTRUCTOR);
  constructor.parameters = parametersFor(fields);
  addMember(type, constructor);
}

/** A field that has only a position is no symbol. */
function walkFields(cx: Context, body: SyntaxNode | undefined, holder: Draft, visibility?: Visibility): Draft[] {
  if (!body) return [];
  const fields =
    body.type === 'ordered_field_declaration_list'
      ? fieldsOf(body, 'type').map((type, at) => ({ ...draft('variable', String(at)), type: walkType(cx, type) }))
      : withAttributes(cx, body.children).flatMap((item) => {
          const name = fieldOf(item.node, 'name');
          if (!name) return [];
          const field = draft('variable', cx.nameOf(name));
          const symbol = addSymbol(cx, item, field, { kind: 'field', name, headEnd: item.node.end, visibility });
          field.type = cx.facts.within(symbol, () => walkType(cx, fieldOf(item.node, 'type')));
          return field;
        });
  for (const field of fields) addMember(holder, field);
  return fields;
}

function walkVariant(cx: Context, item: Item, type: Draft, selfType: Expression, visibility: Visibility): void {
  const [name, body] = [fieldOf(item.node, 'name'), fieldOf(item.node, 'body')];
  if (!name) return;
  const variant = draft(body ? 'function' : 'variable', valueName(cx.nameOf(name)), Flag.Static);
  variant.type = selfType;
  addMember(type, variant);
  const headEnd = body?.type === 'ordered_field_declaration_list' ? body.end : name.end;
  const symbol = addSymbol(cx, item, variant, { kind: 'enum_member', name, headEnd, traits: Trait.Static, visibility });
  cx.facts.within(symbol, () => {
    walkExpression(cx, fieldOf(item.node, 'value'));
    const fields = walkFields(cx, body, variant, visibility);
    if (fields.length > 0) variant.parameters = parametersFor(fields);
    if (type.typeParameters.length === 0) return;
    for (const field of fields) addMember(type, { ...field, name: payloadName(variant.name, field.name) });
  });
}

/** An associated type that a trait leaves open is known by its bounds. */
export function walkTypeAlias(cx: Context, item: Item, alias: Draft, visibility?: Visibility): void {
  const { node } = item;
  const name = fieldOf(node, 'name');
  if (!name) return;
  const symbol = addSymbol(cx, item, alias, { kind: 'type', name, headEnd: node.end, visibility });
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      declareTypeParameters(cx, node, alias);
      const written = fieldOf(node, 'type');
      alias.type = written ? walkType(cx, written) : allOf(walkBounds(cx, fieldOf(node, 'bounds')));
    }),
  );
}
