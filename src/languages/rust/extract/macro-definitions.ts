/** `macro_rules!`. What its rules call counts as called by the macro, so that a path leads from its users to those. */
import { draft, UNKNOWN, type Draft } from '../../common/build.js';
import { publish } from '../../common/namespaces.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { EXPORTED_MACROS, MACROS } from '../names.js';
import { decoratorsOf, type Item } from './attributes.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { walkSignatureAndBody } from './functions.js';
import { asPlainCode, walkPieces } from './macros.js';
import { parseStatements } from './reparse.js';
import { walkBlock, walkStatement } from './statements.js';
import { addSymbol } from './symbols.js';
import { declareTypeParameters, walkType } from './types.js';

export function walkMacroDefinition(cx: Context, item: Item, macro: Draft): void {
  const name = fieldOf(item.node, 'name');
  if (!name) return;
  macro.type = UNKNOWN;
  const isExported = decoratorsOf(item).includes('#[macro_export]');
  const visibility = isExported ? 'public' : undefined;
  const symbol = addSymbol(cx, item, macro, { kind: 'macro', name, headEnd: name.end, visibility });
  if (cx.at.items.module) publish(cx.facts, MACROS, macro);
  if (isExported) publish(cx.facts, EXPORTED_MACROS, macro);
  cx.facts.within(symbol, () =>
    cx.with({ isTemplate: true, result: undefined }, () => {
      for (const rule of item.node.children) {
        const body = fieldOf(rule, 'right');
        if (!body) continue;
        const code = asPlainCode(cx.text.slice(body.start + 1, body.end - 1));
        const statements = parseStatements(cx, code, body.start + 1);
        if (statements) walkBlock(cx, statements, undefined);
        else walkPieces(cx, body);
      }
    }),
  );
}

/** An item in a rule is declared anew at each use, so it is no symbol. Its code is still walked. */
export function walkTemplateItem(cx: Context, node: SyntaxNode): void {
  if (node.type === 'function_item') walkSignatureAndBody(cx, node, draft('function', ''));
  else if (node.type === 'const_item' || node.type === 'static_item') walkExpression(cx, fieldOf(node, 'value'));
  else if (node.type === 'impl_item') {
    cx.inScope(() => {
      const declaration = draft('class', '');
      declareTypeParameters(cx, node, declaration);
      walkType(cx, fieldOf(node, 'trait'));
      cx.with({ holder: { declaration, selfType: walkType(cx, fieldOf(node, 'type')) } }, () => {
        for (const member of fieldOf(node, 'body')?.children ?? []) walkStatement(cx, member);
      });
    });
  }
}
