/** The kinds of evidence that a context can hold, and those that each mode gives. */
const IMPLEMENTATION = [
  'module_role',
  'imports',
  'importers',
  'callees',
  'public_api',
  'blast_radius',
  'tests',
  'docs',
  'memory',
] as const;
const IMPACT = ['callers', 'references', 'test_callers', 'dependency_context', 'baseline_findings'] as const;
const CONTRACT = [
  'definition_sites',
  'version_constants',
  'contract_tests',
  'memory_conflicts',
  'persistence_path_callers',
  'serialization_path_callers',
  'deserialization_path_callers',
  'store_api_consumers',
] as const;

export const MODES = ['implementation', 'impact', 'contract'] as const;
export const FACETS = [...IMPLEMENTATION, ...IMPACT, ...CONTRACT] as const;
export const DETAIL_LEVELS = ['compact', 'normal', 'full'] as const;

export type Mode = (typeof MODES)[number];
export type Facet = (typeof FACETS)[number];
export type DetailLevel = (typeof DETAIL_LEVELS)[number];

export const FACETS_OF_MODE: Readonly<Record<Mode, readonly Facet[]>> = {
  implementation: IMPLEMENTATION,
  impact: [...IMPLEMENTATION, ...IMPACT],
  contract: CONTRACT,
};

/** The most entries that an answer holds, whatever its budget. */
export const MAX_ENTRIES = 200;
