/** What a SQL file creates and alters, in the dialects of PostgreSQL, MySQL, SQLite, SQL Server and Oracle. */
import { blank } from '../../../languages/common/conflicts.js';
import type { DocumentFacts } from '../format.js';
import { bracketEnds, outlineFrom, type NamedSpan } from './spans.js';

const PART = String.raw`(?:"[^"\n]+"|\x60[^\x60\n]+\x60|\[[^\]\n]+\]|[\p{L}_#][\p{L}\p{N}_$#]*)`;
const MODIFIER = String.raw`OR\s+(?:REPLACE|ALTER)|GLOBAL|LOCAL|TEMP(?:ORARY)?|UNLOGGED|UNIQUE|(?:NON)?CLUSTERED|FULLTEXT|SPATIAL|BITMAP|MATERIALIZED|RECURSIVE|VIRTUAL|FOREIGN|EXTERNAL|CONSTRAINT|EVENT|(?:NON)?EDITIONABLE|FORCE|SQL\s+SECURITY\s+\w+|(?:DEFINER|ALGORITHM)\s*=.{1,120}?`;
const KIND = String.raw`TABLE|VIEW|FUNCTION|PROC(?:EDURE)?|INDEX|TRIGGER|TYPE|DOMAIN|SEQUENCE|SCHEMA|POLICY|PACKAGE`;
const STATEMENT = new RegExp(
  String.raw`\b(CREATE|ALTER)\s+(?:(?:${MODIFIER})\s+)*(${KIND})\s+(?:(?:CONCURRENTLY|IF\s+(?:NOT\s+)?EXISTS|ONLY|BODY|ON)\s+)*(${PART}(?:\.${PART})*)`,
  'giu',
);
const ROUTINE = /^(?:function|procedure|trigger|package)$/;
const COLUMN = new RegExp(String.raw`\s*(${PART})`, 'uy');
const NO_COLUMN = /^(?:CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK|EXCLUDE|KEY|INDEX|FULLTEXT|LIKE)$/i;

function codeOf(text: string): string {
  // Only MySQL escapes a quote with a backslash, and has `#` comments and a `DELIMITER` such as `$$`.
  const isMySql = /^DELIMITER\s|\bENGINE\s*=|\bTABLE\s+(?:IF NOT EXISTS\s+)?`/im.test(text);
  const notCode = isMySql
    ? /--.*|#.*|\/\*[^]*?\*\/|'(?:\\[^]|[^'\\])*'/g
    : /--.*|\/\*[^]*?\*\/|'[^']*'|(?<!\w)(\$\w*\$)[^]*?\1|(?<=\bFROM stdin;)[^]*?\n\\\./g;
  // A body in quotes leaves a mark at its end, so that it counts as part of its statement.
  return text.replace(notCode, (part) => (/^['$]/.test(part) ? `${blank(part.slice(1))}'` : blank(part)));
}

/** A statement ends at a semicolon outside `BEGIN ... END`, or where a batch does. */
function endOf(code: string, start: number, limit: number, isRoutine: boolean): number {
  const statement = code.slice(start, limit);
  const tokens =
    /^[ \t]*(?:GO|\/|DELIMITER .*)[ \t]*$|;|\bBEGIN\b(?!\s*(?:;|TRAN))|\bCASE\b|\bEND\b(?:\s+(?:IF|LOOP|WHILE|REPEAT|CASE)\b)?/gim;
  // Oracle declares a routine's variables, with their semicolons, before its `BEGIN`.
  const declares = isRoutine && /^[^;']*\b(?:IS|AS|DECLARE)\s(?!\s*(?:SELECT|RETURN))[^']*?\bBEGIN\b/i.test(statement);
  let [depth, hasBegun] = [0, !declares];
  for (const { 0: token, index } of statement.matchAll(tokens)) {
    if (token === ';') {
      if (depth <= 0 && hasBegun) return start + index + 1;
    } else if (/^(?:BEGIN|CASE)$/i.test(token)) [depth, hasBegun] = [depth + 1, hasBegun || /^B/i.test(token)];
    else if (/^END(?:\s+CASE)?$/i.test(token)) depth--;
    else if (!/^END/i.test(token)) return start + statement.slice(0, index).trimEnd().length;
  }
  return start + statement.trimEnd().length;
}

function unquoted(name: string): string {
  return name.replace(/["`[\]]/g, '');
}

function columnsOf(code: string, open: number, parentheses: ReadonlyMap<number, number>): NamedSpan[] {
  const columns: NamedSpan[] = [];
  const close = (parentheses.get(open) ?? open) - 1;
  for (let [from, at] = [open + 1, open + 1]; at <= close; at = parentheses.get(at) ?? at + 1) {
    if (code[at] !== ',' && at < close) continue;
    COLUMN.lastIndex = from;
    const name = COLUMN.exec(code)?.[1];
    const [start, end] = [COLUMN.lastIndex - (name?.length ?? 0), from + code.slice(from, at).trimEnd().length];
    if (name && !NO_COLUMN.test(name))
      columns.push({ kind: 'column', name: unquoted(name), start, end, isDetail: true });
    from = at + 1;
  }
  return columns;
}

export function readSql(text: string): DocumentFacts {
  const code = codeOf(text);
  const parentheses = bracketEnds(code, '()');
  const heads = [...code.matchAll(STATEMENT)].map(({ 0: head, 1: verb = '', 2: noun = '', 3: name = '', index }) => {
    const kind = noun.toLowerCase().replace(/^proc$/, 'procedure');
    return { kind, isAltered: /^a/i.test(verb), name: unquoted(name), start: index, nameEnd: index + head.length };
  });
  const spans = heads.flatMap(({ kind, isAltered, name, start, nameEnd }, at): NamedSpan[] => {
    // A routine's body may create tables of its own.
    const isRoutine = ROUTINE.test(kind);
    let next = at + 1;
    if (isRoutine) while (next < heads.length && !ROUTINE.test(heads[next]?.kind ?? '')) next++;
    const end = endOf(code, start, heads[next]?.start ?? code.length, isRoutine);
    const gap = kind === 'table' && !isAltered ? /^\s*\(/.exec(code.slice(nameEnd, end))?.[0] : undefined;
    const columns = gap ? columnsOf(code, nameEnd + gap.length - 1, parentheses) : [];
    return [{ kind: isAltered ? `alter ${kind}` : kind, name, start, end }, ...columns];
  });
  return outlineFrom(text, spans);
}
