/** The module graph as questions see it. */
import type { ImportFacts } from '../../facts/module-outline.js';

export type UnresolvedReason = 'not-found' | 'unsupported-file-type' | 'outside-workspace' | 'dynamic-specifier';

export interface ImportPlace {
  readonly from: string;
  /** 0 for the tie between the files of one package, which no line states. */
  readonly line: number;
  /** As it is written. Empty for that tie. */
  readonly specifier: string;
  /** Whether it names something that is not code. */
  readonly isAsset: boolean;
}

/** What an import takes from its targets. */
export type Taken = Pick<ImportFacts, 'binds' | 'uses' | 'forwards' | 'isOpen'>;

export interface ModuleEdge extends ImportPlace {
  /** One file, those of a package, or those that a pattern embeds. Edges to one package share the array. */
  readonly targets: readonly string[];
  /** The folder of the targets, when they are a package that is imported as one. */
  readonly packageFolder: string | undefined;
  readonly taken: Taken;
}

export interface UnresolvedImport extends ImportPlace {
  readonly reason: UnresolvedReason;
  /** The file that is there and is not read. */
  readonly target?: string;
}

/** Each list is in source order. */
export interface FileImports {
  readonly edges: readonly ModuleEdge[];
  readonly external: readonly ImportPlace[];
  readonly unresolved: readonly UnresolvedImport[];
}

const ASSET = /\.(?:css|scss|sass|less|json|svg|png|jpe?g|gif|webp|avif|woff2?|graphql|gql|md|txt|ya?ml)$/i;

export function isAssetPath(path: string): boolean {
  return ASSET.test(path);
}

/** An asset that was not asked for is no gap either. */
export function withAssets<Place extends ImportPlace>(
  places: readonly Place[],
  includesAssets: boolean,
): readonly Place[] {
  return includesAssets ? places : places.filter(({ isAsset }) => !isAsset);
}
