/** What a map is made from, and what one view of it holds. Invariant: it imports nothing, since a browser loads it too. */

export interface AtlasFile {
  readonly path: string;
  readonly lines: number;
  /** Whether it is a test, or input for one. */
  readonly isTest: boolean;
  /** Pairs of another file's position and how often this file refers to it. */
  readonly uses: readonly number[];
}

export interface AtlasSymbol {
  /** Its id, after the file's path and the `#`. */
  readonly key: string;
  readonly name: string;
  readonly kind: string;
  readonly line: number;
  readonly lines: number;
  /** The position of the symbol that holds it, or -1. */
  readonly parent: number;
  readonly isTest: boolean;
}

export interface Interior {
  readonly symbols: readonly AtlasSymbol[];
  /** Triples of from, to and how often. An end is a symbol's position, or the complement (`~`) of another file's. */
  readonly uses: readonly number[];
}

export interface Atlas {
  /** By path. */
  readonly files: readonly AtlasFile[];
  interiorOf(file: number): Interior;
}

/** An atlas as the offline map carries it. */
export interface SavedAtlas {
  readonly name: string;
  readonly files: readonly AtlasFile[];
  readonly interiors: readonly Interior[];
}

export interface MapRequest {
  /** A folder, a file, or the id of a symbol. Empty for the root. */
  readonly path?: string | undefined;
  /** The id of one of its nodes, to show only that node's neighbourhood. A symbol's needs no `path`. */
  readonly focus?: string | undefined;
  readonly tests?: boolean | undefined;
  /** Whether the edges to hubs are drawn. */
  readonly hubs?: boolean | undefined;
}

export interface MapPlace {
  /** What `path` takes. */
  readonly id: string;
  readonly name: string;
  /** `folder`, `file`, or a symbol's kind. */
  readonly kind: string;
}

export interface MapNode extends MapPlace {
  readonly lines: number;
  /** Only of a folder. */
  readonly files?: number;
  /** Only of a symbol. */
  readonly line?: number;
  /** Whether it has a view of its own. */
  readonly opens: boolean;
  /** Whether it lies beside the place, and is shown only for its edges. */
  readonly outside: boolean;
  readonly test: boolean;
  /** So many nodes use it that its edges would hide the rest. */
  readonly hub: boolean;
  /** How many nodes of the view it uses, and how many use it, drawn or not. */
  readonly uses: number;
  readonly used_by: number;
}

export interface MapEdge {
  readonly from: string;
  readonly to: string;
  readonly references: number;
}

export interface MapView {
  /** From the root to the place that is shown. */
  readonly trail: readonly MapPlace[];
  readonly focus: string | null;
  /** Those to draw, the most important first. */
  readonly nodes: readonly MapNode[];
  readonly edges: readonly MapEdge[];
  /** The other edges between those nodes, to show when one of their ends is chosen. */
  readonly folded_edges: readonly MapEdge[];
  /** The first of the nodes that are not drawn. */
  readonly others: readonly MapNode[];
  readonly omitted: {
    readonly nodes: number;
    readonly test_nodes: number;
    readonly hub_edges: number;
    readonly weak_edges: number;
  };
}
