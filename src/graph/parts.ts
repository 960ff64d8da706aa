/** One thing that is declared in several places: a prototype and its definition, or the parts of a type. */
import { Trait } from '../facts/symbol.js';
import type { CodeSymbol } from './model.js';
import { remembered } from './remembered.js';
import type { Snapshot } from './snapshot.js';

const declaredBy = remembered(
  (snapshot, part: CodeSymbol): CodeSymbol =>
    snapshot.edgesFrom(part).find(({ kind }) => kind === 'declares')?.target ?? part,
);

const declarersOf = remembered((snapshot, main: CodeSymbol): readonly CodeSymbol[] =>
  snapshot.edgesTo(main).flatMap(({ kind, source }) => (kind === 'declares' ? source : [])),
);

/** The declaration that edges go to. */
export function mainOf(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol {
  return symbol.traits & Trait.Split ? declaredBy(snapshot, symbol) : symbol;
}

/** The main declaration, and then the others. */
export function partsOf(snapshot: Snapshot, main: CodeSymbol): readonly CodeSymbol[] {
  return main.traits & Trait.Split ? [main, ...declarersOf(snapshot, main)] : [main];
}

/** What is declared directly inside any part, with a definition in the place of its prototype. */
export function childrenOfParts(snapshot: Snapshot, main: CodeSymbol): readonly CodeSymbol[] {
  const children =
    main.traits & Trait.Split
      ? partsOf(snapshot, main).flatMap((part) => snapshot.childrenOf(part))
      : snapshot.childrenOf(main);
  return children.some(({ traits }) => traits & Trait.Split)
    ? children.map((child) => mainOf(snapshot, child))
    : children;
}
