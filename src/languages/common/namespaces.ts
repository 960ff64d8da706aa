/** For languages whose files declare names in shared namespaces. A full name is dotted, and starts with a root. */
import { Flag } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import { holderMarker, namespaceMarker, type ModuleResolver } from '../../facts/modules.js';
import { folderOf } from '../../workspace/paths.js';
import { addExport, declared, draft, named, operation, type Draft } from './build.js';
import type { FactsBuilder } from './facts-builder.js';

export function qualified(fullName: string): Expression {
  return named('qualified', fullName);
}

/** What is declared directly under a name, which may be a type's. */
export function namespaceOnly(fullName: string): Expression {
  return { ...qualified(fullName), number: 1 };
}

/** Innermost first. */
export function scopeOf(places: readonly Expression[]): Expression {
  return operation('scope', undefined, places);
}

export function scoped(name: string, scope: Expression, otherwise?: Expression): Expression {
  return named('scoped', name, scope, otherwise && [otherwise]);
}

export function either(...names: Expression[]): Expression {
  return names.length === 1 && names[0] ? names[0] : operation('either', undefined, names);
}

/** Makes a namespace known, and those around it. */
export function declareNamespace(facts: FactsBuilder, namespace: string): void {
  for (let name = namespace; name.includes('.'); name = name.slice(0, name.lastIndexOf('.')))
    facts.namespaceMarkers.add(namespaceMarker(name));
}

/** Lets every file find a declaration as `namespace.name`. */
export function publish(facts: FactsBuilder, namespace: string, declaration: Draft, name = declaration.name): void {
  const entry = draft('alias', `${namespace}.${name}`);
  entry.values = [declared(declaration)];
  addExport(facts.globals, entry);
  if (facts.namespaceMarkers.has(holderMarker(namespace))) return;
  facts.namespaceMarkers.add(holderMarker(namespace));
  declareNamespace(facts, namespace);
}

/** For a type that other declarations add to, and for a prototype. The others are published under `fullName`. */
export function continueUnder(declaration: Draft, how: 'Open' | 'Prototype', fullName: string): void {
  declaration.flags |= Flag[how];
  declaration.context = qualified(fullName);
}

/** Those that share the most folders with `from`: the same name in another module of a build is another thing. */
export function nearestTo(paths: readonly string[], from: string): readonly string[] {
  if (paths.length <= 1) return paths;
  for (let folder = folderOf(from); folder !== ''; folder = folderOf(folder)) {
    const inside = paths.filter((path) => path.startsWith(`${folder}/`));
    if (inside.length > 0) return inside;
  }
  return paths;
}

/** For a language that names namespaces and never files. */
export const BY_NAMESPACE: ModuleResolver = { resolve: () => 'external', visibleAmong: nearestTo };
