/**
 * Method sets, for languages where a type implements an interface by having its methods.
 * Which types satisfy which interfaces is a question about the whole repository, so linking only gives each method a
 * fingerprint of its name and signature. The graph matches fingerprints when it is asked.
 */
import { Flag, type Declaration } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import { hashText } from '../../facts/hash.js';
import { GENERIC_SHAPE } from '../../facts/links.js';
import { memberListName } from '../../facts/read-keys.js';
import { folderOf } from '../../workspace/paths.js';
import type { Evaluator } from '../evaluator.js';
import { packageTable } from '../exports.js';
import { isMiss } from '../lookup.js';
import { allOwnMembers } from '../members.js';
import { resolveName } from '../names.js';

export interface Method {
  readonly declaration: Declaration;
  /** `name:arity:shape`. The shape is a hash of the signature, or `?` for a generic one, which matches any. */
  readonly fingerprint: string;
}

export interface MethodSet {
  readonly methods: readonly Method[];
  /** False when an embedded type could not be looked into. */
  readonly isComplete: boolean;
}

export function methodSetOf(ev: Evaluator, type: Declaration): MethodSet {
  const ancestry = ev.ancestries.get(type);
  const byName = new Map<string, Declaration>();
  for (const { type: ancestor, lendsOnlyFields } of ancestry.order) {
    if (ancestor.kind !== 'instance') continue;
    const detached =
      lendsOnlyFields || ev.isStandard(ancestor.declaration) ? [] : detachedMethodsOf(ev, ancestor.declaration);
    for (const member of [...allOwnMembers(ev, ancestor.declaration), ...detached]) {
      const name = member.name.slice(member.name.lastIndexOf('.') + 1);
      if (!byName.has(name)) byName.set(name, member);
    }
  }
  const methods = [...byName]
    .filter(([, declaration]) => declaration.kind === 'function')
    .map(([name, declaration]) => ({ declaration, fingerprint: fingerprintOf(ev, name, declaration) }));
  return { methods, isComplete: ancestry.hiddenBase === undefined };
}

const detachedByType = new WeakMap<object, Map<string, Declaration[]>>();

function detachedMethodsOf(ev: Evaluator, type: Declaration): readonly Declaration[] {
  if (!ev.rules.hasDetachedMethods || type.kind === 'interface') return [];
  const scope = ev.methodScopes.get(type.origin.path);
  ev.readName(folderOf(type.origin.path), memberListName(type.name));
  const table = packageTable(ev, scope);
  let byType = detachedByType.get(table);
  if (!byType) {
    detachedByType.set(table, (byType = new Map<string, Declaration[]>()));
    for (const [name, group] of table) {
      const owner = name.slice(0, Math.max(name.indexOf('.'), 0));
      if (owner) byType.set(owner, [...(byType.get(owner) ?? []), ...group]);
    }
  }
  return byType.get(type.name) ?? [];
}

function fingerprintOf(ev: Evaluator, name: string, method: Declaration): string {
  ev.readDeclaration(method);
  const signature = describeSignature(ev, method);
  const shape = signature.includes(GENERIC_SHAPE) ? GENERIC_SHAPE : hashText(signature).toString(36);
  return `${name}:${method.parameters.length}:${shape}`;
}

function describeSignature(ev: Evaluator, { parameters, type }: Declaration): string {
  const inputs = parameters.map(
    (parameter) => (parameter.flags & Flag.Rest ? '...' : '') + describe(ev, parameter.type),
  );
  return `(${inputs.join()})${describe(ev, type)}`;
}

function describe(ev: Evaluator, annotation: Expression | undefined): string {
  if (!annotation || !ev.tracker.enter()) return '';
  const { op, name, of, args } = annotation;
  const text =
    op === 'declared' || op === 'global' || op === 'member'
      ? describeName(ev, annotation)
      : `${op} ${name}<${describe(ev, of)};${args.map((arg) => describe(ev, arg)).join()}>`;
  ev.tracker.leave();
  return text;
}

function describeName(ev: Evaluator, annotation: Expression): string {
  const lookup = resolveName(ev, annotation, 'type');
  const declaration = isMiss(lookup) ? undefined : lookup[0]?.declarations[0];
  // A dependency's type is known only by how it is spelled.
  if (!declaration) return `${annotation.of?.name ?? ''}.${annotation.name}`;
  if (declaration.kind === 'typeAlias') return describe(ev, declaration.type);
  if (declaration.kind === 'typeParameter') return GENERIC_SHAPE;
  if (declaration.kind === 'function') return describeSignature(ev, declaration);
  if (declaration.name === '')
    return `{${allOwnMembers(ev, declaration)
      .map((member) => member.name)
      .join()}}`;
  return `${folderOf(declaration.origin.path)}/${declaration.name}`;
}
