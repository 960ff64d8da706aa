/** What the text around a site tells, where the graph does not keep it. */
import type { SitePlace } from '../../graph/model.js';
import { enclosingSymbol } from '../../graph/positions.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { wordPattern } from '../partial-files.js';

const COMMENT_LINE = /^\s*(?:\/\/|#\s|\/\*|\*)/;

function lineOf(snapshot: Snapshot, { source, line }: SitePlace): string {
  return snapshot.linesOf(source.file.path)[line - 1] ?? '';
}

export function textBefore(snapshot: Snapshot, site: SitePlace): string {
  return lineOf(snapshot, site).slice(0, site.column - 1);
}

/** Whether the site is a member of the object that the code around it belongs to. */
export function isOnSelf(snapshot: Snapshot, site: SitePlace): boolean {
  return /(?:^|[^\w$.])(?:\$?this|[sS]elf|cls|base|static|parent|super(?:\(.*\))?)\??(?:\.|->|::)$/.test(
    textBefore(snapshot, site),
  );
}

export function isOnReceiver(snapshot: Snapshot, site: SitePlace): boolean {
  return /(?:\.|->|::)\s*$/.test(textBefore(snapshot, site));
}

/** The name that an import gives to what it binds. */
export function boundName(snapshot: Snapshot, site: SitePlace): string {
  const after = lineOf(snapshot, site).slice(site.column - 1 + site.name.length);
  return /^(?:\s+as\s+|\s*:\s*)([\p{ID_Continue}$]+)/u.exec(after)?.[1] ?? site.name;
}

/** The first place on each line that spells a name, where the graph has nothing of that name on the line. */
export function unlinkedMentions(snapshot: Snapshot, path: string, name: string): SitePlace[] {
  const word = wordPattern(name);
  const found = snapshot.linesOf(path).flatMap((text, index) => {
    const at = text.includes(name) && !COMMENT_LINE.test(text) ? text.search(word) : -1;
    return at < 0 ? [] : { line: index + 1, column: at + 1, isCall: text[at + name.length] === '(' };
  });
  if (found.length === 0) return [];
  const known = [...snapshot.edgesIn(path), ...snapshot.unresolvedIn(path), ...snapshot.symbolsIn(path)];
  const linked = new Set(known.flatMap((each) => (each.name === name ? each.line : [])));
  return found.flatMap(({ line, column, isCall }) => {
    const source = linked.has(line)
      ? undefined
      : (enclosingSymbol(snapshot, path, line) ?? snapshot.symbolsIn(path)[0]);
    return source ? { source, line, column, name, kind: isCall ? 'calls' : 'reads' } : [];
  });
}
