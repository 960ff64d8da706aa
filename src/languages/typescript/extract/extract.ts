import type { Node } from 'oxc-parser';
import type { FileFacts } from '../../../facts/file-facts.js';
import { convertConstructorFunctions } from './assignments.js';
import { Comments } from './comments.js';
import { Context } from './context.js';
import { declareDocTypes } from './doc-declarations.js';
import { parseDocTypes } from './parsing/doc-type-parser.js';
import { isNestedTooDeeply } from './parsing/nesting.js';
import type { Grammar } from './parsing/parse.js';
import { parseTolerantly } from './parsing/recovery.js';
import { addCommentImports, addUnwalkedImportTypes } from './stray-imports.js';
import { walkStatements } from './statements.js';

const GRAMMARS: Readonly<Record<string, Grammar>> = { ts: 'ts', tsx: 'tsx', dts: 'dts', js: 'jsx' };

export function extract(text: string, dialect: string): FileFacts {
  return extractProgram(text, text, dialect, (cx, body) => {
    walkStatements(cx, body);
    return [];
  });
}

/** `code` is the text with all that is not script blanked. `walk` returns the offsets of the errors that it meets. */
export function extractProgram(
  text: string,
  code: string,
  dialect: string,
  walk: (cx: Context, body: readonly Node[]) => readonly number[],
): FileFacts {
  if (isNestedTooDeeply(code)) throw new Error('nested too deeply');
  const { program, comments, errorOffsets } = parseTolerantly(code, GRAMMARS[dialect] ?? 'ts');
  const isJavaScript = dialect === 'js';
  const cx = new Context(text, new Comments(text, comments, isJavaScript), isJavaScript);
  const { facts } = cx;
  const [first] = program.body;
  facts.moduleSymbol.summary = cx.comments.moduleSummary(
    first?.start ?? text.length,
    first?.type !== 'ImportDeclaration',
  );

  parseDocTypes([...cx.comments.tagged.values()].flat().flatMap((tag) => tag.type ?? []));
  declareDocTypes(cx);
  // A declaration file exports all that it declares, until it says otherwise with an export list.
  cx.isAmbient = dialect === 'dts' && !program.body.some(listsExports);
  const furtherErrors = walk(cx, program.body);
  if (dialect === 'dts' && !program.body.some(makesModule)) {
    facts.globals.members = [...facts.globals.members, ...facts.module.members];
  }

  convertConstructorFunctions(cx);
  for (const work of cx.afterWalk) work();
  cx.moduleScope.bindReferences();
  markExportsPublic(cx);
  addCommentImports(cx, comments, first?.start ?? text.length);
  if (!isJavaScript) addUnwalkedImportTypes(cx, program);
  facts.hasReadableExports =
    (code !== text || program.body.some(({ type }) => type.startsWith('Export'))) &&
    !program.body.some(({ type }) => type === 'TSExportAssignment');
  return facts.finish([...errorOffsets, ...furtherErrors]);
}

function makesModule({ type }: Node): boolean {
  return type.startsWith('Export') || type === 'ImportDeclaration' || type === 'TSExportAssignment';
}

function listsExports(node: Node): boolean {
  return node.type === 'TSExportAssignment' || (node.type === 'ExportNamedDeclaration' && !node.declaration);
}

function markExportsPublic({ facts, exportedReferences }: Context): void {
  for (const reference of exportedReferences) {
    const { declaration } = reference.op === 'assigned' && reference.of ? reference.of : reference;
    for (let each = declaration; each; each = each.next) {
      const symbol = facts.symbolOf(each);
      if (symbol?.visibility === 'internal') symbol.visibility = 'public';
    }
  }
}
