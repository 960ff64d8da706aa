/** The answer of `change_checklist`. */
import { breakageOf } from '../../../../analysis/broken/breakage.js';
import type { Removal } from '../../../../analysis/broken/removals.js';
import { decisionItemsOf, type Decisions } from '../../../../analysis/checklist/decision-items.js';
import { entryItemsOf, mentionItemsOf } from '../../../../analysis/checklist/document-items.js';
import {
  GROUPS,
  merged,
  placeKeyOf,
  type ChangeKind,
  type Checklist,
  type Item,
} from '../../../../analysis/checklist/model.js';
import { moduleItemsOf, spellingsOf, type ModuleSubject } from '../../../../analysis/checklist/module-items.js';
import { searchName, type NameQuery } from '../../../../analysis/checklist/name-search.js';
import { withoutReleaseNotes } from '../../../../analysis/checklist/release-notes.js';
import { declarationItem, doubleMarksOf, symbolItemsOf } from '../../../../analysis/checklist/symbol-items.js';
import { fileFinderOf, type FileFinder } from '../../../../analysis/checklist/text-files.js';
import { documentsOf, type DocumentEntry, type Documents } from '../../../../analysis/documents/documents.js';
import { moduleGraphOf } from '../../../../analysis/modules/module-graph.js';
import { recordsOf } from '../../../../analysis/records.js';
import { isMember } from '../../../../graph/hierarchy.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import { blindSpotsOf } from '../../../../toolkit/blind-spots.js';
import { removalsNamed } from '../../../../toolkit/former-lookup.js';
import { reportWithOldNames } from '../../../../toolkit/old-names.js';
import type { Notice, Part } from '../../../../toolkit/report.js';
import { subjectOf, unquoted, type Subject } from '../../../../toolkit/symbol-lookup.js';
import { labelOf, placeOf, symbolLine } from '../../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../../toolkit/tool.js';
import { unnamedUseNotices } from '../../../../toolkit/unnamed-uses.js';
import { counted, quoted, someOf } from '../../../../toolkit/wording.js';
import { InputError } from '../../../../workspace/input-error.js';
import { folderOf } from '../../../../workspace/paths.js';
import { checklistFacts } from '../../../memory/in-other-tools.js';
import { listingsOf } from './listings.js';
import { subjectNamed } from './subjects.js';

const UNSEEN: Notice = { note: 'not seen: reflection, names built at run time, other repositories' };

/** Where text can mean a symbol: a local in its file, an unexported name in its package, and any other anywhere. */
function queryFor({ name, file, visibility, kind }: CodeSymbol): NameQuery {
  const { path: home, family, header } = file;
  const isFileOnly =
    visibility === 'local' || (visibility === 'internal' && family === 'typescript' && kind !== 'method');
  const isPackageOnly = visibility === 'internal' && header.packageName !== '';
  const isInReach = (path: string): boolean =>
    isFileOnly ? path === home : !isPackageOnly || !path.endsWith('.go') || folderOf(path) === folderOf(home);
  return { name, home, family, isInReach };
}

class ChecklistReport {
  readonly #notices: Notice[] = [];

  constructor(
    private readonly context: ToolContext,
    private readonly change: ChangeKind,
    private readonly documents: Documents,
    private readonly findFiles: FileFinder,
    private readonly decisions: Decisions,
    private readonly remembered: readonly Part[],
  ) {}

  ofSymbol(asked: Subject, predecessors: readonly Removal[], orphans: readonly CodeSymbol[]): Part[] {
    const {
      change,
      context: { snapshot },
    } = this;
    const holder = asked.symbol.kind === 'constructor' ? snapshot.parentOf(asked.symbol) : undefined;
    // A constructor is called by its class's name.
    const { symbol, declarations } = holder && change === 'rename' ? subjectOf(snapshot, holder) : asked;
    const named = holder ?? symbol;
    const { items, unfollowed } = symbolItemsOf(snapshot, symbol, declarations, change);
    const inText = merged(mentionItemsOf(this.documents, named), this.#search(queryFor(named)));
    const list = merged(this.#withText(items, inText), this.#leftInText(predecessors, orphans));
    const isUnused = !items.callers?.length && !items.references?.length;
    // Where interfaces are satisfied implicitly, that is true of every method, and says nothing.
    const mayOverrideDependency = isMember(symbol) && symbol.file.header.packageName === '';
    if (unfollowed > 0)
      this.#notices.push({
        state: 'truncated',
        note: `the callers of ${counted(unfollowed, 'implementation')} are not listed; ask about one of them`,
      });
    if (list.possible?.length)
      this.#notices.push({
        state: 'unconfirmed',
        note: `${counted(list.possible.length, 'possible site')} could not be resolved`,
      });
    return [
      {
        text: `${change}: ${symbolLine(symbol)}`,
        data: { symbol: { id: symbol.id, line: symbol.line, signature: symbol.signature } },
        brief: { text: `${change}: ${labelOf(symbol)}  ${placeOf(symbol)}`, data: { symbol: { id: symbol.id } } },
      },
      ...asked.notices,
      ...this.#parts(list, predecessors.length === 0),
      ...blindSpotsOf(snapshot, symbol, isUnused),
      ...unnamedUseNotices(snapshot, symbol, isUnused || mayOverrideDependency),
    ];
  }

  /** What an old name has left outside the code that the graph shows as broken. */
  ofFormer(removals: readonly Removal[], orphans: readonly CodeSymbol[]): Part[] {
    return this.#parts(this.#leftInText(removals, orphans), false);
  }

  ofModule(subject: ModuleSubject): Part[] {
    const {
      change,
      context: { project, snapshot },
    } = this;
    const { path, isFolder, files } = subject;
    const noun = isFolder ? 'package' : 'file';
    if (change === 'signature')
      throw new InputError(
        'wrong_kind',
        `${quoted(path)} is a ${noun}, which has no signature; ask about a symbol in it, or for rename or remove.`,
      );
    const graph = moduleGraphOf(project, snapshot);
    const [own] = isFolder ? [] : snapshot.symbolsIn(path);
    const items = moduleItemsOf(graph, subject, change);
    const isInReach = (each: string): boolean => change === 'rename' || !files.includes(each);
    const found = spellingsOf(graph, subject).map((name) => this.#search({ name, home: path, isInReach }));
    const inText = merged(own ? mentionItemsOf(this.documents, own) : {}, ...found);
    const familyOf = (each: string): string | undefined => snapshot.files.get(each)?.info.family;
    const families = new Set(files.map(familyOf));
    const computed = graph
      .allUnresolved()
      .filter(({ reason, from }) => reason === 'dynamic-specifier' && families.has(familyOf(from)));
    if (computed.length > 0)
      this.#notices.push({
        state: 'unconfirmed',
        note: `${counted(computed.length, 'import')} with a computed name may load it; impacted_files lists them`,
      });
    if (
      change === 'rename' &&
      files.some((each) => graph.importsOf(each).edges.some(({ specifier }) => specifier.startsWith('.')))
    )
      this.#notices.push({ note: 'if it moves to another folder, its own relative imports change too' });
    return [
      { text: `${change}: ${path}  ${noun}`, data: { symbol: { id: path, kind: noun } } },
      ...this.#parts(this.#withText(items, inText), true),
      ...(own ? blindSpotsOf(snapshot, own, true) : []),
    ];
  }

  ofEntry(entry: DocumentEntry): Part[] {
    const { id, kind, key, name, file, startLine } = entry;
    const { docs } = this.#search({ name: kind === 'value' ? key : name, home: file.path, family: '' });
    return [
      { text: `${this.change}: ${id}  line ${startLine}  ${kind}`, data: { symbol: { id, kind, line: startLine } } },
      ...this.#parts({ ...entryItemsOf(this.documents, entry), docs: docs ?? [] }, true, {
        note: 'not seen: names built in a template, and values set at install time',
      }),
    ];
  }

  ofDangling(written: string, templates: readonly Item[]): Part[] {
    const note = `nothing defines ${quoted(written)}, and ${counted(templates.length, 'template line still uses', 'template lines still use')} it`;
    return [{ state: 'unconfirmed', note }, ...listingsOf(this.context.snapshot, { templates }, this.change)];
  }

  #search(query: NameQuery): Checklist {
    const { items, unsearched } = searchName(this.context.snapshot, this.findFiles, query);
    if (unsearched > 0)
      this.#notices.push({
        state: 'truncated',
        note: `${quoted(query.name)} is common: ${counted(unsearched, 'farther file')} not searched for it in strings`,
      });
    return items;
  }

  #leftInText(removals: readonly Removal[], orphans: readonly CodeSymbol[]): Checklist {
    const renamed = removals.filter(
      ({ former, successor }) => former.name !== successor?.name || former.kind === 'module',
    );
    const found = merged(...renamed.map(({ former }) => this.#search(queryFor(former))));
    const marked = Object.entries(found).map(
      ([group, items]) => [group, items.map((item) => ({ ...item, marks: ['old name'] }))] as const,
    );
    return {
      ...Object.fromEntries(marked),
      implementations: orphans.map((each) => declarationItem(each, ['old name', ...doubleMarksOf(each)])),
    };
  }

  /** A name in a string that the graph has resolved, as in `getattr` or `__all__`, is listed once, as a string. */
  #withText(graph: Checklist, text: Checklist): Checklist {
    const { snapshot } = this.context;
    const exactKey = (item: Item): string => `${placeKeyOf(item)}:${item.column}`;
    const strings = new Set(text.strings?.map(exactKey));
    const imports = new Set(graph.importers?.map(placeKeyOf));
    const isListOfExports = ({ path, line, column }: Item): boolean =>
      snapshot.edgesIn(path).some((edge) => edge.kind === 'binds' && edge.line === line && edge.column === column);
    const isWanted = (item: Item): boolean =>
      this.change === 'signature' ? !isListOfExports(item) : !imports.has(placeKeyOf(item)) || isListOfExports(item);
    const rest = Object.entries(graph).map(
      ([group, items]) => [group, items.filter((item) => !strings.has(exactKey(item)))] as const,
    );
    const comments =
      this.change === 'signature' ? [] : (text.comments ?? []).filter((item) => !imports.has(placeKeyOf(item)));
    return merged(Object.fromEntries(rest), { ...text, strings: text.strings?.filter(isWanted) ?? [], comments });
  }

  #parts(list: Checklist, saysIfEmpty: boolean, unseen = UNSEEN): Part[] {
    const { kept: items, files: past } = withoutReleaseNotes(this.documents, list);
    const isEmpty = GROUPS.every((group) => !items[group]?.length);
    return [
      ...listingsOf(this.context.snapshot, { ...items, decisions: this.decisions.items }, this.change),
      ...(isEmpty && saysIfEmpty ? [{ text: 'no other place found', data: { totals: {} } }] : []),
      ...(this.decisions.gap ? [{ state: 'unavailable', note: this.decisions.gap } as const] : []),
      ...this.remembered,
      ...this.#notices,
      ...(past.length > 0 ? [{ note: `release notes are history, and are not listed: ${someOf(past, 2)}` }] : []),
      unseen,
    ];
  }
}

export async function checklistReport(
  input: string,
  file: string | undefined,
  change: ChangeKind,
  context: ToolContext,
): Promise<readonly Part[]> {
  const { project, snapshot, wait } = context;
  const written = unquoted(input);
  const documents = await wait((progress) => documentsOf(project, snapshot, progress));
  const subject = subjectNamed(context, documents, written, file);
  const breakage = await breakageOf(snapshot);
  const orphansOf = (removals: readonly Removal[]): CodeSymbol[] =>
    removals.flatMap((each) => breakage.leftoversOf(each).orphans);
  const withOldNames = (parts: () => readonly Part[]): Promise<readonly Part[]> =>
    reportWithOldNames(snapshot, { subjects: [written], file, hasSections: true }, parts);
  const code = {
    files: 'module' in subject ? subject.module.files : [],
    symbols: 'symbol' in subject ? subject.symbol.declarations : [],
  };
  const start = async (): Promise<ChecklistReport> =>
    new ChecklistReport(
      context,
      change,
      documents,
      await wait((progress) => fileFinderOf(project, snapshot, progress)),
      await wait((progress) => decisionItemsOf(code, context, progress)),
      await checklistFacts(context, code),
    );

  if ('error' in subject) {
    const broken = await withOldNames(() => {
      throw subject.error;
    });
    const removals = removalsNamed(snapshot, breakage.removals, written);
    return [...broken, ...(await start()).ofFormer(removals, orphansOf(removals))];
  }
  const report = await start();
  if ('entry' in subject) return report.ofEntry(subject.entry);
  if ('dangling' in subject) return report.ofDangling(written, subject.dangling);
  if ('module' in subject) {
    const parts = report.ofModule(subject.module);
    return withOldNames(() => parts);
  }
  const { symbol } = subject.symbol;
  // An old name that only strings still have breaks no site, and is not among the predecessors.
  const renamed = breakage.removals.filter(({ successor }) => successor?.id === symbol.id);
  const predecessors = [...new Set([...breakage.predecessorsOf(symbol), ...renamed])];
  const noted = recordsOf(project).exist()
    ? await (await import('../../../identity/symbol-parts.js')).recordParts(context, subject.symbol.declarations)
    : [];
  // Memory and annotations share the notice about quoted text.
  return withOldNames(() => [
    ...new Set([...report.ofSymbol(subject.symbol, predecessors, orphansOf(predecessors)), ...noted]),
  ]);
}
