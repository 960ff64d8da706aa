/** Every use of a symbol, by the kind of use. */
import type { Breakage } from '../../../analysis/broken/breakage.js';
import type { EdgeKind } from '../../../facts/links.js';
import { possibleSitesOf } from '../../../graph/calls.js';
import { classesBuiltBy, familyOf } from '../../../graph/hierarchy.js';
import { importersOf } from '../../../graph/imports.js';
import { compareEdges, isBookkeepingKind, isImport, type Edge } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { blindSpotsOf, missedNameNotices } from '../../../toolkit/blind-spots.js';
import { section, type Notice, type Row, type Section } from '../../../toolkit/report.js';
import { productionFirst, siteRow, spreadOf } from '../../../toolkit/rows/site-rows.js';
import type { Subject } from '../../../toolkit/symbol-lookup.js';
import { packagedLabelOf } from '../../../toolkit/rows/symbol-rows.js';
import { unnamedUseNotices } from '../../../toolkit/unnamed-uses.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { apartFromOldName, possibleSections } from './possible.js';

export interface References {
  /** Production code by kind of use, then tests. */
  readonly uses: readonly Section[];
  readonly imports: Section;
  /** Uses of the members that must keep its name. */
  readonly related: Section;
  readonly possible: readonly Section[];
  readonly notices: readonly Notice[];
}

/** In the order shown: what a change is likeliest to break comes first. */
const TITLES: readonly (readonly [EdgeKind, string])[] = [
  ['extends', 'extended'],
  ['implements', 'implemented'],
  ['instantiates', 'instantiated'],
  ['calls', 'called'],
  ['writes', 'written'],
  ['reads', 'read'],
  ['references', 'used as a value'],
  ['uses_type', 'used as a type'],
];

/** A line that uses a symbol twice in one way is shown once. */
function byLine(edges: readonly Edge[]): Edge[] {
  const seen = new Set<string>();
  const distinct = edges
    .filter(({ kind }) => !isBookkeepingKind(kind))
    .sort(compareEdges)
    .filter(({ source, line, kind }) => seen.size < seen.add(`${source.file.path}:${line}:${kind}`).size);
  return productionFirst(distinct, (edge) => edge);
}

/** The text of an import says nothing new, so imports are folded to one line for each folder. */
export function importsSection(key: string, title: string, edges: readonly Edge[], whenEmpty = ''): Section {
  const sorted = byLine(edges).map((edge) => ({ edge, folder: folderOf(edge.source.file.path) }));
  const ranks = new Map(sorted.map(({ folder }, position) => [folder, position] as const).reverse());
  sorted.sort((a, b) => (ranks.get(a.folder) ?? 0) - (ranks.get(b.folder) ?? 0));
  const rowOf = ({ edge: { source, line }, folder }: (typeof sorted)[number]): Row => ({
    group: `  ${folder || '.'}/`,
    isInline: true,
    text: `${baseNameOf(source.file.path)}:${line}`,
    data: { file: source.file.path, line },
  });
  const lines = sorted.map(({ edge }) => edge);
  return section(key, `${title}: ${spreadOf(lines, 'line')}`, sorted, rowOf, whenEmpty);
}

function edgesToSubject(snapshot: Snapshot, { symbol, declarations }: Subject): Edge[] {
  if (symbol.kind === 'module') return importersOf(snapshot, symbol.file);
  const classes = symbol.kind === 'constructor' ? classesBuiltBy(snapshot, symbol) : [];
  return [
    // `super(...)` uses a constructor, and never spells its class.
    ...declarations.flatMap((each) => snapshot.edgesTo(each).filter(({ name }) => name !== 'super')),
    ...classes.flatMap((each) => snapshot.edgesTo(each).filter(({ kind }) => kind === 'instantiates')),
  ];
}

export function referencesOfSubject(snapshot: Snapshot, subject: Subject, breakage: Breakage): References {
  const { symbol } = subject;
  const all = byLine(edgesToSubject(snapshot, subject));
  const isUncertain = ({ evidence, kind }: Edge): boolean => evidence === 'inferred' || kind === 'may_call';
  const direct = all.filter((edge) => !isImport(edge) && !isUncertain(edge));
  const relatives = familyOf(snapshot, symbol);
  const relatedEdges = (areGuesses: boolean): Edge[] =>
    relatives
      .filter(({ evidence }) => (evidence === 'inferred') === areGuesses)
      .flatMap((relative) => snapshot.edgesTo(relative.symbol));
  const related = byLine(relatedEdges(false).filter((edge) => !isUncertain(edge)));
  const guesses = byLine([...all.filter(isUncertain), ...relatedEdges(true)]);
  const { isRenamed, unresolved } = apartFromOldName(breakage, symbol, possibleSitesOf(snapshot, symbol));
  const uses = symbol.kind === 'module' ? all : [...direct, ...related];
  const isUnused = uses.every(({ source }) => source.isTest && !symbol.isTest);
  const notices = [
    ...blindSpotsOf(snapshot, symbol, isUnused),
    ...unnamedUseNotices(snapshot, symbol, isUnused),
    ...(all.length + related.length === 0 && !isRenamed ? missedNameNotices(snapshot, symbol) : []),
  ];

  const rowOf = (edge: Edge, marks: readonly string[] = [], extra = {}): Row =>
    siteRow(snapshot, edge, marks, { use: edge.kind, evidence: edge.evidence, ...extra });
  const relatedRow = (edge: Edge): Row => rowOf(edge, [`via ${packagedLabelOf(edge.target)}`], { via: edge.target.id });
  const sectionsOf = (key: string, suffix: string, isTest: boolean): Section[] =>
    TITLES.map(([kind, title]) => {
      const edges = direct.filter((edge) => edge.kind === kind && edge.source.isTest === isTest);
      return section(key, `${title}${suffix}: ${spreadOf(edges, 'line')}`, edges, (edge) => rowOf(edge));
    });
  const isDoubtful = isRenamed || related.length + guesses.length + unresolved.length + notices.length > 0;
  const none = all.length > 0 ? '' : isDoubtful ? 'references: none resolved' : 'no references';
  return {
    uses: [
      section('references', '', [], relatedRow, none),
      ...sectionsOf('references', '', false),
      ...sectionsOf('test_references', ' in tests', true),
    ],
    imports: importsSection('imports', 'imported or re-exported', all.filter(isImport)),
    related: section(
      'related',
      `through overridden or overriding members: ${spreadOf(related, 'line')}`,
      related,
      relatedRow,
    ),
    possible: possibleSections(
      snapshot,
      'possible_references',
      guesses.map((edge) => ({ edge })),
      ({ edge }) =>
        edge.kind === 'may_call' ? rowOf(edge, ['through a value']) : rowOf(edge, ['guess'], { evidence: 'inferred' }),
      unresolved,
    ),
    notices,
  };
}
