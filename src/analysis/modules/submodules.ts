/** In a language where a submodule is a member of its package, one import can lead to several modules. */
import type { Forward } from '../../facts/module-outline.js';
import type { LocalModule, ModuleResolver } from '../../facts/modules.js';
import type { Taken } from './model.js';

interface Part {
  readonly module: LocalModule;
  readonly taken: Taken;
}

interface TakenDraft extends Taken {
  readonly binds: string[];
  readonly uses: string[];
  readonly forwards: Forward[];
}

/** The module itself first, and then each submodule that a name path leads into, with the rest of that path. */
export function splitBySubmodule(resolver: ModuleResolver, module: LocalModule, taken: Taken): Part[] {
  if (!module.folders || !resolver.submodule) return [{ module, taken }];
  const parts = new Map<LocalModule, TakenDraft>();
  const partOf = (each: LocalModule): TakenDraft => {
    const part = parts.get(each) ?? { binds: [], uses: [], forwards: [], isOpen: each === module && taken.isOpen };
    parts.set(each, part);
    return part;
  };
  /** A package may declare a name that one of its modules has too, so the package keeps the whole path as well. */
  const spread = (path: string, add: (part: TakenDraft, rest: string, isLast: boolean) => void): void => {
    const names = path === '' ? [] : path.split('.');
    let current: LocalModule | undefined = module;
    for (let depth = 0; current; depth++) {
      const next: LocalModule | undefined = resolver.submodule?.(current, names[depth] ?? '');
      add(partOf(current), names.slice(depth).join('.'), next === undefined);
      current = next;
    }
  };
  partOf(module);
  for (const path of taken.binds) {
    spread(path, (part, rest, isLast) => {
      if (isLast && rest !== '') part.binds.push(rest);
    });
  }
  for (const path of taken.uses) spread(path, (part, rest) => part.uses.push(rest));
  for (const { from, as } of taken.forwards) spread(from, (part, rest) => part.forwards.push({ from: rest, as }));
  return Array.from(parts, ([each, part]) => ({ module: each, taken: part }));
}
