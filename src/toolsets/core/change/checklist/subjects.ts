/** What a checklist is about, from the way that someone writes it. */
import { danglingItemsOf, templateEntriesNamed } from '../../../../analysis/checklist/document-items.js';
import type { Item } from '../../../../analysis/checklist/model.js';
import type { ModuleSubject } from '../../../../analysis/checklist/module-items.js';
import type { DocumentEntry, Documents } from '../../../../analysis/documents/documents.js';
import { moduleGraphOf } from '../../../../analysis/modules/module-graph.js';
import { workspacePathOf } from '../../../../toolkit/file-lookup.js';
import { isAt } from '../../../../toolkit/former-lookup.js';
import { findSymbol, type Subject } from '../../../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../../../toolkit/tool.js';
import { quoted, someOf } from '../../../../toolkit/wording.js';
import { InputError } from '../../../../workspace/input-error.js';
import { folderOf, isWithin } from '../../../../workspace/paths.js';
import { findDocument, findEntry } from '../../../docs/lookup.js';
import { documentPlaceIn } from '../../../docs/places.js';

export type ChecklistSubject =
  | { readonly symbol: Subject }
  | { readonly module: ModuleSubject }
  | { readonly entry: DocumentEntry }
  /** The uses of a template or value that nothing defines. */
  | { readonly dangling: readonly Item[] }
  | { readonly error: InputError };

const MAX_CHOICES = 8;

function moduleAt({ project }: ToolContext, path: string): ModuleSubject | undefined {
  const { entries } = project.view();
  if (entries.has(path)) return { path, isFolder: false, files: [path] };
  const files = path === '' ? [] : [...entries.keys()].filter((each) => isWithin(each, path)).sort();
  return files.length > 0 ? { path, isFolder: true, files } : undefined;
}

function ambiguous(written: string, ids: readonly string[]): InputError {
  return new InputError(
    'ambiguous_symbol',
    `${quoted(written)} names ${ids.length} things; retry with one of: ${someOf(ids, MAX_CHOICES)}`,
  );
}

/** By its dotted name, its import path or its package clause. */
function moduleNamed(context: ToolContext, written: string): ModuleSubject | undefined {
  const { project, snapshot } = context;
  const graph = moduleGraphOf(project, snapshot);
  const stem = `/${written.replaceAll('.', '/')}`;
  const paths = new Set<string>();
  for (const { info, symbols } of snapshot.files.all()) {
    const { path, header } = info;
    if (`/${path}`.endsWith(`${stem}.py`)) paths.add(path);
    if (`/${path}`.endsWith(`${stem}/__init__.py`) || header.packageName === written) paths.add(folderOf(path));
    if (!symbols.moduleOutline.imports.some(({ specifier }) => specifier === written)) continue;
    const edge = graph.importsOf(path).edges.find(({ specifier }) => specifier === written);
    if (edge) paths.add(edge.packageFolder ?? edge.targets[0]?.replace(/\/__init__\.py$/, '') ?? '');
  }
  const [only, ...others] = paths;
  if (others.length > 0) throw ambiguous(written, [...paths].sort());
  return only === undefined ? undefined : moduleAt(context, only);
}

function entryAt(context: ToolContext, documents: Documents, written: string): ChecklistSubject | undefined {
  const place = documentPlaceIn(context, written);
  if (!place) return undefined;
  const file = findDocument(documents, context.snapshot, place.file);
  const entry = findEntry(documents, file, place);
  if (!entry) return { module: { path: file.path, isFolder: false, files: [file.path] } };
  if (documents.hasUses(entry)) return { entry };
  throw new InputError(
    'wrong_kind',
    `${entry.id} is a ${entry.kind}; of a document's entries, only a named template or a chart's value has a checklist.`,
  );
}

/** `file` is a file or folder that a symbol or an entry must be declared in. */
export function subjectNamed(
  context: ToolContext,
  documents: Documents,
  written: string,
  file: string | undefined,
): ChecklistSubject {
  const { snapshot } = context;
  let error: InputError;
  try {
    const inDocument = entryAt(context, documents, written);
    if (inDocument) return inDocument;
    const atPath =
      /[/\\]/.test(written) && !/[#(]|:\d/.test(written)
        ? moduleAt(context, workspacePathOf(snapshot, written))
        : undefined;
    if (atPath) return { module: atPath };
    const subject = findSymbol(snapshot, written, file);
    const { path } = subject.symbol.file;
    return subject.symbol.kind === 'module'
      ? { module: { path, isFolder: false, files: [path] } }
      : { symbol: subject };
  } catch (caught) {
    if (!(caught instanceof InputError)) throw caught;
    if (caught.code === 'ambiguous_symbol' || caught.code === 'wrong_kind' || caught.code === 'outside_root')
      return { error: caught };
    error = caught;
  }
  const entries = templateEntriesNamed(documents, written).filter(
    (entry) => file === undefined || isAt(snapshot, entry.file.path, file),
  );
  if (entries.length > 1)
    throw ambiguous(
      written,
      entries.map(({ id }) => id),
    );
  if (entries[0]) return { entry: entries[0] };
  if (file !== undefined) return { error };
  const module = moduleAt(context, written) ?? moduleNamed(context, written);
  if (module) return { module };
  const dangling = danglingItemsOf(documents, written.replace(/^.*#/, ''));
  return dangling.length > 0 ? { dangling } : { error };
}
