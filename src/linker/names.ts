/** From a name in an expression to its declarations, through imports, re-exports and other aliases. */
import { Flag, type Declaration } from '../facts/declaration.js';
import { isOutsideWorkspace } from '../facts/dependencies.js';
import type { Expression, Operation } from '../facts/expression.js';
import { MODULE_SHAPE, readKey } from '../facts/read-keys.js';
import { lookupAfter } from './ancestors.js';
import { lookupApplicable } from './namespaces/candidates.js';
import { typeOfLookup } from './declared-types.js';
import { EMPTY } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { declaredInModule, importedModule, lookupExport, lookupInWildcards, moduleValue } from './exports.js';
import { withExtensionFunctions } from './extensions.js';
import { anyOf, bindingOf, bindingOfType, groupOf, isInSpace, isMiss, type Lookup, type Space } from './lookup.js';
import { lookupMember, ownMembers } from './members.js';
import { lookupFullName } from './namespaces/qualified-names.js';
import { lookupEither, lookupScoped } from './namespaces/scopes.js';
import type { Environment } from './types.js';
import { valueType } from './values.js';

const NAMING: ReadonlySet<Operation> = new Set([
  'declared',
  'global',
  'import',
  'member',
  'qualified',
  'scoped',
  'either',
  'applicable',
]);

/** The expression that does the naming, inside wrappers that change only its type. */
export function namingPart(expression: Expression): Expression | undefined {
  let part: Expression | undefined = expression;
  while (part && (part.op === 'assigned' || part.op === 'narrowed' || part.op === 'specialize')) part = part.of;
  return part && NAMING.has(part.op) ? part : undefined;
}

export function resolveName(ev: Evaluator, expression: Expression, space: Space): Lookup {
  const part = namingPart(expression);
  if (!part) return 'function-value';
  return (space === 'value' ? ev.valueLookups : ev.typeLookups).get(part);
}

export function computeLookup(ev: Evaluator, expression: Expression, space: Space): Lookup {
  const { op, of, declaration } = expression;
  if (op === 'declared' && declaration) {
    ev.readDeclaration(declaration);
    return followAliases(ev, groupOf(declaration), space);
  }
  if (op === 'member' && of) {
    const found = lookupQualified(ev, of, expression.name, space);
    const isLastResort = expression.number === 2;
    const extensions = expression.number === 1 || (isLastResort && isMiss(found)) ? expression.args[0] : undefined;
    return extensions ? withExtensionFunctions(ev, found, valueType(ev, of), extensions, isLastResort) : found;
  }
  if (op === 'global') return lookupGlobal(ev, expression, space);
  if (op === 'scoped') return lookupScoped(ev, expression, space);
  if (op === 'qualified' && expression.number === 1)
    return [bindingOfType({ kind: 'package', name: expression.name, from: expression.origin.path })];
  if (op === 'qualified') return lookupFullName(ev, expression.name, expression.origin.path, space);
  if (op === 'applicable') return lookupApplicable(ev, expression);
  if (op === 'either') return lookupEither(ev, expression, space);
  const module = importedModule(ev, expression);
  if (typeof module === 'string') return module;
  let found: Lookup = [bindingOfType({ kind: 'module', module })];
  for (const name of module.inside ?? []) found = lookupMember(ev, typeOfLookup(ev, found), name, space);
  return (expression.number === 1 && moduleValue(ev, module, space)) || found;
}

function lookupQualified(ev: Evaluator, qualifier: Expression, name: string, space: Space): Lookup {
  if (qualifier.op === 'super') return lookupAfter(ev, qualifier, name);
  if (qualifier.op === 'import') {
    const module = importedModule(ev, qualifier);
    return typeof module === 'string' ? module : lookupExport(ev, module, name, space);
  }
  const found = lookupMember(ev, valueType(ev, qualifier), name, space);
  if (!isMiss(found) || found === 'external' || qualifier.op !== 'declared') return found;
  // A module that is imported under a name keeps the exports that it adds beside its value.
  const aliased = qualifier.declaration?.kind === 'alias' ? qualifier.declaration.values[0] : undefined;
  if (aliased?.op === 'import') return lookupQualified(ev, aliased, name, space);
  const asType = space === 'type' ? resolveName(ev, qualifier, space) : found;
  return isMiss(asType) ? found : lookupMember(ev, typeOfLookup(ev, asType), name, space);
}

function lookupGlobal(ev: Evaluator, { name, origin }: Expression, space: Space): Lookup {
  const surface = ev.sources.surfaceOf(origin.path);
  if (!surface) return 'unbound-name';
  ev.readName(origin.path, MODULE_SHAPE);

  const siblings = origin.path === ev.rules.preludePath ? undefined : ev.resolver.packageOf?.(origin.path);
  if (siblings) {
    const declared = ownMembers(ev, surface.module, name) ?? declaredInModule(ev, siblings, name);
    if (declared) return followAliases(ev, declared, space);
  }
  const imported = lookupUnnamedImport(ev, surface.unnamedImports, name);
  if (imported) return imported;
  const opened = lookupInWildcards(ev, surface.openedModules, name, space, new Set());
  if (!isMiss(opened)) return opened;

  const standard = standardDeclarations(ev, name);
  if (standard) return followAliases(ev, standard, space);
  const ambient = ev.rules.mergesDeclarations && lookupAmbient(ev, name, space);
  if (ambient) return ambient;
  return opened === 'external' || ev.rules.builtinNames.has(name) ? 'external' : 'unbound-name';
}

function lookupUnnamedImport(ev: Evaluator, imports: readonly Expression[], name: string): Lookup | undefined {
  for (const imported of imports) {
    const lookup = resolveName(ev, imported, 'value');
    const type = isMiss(lookup) ? undefined : lookup[0]?.type;
    const path = type?.kind === 'module' ? type.module.files[0] : undefined;
    const packageName =
      path === undefined || path === ev.rules.preludePath
        ? ev.rules.guessPackageName?.(imported.name)
        : ev.host.headerOf(path)?.packageName;
    if (packageName === name) return lookup;
  }
  return undefined;
}

function lookupAmbient(ev: Evaluator, name: string, space: Space): Lookup | undefined {
  ev.tracker.read(readKey.global(name));
  for (const path of ev.sources.filesDeclaringGlobal(name)) {
    const globals = ev.sources.surfaceOf(path)?.globals;
    const declared = globals && ownMembers(ev, globals, name);
    if (declared) return followAliases(ev, declared, space);
  }
  return undefined;
}

export function standardDeclarations(ev: Evaluator, name: string): readonly Declaration[] | undefined {
  const prelude = ev.sources.surfaceOf(ev.rules.preludePath);
  return prelude && ownMembers(ev, prelude.module, name);
}

/** Turns what a scope declares under one name into bindings, replacing each alias with what it names. */
export function followAliases(
  ev: Evaluator,
  group: readonly Declaration[],
  space: Space,
  environment: Environment = EMPTY,
): Lookup {
  const only = group.length === 1 ? group[0] : undefined;
  if (only) return forwardedBy(ev, only, space) ?? [bindingOf(group, environment)];

  const fitting = group.filter((declaration) => isInSpace(declaration, space));
  const own: Declaration[] = [];
  const forwarded: Lookup[] = [];
  for (const declaration of fitting.length > 0 ? fitting : group) {
    const target = forwardedBy(ev, declaration, space);
    if (target) forwarded.push(target);
    else own.push(declaration);
  }
  const lookup = anyOf(own.length > 0 ? [[bindingOf(own, environment)], ...forwarded] : forwarded, 'missing-export');
  if (isMiss(lookup) || lookup.length === 1) return lookup;
  // An imported type and a local value may share a name.
  const inSpace = lookup.filter((binding) => binding.declarations.some((declaration) => isInSpace(declaration, space)));
  return inSpace.length > 0 ? inSpace : lookup;
}

function forwardedBy(ev: Evaluator, declaration: Declaration, space: Space): Lookup | undefined {
  const value = declaration.values[0];
  if (!value) return undefined;
  if (declaration.kind === 'alias') return resolveName(ev, value, space);
  if (!(declaration.flags & Flag.Forwards)) return undefined;
  const target = resolveName(ev, value, space);
  if (isMiss(target)) return target === 'external' && declaration.symbolKey === 0 ? target : undefined;
  // Neither a local nor a dependency can be the target of an edge, so the name that passes it on stands for it.
  const isTarget = (first: Declaration | undefined): boolean =>
    !first || (first.symbolKey !== 0 && (declaration.symbolKey === 0 || !isOutsideWorkspace(first.origin.path)));
  return target.every((binding) => isTarget(binding.declarations[0])) ? target : undefined;
}
