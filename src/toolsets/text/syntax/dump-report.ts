/** The answer of `ast_grep_dump`. */
import { grammarsNamed, grammarsOfFile, type Grammar } from '../../../search/syntax/grammars.js';
import type { TreeRow } from '../../../search/syntax/protocol.js';
import { treeOf } from '../../../search/syntax/rule-set.js';
import { findReadable, shownPathOf } from '../../../toolkit/readable-paths.js';
import { section, type Part, type Row } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted, quoted } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { interpreterIn, readSource } from '../../../workspace/source-text.js';
import type { DumpArguments } from './arguments.js';

const MAX_TEXT_LENGTH = 60;
// Deeper rows give their depth as a number, or a long chain would be mostly spaces.
const MAX_INDENT = 40;

function rowOf({ depth, kind, field, isNamed, line, column, endLine, text }: TreeRow): Row {
  const shown = text === undefined || !isNamed ? undefined : clipped(text, MAX_TEXT_LENGTH);
  const indent = '  '.repeat(Math.min(depth, MAX_INDENT)) + (depth > MAX_INDENT ? `(${depth}) ` : '');
  const name = `${field ? `${field}: ` : ''}${isNamed ? kind : JSON.stringify(kind)}`;
  return {
    text: `${indent}${name} ${line}:${column}${shown === undefined ? '' : ` ${JSON.stringify(shown)}`}`,
    data: { depth, kind, field, named: isNamed, line, column, end_line: endLine, text: shown },
  };
}

function sourceOf(
  { source = '', file, lang }: DumpArguments,
  { project }: ToolContext,
): { path: string; text: string; grammar: Grammar } {
  const named = lang === undefined ? undefined : grammarsNamed(lang);
  if (file === undefined) return { path: '', text: source.replace(/\r\n?/g, '\n'), grammar: named?.[0] as Grammar };
  const area = { root: project.root };
  const path = shownPathOf(area, findReadable(area, file).real);
  const read = readSource(project.root, path, project.view().config.maxFileBytes);
  if ('skipped' in read)
    throw new InputError(
      'not_indexed',
      `${quoted(file)} cannot be parsed (${read.skipped}); give a part of it as "source".`,
    );
  const own = grammarsOfFile(path, () => interpreterIn(read.text));
  const grammar = named?.find((each) => own.includes(each)) ?? named?.[0] ?? own[0];
  if (!grammar) throw new InputError('missing_argument', `The language of ${quoted(file)} is not known; give "lang".`);
  return { path, text: read.text, grammar };
}

export async function dumpReport(args: DumpArguments, context: ToolContext): Promise<Part[]> {
  const { line } = args;
  const { grammar, rows, errorLine } = await treeOf(sourceOf(args, context), { withAnonymous: args.include_anonymous });
  const shown = rows.filter((row) => line === undefined || (row.line <= line && line <= row.endLine));
  const heading = `${grammar}: ${counted(shown.length, 'node')}`;
  return [
    { text: '', data: { language: grammar } },
    { name: 'nodes', sections: [section('nodes', heading, shown, rowOf, `no node reaches line ${line}`)] },
    ...(errorLine === undefined
      ? []
      : [{ state: 'partial', note: `a syntax error at line ${errorLine}; see the ERROR nodes` } as const]),
  ];
}
