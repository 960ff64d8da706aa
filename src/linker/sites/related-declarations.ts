/** What a declaration stands for or takes the place of: its definition, its main part, the methods it overrides. */
import { Flag, type Declaration } from '../../facts/declaration.js';
import { environmentOf } from '../ancestors.js';
import { annotationType } from '../annotations.js';
import { EMPTY } from '../environment.js';
import type { Evaluator } from '../evaluator.js';
import { isNominalType } from '../lookup.js';
import { membersOfAncestor } from '../members.js';
import { haveSameParameters } from '../overloads.js';
import { declaredAnywhere, declaredUnder, mainPartOf } from '../namespaces/qualified-names.js';

/** Several are variants, such as one for each platform. None means that a dependency defines it. */
export function definitionsOf(ev: Evaluator, prototype: Declaration, from: string): Declaration[] {
  const announced = { declaration: prototype, environment: EMPTY };
  const name = prototype.context?.name ?? '';
  // Overloads may be defined in different files, so the files are chosen after the parameters are compared.
  const isShared = ev.resolver.definersAmong && !(prototype.flags & Flag.Private);
  const definitions = (isShared ? declaredAnywhere(ev, name) : declaredUnder(ev, name, from)).filter(
    (declaration) =>
      (prototype.kind === 'typeAlias' ? isNominalType(declaration) : declaration.kind === prototype.kind) &&
      !(declaration.flags & Flag.Prototype) &&
      (!(declaration.flags & prototype.flags & Flag.Overload) ||
        haveSameParameters(ev, announced, { declaration, environment: EMPTY })),
  );
  if (definitions.length < 2) return definitions;
  const paths = [...new Set(definitions.map(({ origin }) => origin.path))];
  const chosen = ev.resolver.definersAmong?.(paths, from, prototype.origin.path, ev.reaches) ?? paths;
  return chosen.flatMap((path) => definitions.filter(({ origin }) => origin.path === path));
}

export function declaredBy(ev: Evaluator, declaration: Declaration): Declaration[] {
  if (declaration.flags & Flag.Prototype) {
    // The first `declares` edge leads to the main declaration, which must be the one that calls go to.
    const definitions = definitionsOf(ev, declaration, declaration.origin.path).toReversed();
    return definitions.sort((a, b) => (a.flags & Flag.Fallback) - (b.flags & Flag.Fallback));
  }
  if (declaration.receiver && isNominalType(declaration)) {
    const extended = annotationType(ev, declaration.receiver, EMPTY);
    return extended.kind === 'instance' ? [extended.declaration] : [];
  }
  const main = mainPartOf(ev, declaration);
  return main === declaration ? [] : [main];
}

export function overriddenBy(ev: Evaluator, method: Declaration): Declaration[] {
  if (!method.owner) return [];
  const own = { declaration: method, environment: EMPTY };
  const alike = ev.ancestries
    .get(method.owner)
    .order.slice(1)
    .flatMap((ancestor) => {
      const { type } = ancestor;
      if (type.kind !== 'instance') return [];
      const members = membersOfAncestor(ev, ancestor, type.declaration, method.name, false) ?? [];
      const environment = environmentOf(ev.ancestries.get(type.declaration), type);
      return members.filter(
        (declaration) =>
          declaration.kind === method.kind &&
          (!(declaration.flags & Flag.Overload) || haveSameParameters(ev, own, { declaration, environment })),
      );
    });
  return alike.every(({ flags }) => flags & Flag.NotVirtual) ? [] : alike;
}
