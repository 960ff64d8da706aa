/** The calls in `<script setup>` that Vue's compiler replaces. */
import type { CallExpression } from 'oxc-parser';
import type { Expression } from '../../facts/expression.js';
import { NOTHING, operation, typed, UNKNOWN } from '../common/build.js';
import type { Component } from '../typescript/components/component.js';
import { walkType, walkTypeLiteral } from '../typescript/extract/annotations.js';
import { walkExpression } from '../typescript/extract/expressions.js';
import type { Options } from './options.js';

/** Undefined for any other call. */
export function walkMacro(component: Component, options: Options, node: CallExpression): Expression | undefined {
  const { cx } = component;
  const [first, second] = node.arguments;
  switch (node.callee.type === 'Identifier' ? node.callee.name : '') {
    case 'defineProps': {
      const written = node.typeArguments?.params[0];
      if (!written) {
        if (first) component.within(() => options.walkProps(first));
        return component.self;
      }
      const type = component.within(() =>
        written.type === 'TSTypeLiteral' ? walkTypeLiteral(cx, written.members, 'public') : walkType(cx, written),
      );
      component.inherit(type);
      return typed(type);
    }
    case 'withDefaults': {
      const props = first ? walkExpression(cx, first) : UNKNOWN;
      if (second) walkExpression(cx, second, props);
      return props;
    }
    case 'defineExpose':
      if (first) component.inherit(operation('typeOf', walkExpression(cx, first)));
      return NOTHING;
    case 'defineOptions':
      if (first?.type !== 'ObjectExpression') return undefined;
      options.walk(first);
      return NOTHING;
    default:
      return undefined;
  }
}
