/** Names that files declare in shared namespaces, and what joins several declarations into one thing. */
import { Flag, type Declaration } from '../../facts/declaration.js';
import { holderMarker, namespaceMarker } from '../../facts/modules.js';
import { readKey } from '../../facts/read-keys.js';
import { baseNameOf } from '../../workspace/paths.js';
import { typeOfLookup } from '../declared-types.js';
import type { Evaluator } from '../evaluator.js';
import { bindingOfType, isMiss, isNominalType, type Lookup, type Space } from '../lookup.js';
import { lookupMember, ownMembers } from '../members.js';
import { followAliases, standardDeclarations } from '../names.js';

const NONE: readonly Declaration[] = [];

function filesDeclaring(ev: Evaluator, name: string): readonly string[] {
  ev.tracker.read(readKey.global(name));
  return ev.sources.filesDeclaringGlobal(name);
}

/** All that the files which `from` can see list under a qualified name, in the order of their paths. */
export function declaredUnder(ev: Evaluator, name: string, from: string): readonly Declaration[] {
  const paths = filesDeclaring(ev, name);
  if (paths.length === 0) return NONE;
  return declaredAnywhere(ev, name, ev.resolver.visibleAmong?.(paths, from, name, ev.reaches) ?? paths);
}

export function declaredAnywhere(ev: Evaluator, name: string, paths = filesDeclaring(ev, name)): Declaration[] {
  const declarations = paths.flatMap((path) => {
    const globals = ev.sources.surfaceOf(path)?.globals;
    return ((globals && ownMembers(ev, globals, name)) ?? NONE).flatMap(({ values }) => values[0]?.declaration ?? []);
  });
  for (const declaration of declarations) ev.readDeclaration(declaration);
  return declarations;
}

/** What `namespace.name` means. A namespace is never complete, since a dependency may add to it. */
export function lookupInPackage(ev: Evaluator, namespace: string, name: string, from: string, space: Space): Lookup {
  const qualified = `${namespace}.${name}`;
  const declarations = declaredUnder(ev, qualified, from);
  if (declarations.length > 0)
    return followAliases(ev, [...new Set(declarations.map((each) => mainPartOf(ev, each)))], space);
  return filesDeclaring(ev, namespaceMarker(qualified)).length > 0
    ? [bindingOfType({ kind: 'package', name: qualified, from })]
    : 'no-such-member';
}

/** The first segment of a full name is the root namespace of a language, or of several that share their names. */
export function lookupFullName(ev: Evaluator, fullName: string, from: string, space: Space): Lookup {
  const dot = fullName.lastIndexOf('.');
  if (dot < 0) return [bindingOfType({ kind: 'package', name: fullName, from })];
  const [namespace, name] = [fullName.slice(0, dot), fullName.slice(dot + 1)];
  const direct = lookupInPackage(ev, namespace, name, from, space);
  if (direct !== 'no-such-member') return direct;
  const holder = lookupFullName(ev, namespace, from, 'value');
  if (!isMiss(holder) && holder[0]?.type?.kind !== 'package') {
    const member = lookupMember(ev, typeOfLookup(ev, holder), name, space);
    return member === 'no-such-member' ? 'missing-export' : member;
  }
  const standard = standardDeclarations(ev, ev.rules.preludeNameOf?.(namespace, name) ?? '');
  if (standard) return followAliases(ev, standard, space);
  const isOwn = namespace.includes('.') && filesDeclaring(ev, holderMarker(namespace)).length > 0;
  return isOwn ? 'missing-export' : 'external';
}

function lettersOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
}

/** The main part is in the file that is named after the type, or else in the one with the shortest path. */
export function computeParts(ev: Evaluator, type: Declaration): readonly Declaration[] {
  ev.readDeclaration(type);
  const listed = declaredUnder(ev, type.context?.name ?? '', type.origin.path).filter(
    (each) => isNominalType(each) && each.flags & Flag.Open && !each.receiver,
  );
  if (!listed.includes(type)) return [type];
  const rankOf = ({ origin: { path } }: Declaration): number =>
    (lettersOf(baseNameOf(path).replace(/\.\w+$/, '')) === lettersOf(type.name) ? 0 : 10_000) + path.length;
  return listed.toSorted((a, b) => rankOf(a) - rankOf(b));
}

export function mainPartOf(ev: Evaluator, declaration: Declaration): Declaration {
  return declaration.flags & Flag.Open ? (ev.parts.get(declaration)[0] ?? declaration) : declaration;
}
