/** Destructuring, in declarations and in assignments. */
import type { Node } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { builtin, draft, member, numbered, operation, UNKNOWN } from '../../common/build.js';
import type { Scope } from '../../common/scope.js';
import type { Context, Placement } from './context.js';
import { addDeclaredSymbol, exportIfAsked } from './declarations.js';
import { walkExpression } from './expressions.js';
import { aliasOf } from './imports.js';
import { keyName } from './syntax.js';

export interface BindingOptions {
  readonly scope: Scope;
  readonly flags: number;
  /** The value is a module, so each name is an import. */
  readonly isImport?: boolean;
  /** Set where the names are the module's own, and so are symbols. */
  readonly topLevel?: Placement | undefined;
}

/** Calls `bind` for each target in a pattern, with the part of `value` that it gets. */
export function destructure(
  cx: Context,
  node: Node,
  value: Expression,
  bind: (target: Node, part: Expression) => void,
  keySite: 'read' | 'bind' = 'read',
): void {
  if (node.type === 'AssignmentPattern') {
    const fallback = walkExpression(cx, node.right, value);
    destructure(
      cx,
      node.left,
      keySite === 'bind' ? value : operation('firstKnown', undefined, [value, fallback]),
      bind,
      keySite,
    );
  } else if (node.type === 'ArrayPattern') {
    for (const [position, element] of node.elements.entries()) {
      if (element?.type === 'RestElement')
        destructure(cx, element.argument, builtin('Array', operation('iterate', value)), bind);
      else if (element) destructure(cx, element, numbered('item', value, position), bind);
    }
  } else if (node.type === 'ObjectPattern') {
    for (const property of node.properties) {
      if (property.type === 'RestElement') {
        destructure(cx, property.argument, value, bind);
        continue;
      }
      if (property.computed) walkExpression(cx, property.key);
      const name = keyName(property.key, property.computed);
      const part = name === undefined ? UNKNOWN : member(value, name);
      if (name !== undefined && !property.computed) cx.addSite(keySite, part, name, property.key.start);
      destructure(cx, property.value, part, bind, keySite);
    }
  } else bind(node, value);
}

export function bindPattern(cx: Context, node: Node, value: Expression, options: BindingOptions): void {
  const { scope, flags, isImport, topLevel } = options;
  const declare = (target: Node, part: Expression): void => {
    if (target.type !== 'Identifier') return;
    const { name, start, end } = target;
    const forwards = part.op === 'member' && flags & Flag.Constant ? Flag.Forwards : 0;
    const declaration = scope.declare(isImport ? aliasOf(name, part) : draft('variable', name, flags | forwards));
    declaration.values = [part];
    if (!topLevel) return;
    exportIfAsked(cx, declaration, topLevel);
    if (!isImport)
      addDeclaredSymbol(cx, declaration, topLevel, {
        kind: flags ? 'constant' : 'variable',
        at: start,
        end,
        signature: name,
      });
  };
  destructure(cx, node, value, declare, isImport ? 'bind' : 'read');
}
