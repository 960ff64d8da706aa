/** The answer of `architecture_context`. */
import { citationsAt } from '../../../analysis/architecture/citations.js';
import { CodeLinks } from '../../../analysis/architecture/code-links.js';
import { issuesOf } from '../../../analysis/architecture/issues.js';
import { applicableTo, pathsOf, type Applicable } from '../../../analysis/architecture/relevance.js';
import { workspacePathOf } from '../../../toolkit/file-lookup.js';
import { detail, section, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import { asName, issueRow, reasonsData, recordData, recordLine, whyOf } from '../../../toolkit/rows/record-rows.js';
import { asQuote, QUOTED_DATA } from '../../../toolkit/rows/stored-text.js';
import { findSymbol } from '../../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted, someOf } from '../../../toolkit/wording.js';
import { pathsAt } from '../../core/task/task-scope.js';
import { allCodeLinks, gapsOf, libraryOf } from './library.js';

interface Question {
  readonly files?: readonly string[] | undefined;
  readonly symbols?: readonly string[] | undefined;
  readonly components?: readonly string[] | undefined;
  readonly task?: string | undefined;
}

// Past this many files, the citations that are kept for the whole repository cost less than reading them.
const MAX_FILES_READ = 200;
const BACKGROUND_PREVIEW = 8;

function rowOf(applicable: Applicable): Row {
  const { record, reasons } = applicable;
  const summary = record.binds ? record.facts.decision?.summary : undefined;
  const lines = [
    recordLine(record),
    summary && `  ${asQuote(summary)}`,
    reasons.length > 0 && `  why: ${whyOf(applicable)}`,
  ];
  return {
    text: lines.filter(Boolean).join('\n'),
    data: { ...recordData(record), summary: summary ?? null, ...reasonsData(applicable) },
  };
}

export async function contextReport(
  { files = [], symbols = [], components = [], task = '' }: Question,
  context: ToolContext,
): Promise<Part[]> {
  const { project, snapshot } = context;
  const scopes = files.map((written) => ({ written, paths: pathsAt(context, written) }));
  // The work may be to create such a file, and the rules of its folder hold for it.
  const planned = scopes.flatMap(({ written, paths }) => (paths.length > 0 ? [] : workspacePathOf(snapshot, written)));
  const work = {
    files: [...scopes.flatMap(({ paths }) => paths), ...planned],
    symbols: symbols.map((written) => findSymbol(snapshot, written).symbol),
    components,
    task,
  };
  const library = await libraryOf(context);
  const { catalog, saved, proposals } = library;
  const paths = pathsOf(work);
  const code =
    paths.length > MAX_FILES_READ || catalog.records.length === 0
      ? await allCodeLinks(library, context)
      : new CodeLinks(project, snapshot, catalog, saved, citationsAt(project, snapshot, paths));
  const inForce = catalog.records.filter(({ binds }) => binds);
  const isGeneral = paths.length + components.length === 0 && task === '';
  const applicable = isGeneral
    ? inForce.map((record) => ({ record, reasons: [] }))
    : applicableTo(work, [...catalog.records, ...proposals], code);
  const rules = applicable.filter(({ record }) => record.binds);
  const background = applicable.filter(({ record }) => !record.binds);
  const shown = new Set(applicable.map(({ record }) => record));
  const problems = issuesOf(catalog, saved, code, proposals).filter(
    ({ records, kind }) => kind !== 'duplicate_id' && records.some((record) => shown.has(record)),
  );
  const others = inForce.length - rules.length;
  const notices: Notice[] = [
    ...(problems.some(({ kind }) => kind === 'possible_conflict')
      ? [{ note: 'tell the user of the records that may conflict, and let them decide' }]
      : []),
    ...(others > 0
      ? [
          {
            note: `${counted(others, 'other rule')} in force, not tied to this work; architecture_search lists them with binding_only=true`,
          },
        ]
      : []),
    ...(planned.length > 0 ? [{ note: `taken as files yet to be made: ${someOf(planned.map(asName), 3)}` }] : []),
  ];
  return [
    detail('', { other_rules: others }),
    {
      name: 'rules',
      share: 3,
      sections: [
        section('rules', `rules in force: ${rules.length}`, rules, rowOf, 'rules in force: none found for this work'),
      ],
    },
    { name: 'problems', share: 2, sections: [section('problems', `problems: ${problems.length}`, problems, issueRow)] },
    {
      name: 'background',
      preview: BACKGROUND_PREVIEW,
      sections: [section('background', `background, not requirements: ${background.length}`, background, rowOf)],
    },
    ...notices,
    ...gapsOf(library),
    ...(applicable.length > 0 ? [QUOTED_DATA] : []),
  ];
}
