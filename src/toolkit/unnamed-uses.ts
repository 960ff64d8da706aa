/** Code that is run or read without any site in the repository naming it. */
import { isInert } from '../analysis/decorators.js';
import { hasImplicitName } from '../analysis/implicit-methods.js';
import { mayServeDependency } from '../graph/calls.js';
import { declaredSupertypes, isMember, ownerOf } from '../graph/hierarchy.js';
import type { CodeSymbol } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Notice } from './report.js';
import { someOf } from './wording.js';

const HOOK_NAME = /^__\w+__$|^\[|^(?:main|init|toString|toJSON)$/;
const MAX_NAMED_BASES = 3;

/** The names of what a type extends, implements or embeds from dependencies, at any distance. */
export function externalBasesOf(snapshot: Snapshot, type: CodeSymbol): string[] {
  const types = [type, ...declaredSupertypes(snapshot, type).map(({ symbol }) => symbol)];
  const sites = types.flatMap((each) =>
    snapshot
      .externalIn(each.file.path)
      .filter(({ source, kind }) => source === each && (kind === 'extends' || kind === 'implements')),
  );
  return [...new Set(sites.map(({ name }) => name))];
}

function dependencyRoute(snapshot: Snapshot, symbol: CodeSymbol): string | undefined {
  const owner = isMember(symbol) && symbol.visibility !== 'private' ? ownerOf(snapshot, symbol) : undefined;
  // A class's base may read its attributes. What a struct embeds knows nothing of the struct.
  const bases = owner?.kind === 'class' ? externalBasesOf(snapshot, owner) : [];
  if (bases.length > 0) return `the base ${someOf(bases, MAX_NAMED_BASES)}`;
  return mayServeDependency(snapshot, symbol) ? 'an interface' : undefined;
}

function doubt(note: string): Notice[] {
  return [{ state: 'unconfirmed', note }];
}

/** Why a symbol that no production code names may still be in use. */
function unusedNotices(snapshot: Snapshot, symbol: CodeSymbol): Notice[] {
  const { name, kind, decorators } = symbol;
  if (kind === 'module') return [];
  const verb = kind === 'field' || kind === 'variable' || kind === 'constant' ? 'use' : 'call';
  const decorator = decorators.find((each) => !isInert(each));
  if (decorator) return doubt(`${decorator} may register it to be ${verb === 'use' ? 'used' : 'called'}`);
  if (kind === 'test' || (kind !== 'constructor' && HOOK_NAME.test(name)))
    return doubt(`the language or a runner may ${verb} it`);
  const route = dependencyRoute(snapshot, symbol);
  return route ? doubt(`a dependency may ${verb} it through ${route}`) : [];
}

/** A method that the language itself calls has unlisted callers however many sites name it. */
export function unnamedUseNotices(snapshot: Snapshot, symbol: CodeSymbol, isUnused: boolean): Notice[] {
  const notices = isUnused ? unusedNotices(snapshot, symbol) : [];
  const isImplicit = notices.length === 0 && symbol.kind === 'method' && hasImplicitName(symbol);
  return isImplicit ? doubt('the language or its library may call it without naming it') : notices;
}
