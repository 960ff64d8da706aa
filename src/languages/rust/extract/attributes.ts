/** Attributes stand before what they apply to, as its siblings. */
import { oneLine } from '../../common/prose.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';

export interface Item {
  readonly node: SyntaxNode;
  /** What stands between the brackets of each. */
  readonly attributes: readonly string[];
  /** Of the first attribute. */
  readonly start: number;
  /** Left out of the usual build, so that a variant of the same name is more likely meant. */
  readonly isOff: boolean;
  /** The macro whose argument it is. */
  readonly wrapper?: string;
}

// Facts do not depend on settings, so one build stands for all: tests on 64-bit Linux, with every feature.
const USUAL_BUILD =
  /^(?:feature=.*|test|unix|debug_assertions|target_has_atomic=.*|panic="unwind"|target_\w+="(?:linux|unix|gnu|64|x86_64|little)")$/;

export function holdsUsually(condition: string): boolean {
  const open: { operator: string; operands: boolean[] }[] = [{ operator: 'all', operands: [] }];
  for (const [token, operator] of condition.replace(/\s+/g, '').matchAll(/(\w+)\(|\)|\w+(?:="[^"]*")?/g)) {
    if (operator !== undefined) open.push({ operator, operands: [] });
    else if (token !== ')') open.at(-1)?.operands.push(USUAL_BUILD.test(token));
    else if (open.length > 1) {
      const { operator: closed, operands = [] } = open.pop() ?? {};
      const holds = closed === 'any' ? operands.includes(true) : !operands.includes(false);
      open.at(-1)?.operands.push(closed === 'not' ? !holds : holds);
    }
  }
  return !open[0]?.operands.includes(false);
}

export function withAttributes(cx: Context, nodes: readonly SyntaxNode[]): Item[] {
  const items: Item[] = [];
  let attributes: string[] = [];
  let start: number | undefined;
  for (const node of nodes) {
    if (node.type === 'attribute_item') {
      attributes.push(cx.textOf(node.children[0] ?? node));
      start ??= node.start;
    } else if (node.type !== 'inner_attribute_item') {
      const isOff = attributes.some((each) => /^cfg\s*\(/.test(each) && !holdsUsually(each));
      items.push({ node, attributes, start: start ?? node.start, isOff });
      [attributes, start] = [[], undefined];
    }
  }
  return items;
}

/** Arguments may be any value, so only conditions and derived traits are kept. */
export function decoratorsOf({ attributes }: Item): string[] {
  return attributes.map((each) => `#[${/^(?:cfg|derive)\b/.test(each) ? oneLine(each) : /^[\w:]*/.exec(each)?.[0]}]`);
}

export function isOnlyForTests(attribute: string): boolean {
  return /^cfg\((?:all\((?:[^()]*,)?)?test[,)]/.test(attribute.replace(/\s+/g, ''));
}
