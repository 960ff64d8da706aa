import type { CallExpression } from 'oxc-parser';
import type { Expression } from '../../../facts/expression.js';
import { isName } from '../../common/build.js';
import { publish } from '../../common/namespaces.js';
import type { Context } from '../extract/context.js';
import { aliasOf } from '../extract/imports.js';
import { stringValue } from '../extract/syntax.js';
import { pascalCase, REGISTERED_COMPONENTS } from './names.js';

/** `app.component('user-card', UserCard)` gives every template that tag. */
export function registerComponent(cx: Context, node: CallExpression, [, component]: readonly Expression[]): void {
  const tag = stringValue(node.arguments[0]);
  if (tag !== undefined && component && isName(component))
    publish(cx.facts, REGISTERED_COMPONENTS, aliasOf(pascalCase(tag), component));
}
