/** Classes, interfaces, enums, records and annotation types. */
import { Flag, SpecialName } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import { addExport, addMember, builtin, declared, draft, type Draft } from '../../common/build.js';
import { publish } from '../../common/namespaces.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR } from '../names.js';
import type { Context } from './context.js';
import { addGeneratedMembers } from './lombok.js';
import { declareComponents, membersIn, walkMembers } from './members.js';
import { addSymbol, hasModifier, headOf, walkAnnotations } from './symbols.js';
import { declareTypeParameters, walkType } from './types.js';

const KINDS: ReadonlyMap<string, SymbolKind & ('class' | 'interface' | 'enum')> = new Map([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['annotation_type_declaration', 'interface'],
  ['enum_declaration', 'enum'],
] as const);

export function isTypeDeclaration({ type }: SyntaxNode): boolean {
  return KINDS.has(type);
}

export function walkTypeDeclaration(cx: Context, node: SyntaxNode, holder: Draft | undefined): void {
  const [name, body, kind] = [fieldOf(node, 'name'), fieldOf(node, 'body'), KINDS.get(node.type)];
  if (!name || !body || !kind) return;
  const type = draft(kind, cx.textOf(name));
  if (holder) addMember(holder, type);
  else if (cx.isInFunction) cx.declare(type);
  else {
    addExport(cx.facts.module, type);
    publish(cx.facts, cx.namespace, type);
  }
  const traits = kind === 'interface' ? Trait.Nominal : hasModifier(node, 'abstract') ? Trait.Abstract : 0;
  const symbol = addSymbol(cx, node, type, { kind, name, signature: headOf(cx, node, body.start), traits });
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      declareTypeParameters(cx, node, type);
      type.bases = [...(kind === 'enum' ? [builtin('Enum', declared(type))] : []), ...walkBases(cx, node)];
      if (kind === 'class' && !fieldOf(node, 'superclass')) cx.extendingNothing.add(type);
      cx.inType(type, () => {
        walkAnnotations(cx, node);
        for (const permitted of childOfType(node, 'permits')?.children[0]?.children ?? []) walkType(cx, permitted);
        const canonical = declareComponents(cx, node, type);
        const members = membersIn(body);
        const abstract = walkMembers(cx, node, members, type);
        if (cx.usesLombok) addGeneratedMembers(cx, node, members, type);
        if (kind === 'interface') addCallSignature(type, abstract);
        else addImplicitConstructor(type, canonical);
      });
    }),
  );
}

function walkBases(cx: Context, node: SyntaxNode): Expression[] {
  const listed = (clause: string): readonly SyntaxNode[] => childOfType(node, clause)?.children[0]?.children ?? [];
  return [
    ...[...(fieldOf(node, 'superclass')?.children ?? []), ...listed('extends_interfaces')].map((base) =>
      walkType(cx, base, 'extends'),
    ),
    ...listed('super_interfaces').map((base) => walkType(cx, base, 'implements')),
  ];
}

/** An interface with one method to implement is the type of a lambda. */
function addCallSignature(type: Draft, abstract: readonly Draft[]): void {
  const [only, ...others] = abstract.filter(({ name }) => !/^(?:equals|hashCode|toString)\(/.test(name));
  if (only && others.length === 0) addMember(type, { ...only, name: SpecialName.call, symbolKey: 0 });
}

/** The class stands for a constructor that is not written out. */
function addImplicitConstructor(type: Draft, canonical: Draft['parameters'] | undefined): void {
  const isWritten = type.members.some(
    ({ name, parameters }) => name === CONSTRUCTOR && parameters.length === (canonical ?? parameters).length,
  );
  if (isWritten) return;
  const constructor = draft('function', CONSTRUCTOR, Flag.Overload);
  constructor.symbolKey = type.symbolKey;
  if (canonical) constructor.parameters = canonical;
  addMember(type, constructor);
}

/** `baseName` is the name after `new`, or that of the enum constant whose body this is. */
export function walkAnonymousClass(cx: Context, body: SyntaxNode, base: Expression, baseName: SyntaxNode): Draft {
  const type = draft('class', '');
  type.bases = [base];
  const name = `new ${cx.textOf(baseName)}`;
  const symbol = cx.facts.addSymbol(
    { name, kind: 'class', visibility: 'local', at: body.start, start: body.start, end: body.end, signature: name },
    type,
  );
  cx.facts.within(symbol, () => {
    cx.facts.addSite('extends', base, cx.textOf(baseName), baseName.start);
    cx.inScope(() => cx.inType(type, () => walkMembers(cx, body, body.children, type)));
  });
  return type;
}
