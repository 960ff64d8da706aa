/** What `receiver.name` means, for each kind of type. */
import { Flag, SpecialName, type Declaration } from '../facts/declaration.js';
import { memberListName } from '../facts/read-keys.js';
import { apparentType, builtinType, environmentOf, partsOf, type Ancestor } from './ancestors.js';
import { annotationType } from './annotations.js';
import { callProtocol } from './calls.js';
import { declaredType } from './declared-types.js';
import { bind, EMPTY, substitute, withSelf } from './environment.js';
import type { Evaluator, MemberTable } from './evaluator.js';
import { declaredInModule, lookupExport } from './exports.js';
import { ancestorApplies } from './extensions.js';
import {
  anyOf,
  bindingOf,
  bindingOfType,
  groupOf,
  isMiss,
  type Binding,
  type Lookup,
  type Miss,
  type Space,
} from './lookup.js';
import { followAliases } from './names.js';
import { lookupInPackage } from './namespaces/qualified-names.js';
import { instanceOf, UNKNOWN, type Environment, type InstanceType, type ObjectType, type Type } from './types.js';
import { valueType } from './values.js';

interface MemberQuery {
  /** The type that the member is read from, which its `self` type stands for. */
  readonly self: Type;
  readonly isStatic: boolean;
  readonly space: Space;
  /** Lookup starts behind this ancestor. */
  readonly after?: Declaration;
}

export function tableOf(ev: Evaluator, holder: Declaration): MemberTable {
  const known = ev.memberTables.get(holder);
  if (known) return known;
  const table = new Map<string, Declaration[]>();
  for (const member of holder.members) {
    const group = table.get(member.name);
    if (group) group.push(member);
    else table.set(member.name, [member]);
  }
  ev.memberTables.set(holder, table);
  return table;
}

export function ownMembers(ev: Evaluator, holder: Declaration, name: string): readonly Declaration[] | undefined {
  if (!holder.origin.inBody) ev.readName(holder.origin.path, name);
  return holder.members.length === 0 ? undefined : tableOf(ev, holder).get(name);
}

/** For those who depend on which members there are, and not only on one of them. */
export function allOwnMembers(ev: Evaluator, holder: Declaration): readonly Declaration[] {
  if (!holder.origin.inBody) ev.readName(holder.origin.path, memberListName(holder.name));
  return holder.members;
}

export function lookupMember(ev: Evaluator, receiver: Type, name: string, space: Space = 'value'): Lookup {
  const found = lookupInherentMember(ev, receiver, name, space);
  if (!isMiss(found)) return found;
  if (receiver.kind === 'package') return 'external';
  const { dereference } = ev.rules.protocol;
  if (dereference === undefined || receiver.kind === 'class' || !ev.tracker.enter()) return found;
  const target = callProtocol(ev, receiver, dereference);
  const behind = target ? lookupMember(ev, target, name, space) : found;
  ev.tracker.leave();
  return behind === 'no-such-member' ? found : behind;
}

/** With the members that every object has, and without those of what the receiver points to. */
export function lookupInherentMember(ev: Evaluator, receiver: Type, name: string, space: Space): Lookup {
  const found = lookupDeclaredMember(ev, receiver, name, space);
  const isUnbounded = receiver.kind === 'parameter' && ev.rules.overloads && !receiver.declaration.type;
  if ((found !== 'no-such-member' && !isUnbounded) || name.startsWith('@') || receiver.kind === 'package') return found;
  const { function: everyFunction, object: everyObject } = ev.rules.builtins;
  const isCallable = receiver.kind === 'function' || receiver.kind === 'class' || hasCallSignature(ev, receiver);
  const common = builtinType(ev, (isCallable ? everyFunction : undefined) ?? everyObject);
  const inherited =
    common?.kind === 'instance' && lookupInAncestry(ev, common, name, { self: receiver, isStatic: false, space });
  if (inherited && !isMiss(inherited)) return inherited;
  const indexed = lookupDeclaredMember(ev, receiver, SpecialName.index, space);
  if (!isMiss(indexed)) return indexed;
  // The prelude lists only the members that pass types on.
  return hasStandardAncestor(ev, receiver.kind === 'class' ? receiver.of : receiver) ? 'external' : found;
}

function hasStandardAncestor(ev: Evaluator, type: Type): boolean {
  const apparent = apparentType(ev, type);
  if (apparent.kind !== 'instance') return false;
  const { order } = ev.ancestries.get(apparent.declaration);
  return order.some((ancestor) => ancestor.type.kind === 'instance' && ev.isStandard(ancestor.type.declaration));
}

function hasCallSignature(ev: Evaluator, type: Type): boolean {
  return !isMiss(lookupDeclaredMember(ev, type, SpecialName.call, 'value'));
}

/** Leaves out the members that every object has, and those that only an index signature gives. */
export function lookupDeclaredMember(ev: Evaluator, receiver: Type, name: string, space: Space, self?: Type): Lookup {
  if (!ev.tracker.enter()) return 'limit';
  const found = lookupByKind(ev, receiver, name, space, self);
  ev.tracker.leave();
  return found;
}

function lookupByKind(ev: Evaluator, receiver: Type, name: string, space: Space, self: Type | undefined): Lookup {
  switch (receiver.kind) {
    case 'instance':
      return lookupInAncestry(ev, receiver, name, { self: self ?? receiver, isStatic: false, space });
    case 'class':
      return lookupStatic(ev, receiver.of, name, space);
    case 'module':
      return lookupExport(ev, receiver.module, name, space);
    case 'namespace':
      return lookupInNamespaces(ev, receiver.declarations, name, space);
    case 'package':
      return lookupInPackage(ev, receiver.name, name, receiver.from, space);
    case 'function':
      // A function can carry properties, which are assigned to it or declared in a namespace of its name.
      return lookupInNamespaces(ev, receiver.signatures, name, space);
    case 'object':
      return lookupInObject(ev, receiver, name, space, self ?? receiver);
    case 'union':
      return anyOf(
        receiver.types.map((type) =>
          (name.startsWith('@') ? lookupDeclaredMember : lookupMember)(ev, type, name, space),
        ),
        'unknown-receiver',
      );
    case 'intersection':
      return firstFound(receiver.types, (type) => lookupDeclaredMember(ev, type, name, space, self ?? receiver));
    case 'self':
    case 'literal':
    case 'tuple':
    case 'parameter':
      return lookupDeclaredMember(ev, apparentType(ev, receiver), name, space, self ?? receiver);
    case 'external':
      return 'external';
    default:
      return 'unknown-receiver';
  }
}

function firstFound<T>(candidates: readonly T[], look: (candidate: T) => Lookup): Lookup {
  let miss: Miss = 'no-such-member';
  for (const candidate of candidates) {
    const found = look(candidate);
    if (!isMiss(found)) return found;
    if (found !== 'no-such-member' && miss !== 'external') miss = found;
  }
  return miss;
}

function lookupStatic(ev: Evaluator, instance: Type, name: string, space: Space): Lookup {
  const apparent = apparentType(ev, instance);
  if (apparent.kind === 'union') {
    return anyOf(
      apparent.types.map((type) => lookupStatic(ev, type, name, space)),
      'unknown-receiver',
    );
  }
  if (apparent.kind !== 'instance') return lookupDeclaredMember(ev, apparent, name, space);
  const found = lookupInAncestry(ev, apparent, name, { self: instance, isStatic: true, space });
  if (!isMiss(found)) return found;
  const beside = lookupBesideClass(ev, apparent, name, space);
  if (!isMiss(beside) || (beside === 'external' && found === 'no-such-member')) return beside;
  return ev.rules.separatesStaticMembers ? anyOf([lookupOnMadeBase(ev, apparent, name, space), found], found) : found;
}

/** In the companions of a class and its ancestors, and among what other files declare inside an open one. */
function lookupBesideClass(ev: Evaluator, { declaration }: InstanceType, name: string, space: Space): Lookup {
  return firstFound(ev.ancestries.get(declaration).order, (ancestor) => {
    if (ancestor.type.kind !== 'instance') return 'no-such-member';
    const { declaration: type } = ancestor.type;
    const nested =
      type.flags & Flag.Open ? lookupInPackage(ev, type.context?.name ?? '', name, type.origin.path, space) : undefined;
    if (nested && !isMiss(nested)) return nested;
    const companions = membersOfAncestor(ev, ancestor, type, SpecialName.companion, true) ?? [];
    const self: Type = { kind: 'class', of: instanceOf(declaration) };
    return firstFound(companions, (each) => lookupDeclaredMember(ev, declaredType(ev, each, EMPTY), name, space, self));
  });
}

/** A base that is a value and not a declared class, such as a mixin's result, lends its own members as statics. */
function lookupOnMadeBase(ev: Evaluator, { declaration }: InstanceType, name: string, space: Space): Lookup {
  const classes = ev.ancestries
    .get(declaration)
    .order.flatMap(({ type }) =>
      type.kind === 'instance' && type.declaration.kind === 'class' ? type.declaration : [],
    );
  return firstFound(classes, ({ bases: [base] }) => {
    const written = base?.op === 'specialize' ? base.of : base;
    const value = written?.op === 'instanceOf' ? written.of : written;
    const type = value && valueType(ev, value);
    return !type || type.kind === 'class' ? 'no-such-member' : lookupDeclaredMember(ev, type, name, space);
  });
}

/** Namespaces can open each other, so those on the way here are `visited`. */
function lookupInNamespaces(
  ev: Evaluator,
  holders: readonly Declaration[],
  name: string,
  space: Space,
  visited: Declaration[] = [],
): Lookup {
  const members = holders.flatMap((holder) => ownMembers(ev, holder, name) ?? []);
  if (members.length > 0) return followAliases(ev, members, space);
  const namespaces = holders.filter((each) => each.kind === 'namespace' && !visited.includes(each));
  visited.push(...namespaces);
  if (namespaces.length === 0) return 'no-such-member';
  for (const namespace of namespaces) ev.readDeclaration(namespace);
  const opened = namespaces.flatMap(({ bases }) => bases);
  const found = firstFound(opened, (place) => {
    const type = valueType(ev, place);
    if (type.kind === 'namespace') return lookupInNamespaces(ev, type.declarations, name, space, visited);
    return type.kind === 'unknown' && place.op === 'qualified'
      ? 'external'
      : lookupDeclaredMember(ev, type, name, space);
  });
  return isMiss(found) && namespaces.some((each) => ev.isStandard(each)) ? 'external' : found;
}

export function lookupInAncestry(ev: Evaluator, instance: InstanceType, name: string, query: MemberQuery): Lookup {
  const ancestry = ev.ancestries.get(instance.declaration);
  let miss: Miss = ancestry.hiddenBase === 'unknown' ? 'unknown-receiver' : (ancestry.hiddenBase ?? 'no-such-member');
  const skipped = query.after
    ? Math.max(
        ancestry.order.findIndex(({ identity }) => identity === query.after),
        0,
      ) + 1
    : 0;
  for (const ancestor of skipped === 0 ? ancestry.order : ancestry.order.slice(skipped)) {
    const generic = ancestor.type;
    if (generic.kind !== 'instance') {
      const type = substitute(generic, environmentOf(ancestry, instance));
      const found = lookupDeclaredMember(ev, type, name, query.space, query.self);
      if (!isMiss(found)) return found;
      if (miss === 'no-such-member') miss = found;
      continue;
    }
    const members = membersOfAncestor(ev, ancestor, generic.declaration, name, query.isStatic);
    if (!members || !ancestorApplies(ev, generic.declaration, instance)) continue;
    const owner = ancestor.depth === 0 ? instance : substitute(generic, environmentOf(ancestry, instance));
    const args = owner.kind === 'instance' ? owner.args : [];
    const environment = memberEnvironment(ev, generic.declaration, members, args, query.self);
    const { overloads, protocol } = ev.rules;
    return overloads?.areInherited && (members[0]?.flags ?? 0) & Flag.Overload && name !== protocol.initializer
      ? [withInheritedOverloads(ev, instance, ancestor, bindingOf(members, environment), query)]
      : followAliases(ev, members, query.space, environment);
  }
  return miss;
}

/** Adds the overloads of the ancestors that follow `holder`, and those that every object has. */
function withInheritedOverloads(
  ev: Evaluator,
  instance: InstanceType,
  holder: Ancestor,
  { declarations, environment }: Binding,
  { isStatic }: MemberQuery,
): Binding {
  const ancestry = ev.ancestries.get(instance.declaration);
  const name = declarations[0]?.name ?? '';
  const isOverload = ({ flags }: Declaration): boolean => (flags & Flag.Overload) !== 0;
  let mayHaveMore = ancestry.hiddenBase !== undefined;
  for (const ancestor of ancestry.order.slice(ancestry.order.indexOf(holder) + 1)) {
    if (ancestor.type.kind !== 'instance') continue;
    const { declaration } = ancestor.type;
    mayHaveMore ||= ev.isStandard(declaration);
    const members = membersOfAncestor(ev, ancestor, declaration, name, isStatic)?.filter(isOverload);
    if (!members) continue;
    declarations = [...declarations, ...members];
    const owner = substitute(ancestor.type, environmentOf(ancestry, instance));
    const args = owner.kind === 'instance' ? owner.args : [];
    for (const part of new Set(members.map((member) => member.owner ?? declaration)))
      environment = bind(part.typeParameters, args, environment);
  }
  const everyObject = builtinType(ev, ev.rules.builtins.object);
  const common =
    everyObject?.kind === 'instance' ? ownMembers(ev, everyObject.declaration, name)?.filter(isOverload) : undefined;
  if (common) declarations = [...new Set([...declarations, ...common])];
  return { declarations, environment, type: undefined, mayHaveMore };
}

/** Each part of a merged type, and each detached method, names the type's parameters on its own. */
function memberEnvironment(
  ev: Evaluator,
  type: Declaration,
  members: readonly Declaration[],
  args: readonly Type[],
  self: Type,
): Environment {
  let environment = bind(ev.ancestries.get(type).typeParameters, args, EMPTY, self);
  let bound = type;
  for (const { owner } of members) {
    if (owner && owner !== bound) environment = bind((bound = owner).typeParameters, args, environment);
  }
  return environment;
}

function isPrivate({ flags }: Declaration): boolean {
  return (flags & Flag.Private) !== 0;
}

export function membersOfAncestor(
  ev: Evaluator,
  ancestor: Ancestor,
  type: Declaration,
  name: string,
  isStatic: boolean,
): readonly Declaration[] | undefined {
  const { mergesDeclarations, separatesStaticMembers, hasDetachedMethods } = ev.rules;
  let members = ownMembers(ev, type, name);
  if ((type.next && mergesDeclarations) || type.flags & Flag.Open) {
    members = partsOf(ev, type).flatMap((part) => ownMembers(ev, part, name) ?? []);
  }
  if (members && ancestor.depth > 0 && members.some(isPrivate) && name !== ev.rules.protocol.initializer)
    members = members.filter((each) => !isPrivate(each));
  if (members && separatesStaticMembers) {
    const fits = (member: Declaration): boolean => ((member.flags & Flag.Static) !== 0) === isStatic;
    if (!members.every(fits)) members = members.filter(fits);
  }
  if (members && members.length > 0) return members;
  if (isStatic && type.next && mergesDeclarations) {
    const merged = groupOf(type).flatMap((part) => (part.kind === 'namespace' && ownMembers(ev, part, name)) || []);
    if (merged.length > 0) return merged;
  }
  return hasDetachedMethods && !ancestor.lendsOnlyFields ? detachedMethod(ev, type, name) : undefined;
}

function detachedMethod(ev: Evaluator, type: Declaration, name: string): readonly Declaration[] | undefined {
  return declaredInModule(ev, ev.methodScopes.get(type.origin.path), `${type.name}.${name}`);
}

function lookupInObject(ev: Evaluator, object: ObjectType, name: string, space: Space, self: Type): Lookup {
  const { declaration, environment } = object;
  if (declaration.kind === 'mapped') return lookupInMapped(ev, object, name);
  const own = ownMembers(ev, declaration, name);
  if (own)
    return followAliases(ev, own, space, declaration.flags & Flag.Literal ? withSelf(environment, self) : environment);
  return firstFound(declaration.bases.toReversed(), (spread) => {
    const type = substitute(valueType(ev, spread), environment);
    return type.kind === 'nothing' ? 'no-such-member' : lookupDeclaredMember(ev, type, name, space);
  });
}

/** A member of `{ [K in keyof T]: V }` has the type `V`, and is still declared by `T`. */
function lookupInMapped(ev: Evaluator, { declaration, environment }: ObjectType, name: string): Lookup {
  const key = declaration.typeParameters[0];
  const template = (keyType: Type): Type =>
    key && declaration.type ? annotationType(ev, declaration.type, bind([key], [keyType], environment)) : UNKNOWN;
  const nameType: Type = { kind: 'literal', value: name, of: UNKNOWN };
  const source = key?.type?.op === 'keysOf' ? key.type.of : undefined;
  if (!source) {
    if (name === SpecialName.index) return [bindingOfType(template(UNKNOWN))];
    const keys = key?.type ? annotationType(ev, key.type, environment) : UNKNOWN;
    const isListed = (keys.kind === 'union' ? keys.types : [keys]).some(
      (type) => type.kind === 'literal' && type.value === name,
    );
    return isListed ? [bindingOfType(template(nameType))] : 'no-such-member';
  }
  const found = lookupDeclaredMember(ev, annotationType(ev, source, environment), name, 'value');
  return isMiss(found) ? found : found.map((binding) => ({ ...binding, type: template(nameType) }));
}
