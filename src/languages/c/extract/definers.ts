/** Functions whose head is a macro: tests above all, as `TEST(Store, Saves) { ... }`. */
import { Trait } from '../../../facts/symbol.js';
import { draft, typed } from '../../common/build.js';
import { fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import type { Token } from '../source/tokens.js';
import type { Definer } from '../source/unmask.js';
import type { Context } from './context.js';
import { walkBody } from './functions.js';
import { addLooseSites } from './loose-names.js';
import { addSymbol } from './symbols.js';

const TEST_MACRO = /(?:^|_)(?:TEST|SCENARIO)(?:_|$)|^Test$/;
const WITH_SUITE = /^(?:(?:TYPED_)?TEST(?:_[FP])?|Test)$/;
const WITH_FIXTURE = /_[FP]$|^TYPED_|_(?:METHOD|FIXTURE)$/;

export function walkDefiner(cx: Context, node: SyntaxNode, { name: macro, args, end }: Definer): void {
  const [first, second] = args.map((tokens): Token | undefined => tokens.at(-1));
  const title = args.flat().find(({ kind }) => kind === 'string');
  const isTest = TEST_MACRO.test(macro.text);
  const suite = WITH_SUITE.test(macro.text) && second && first?.kind === 'name' ? first : undefined;
  const named = (isTest ? title : undefined) ?? (suite ? second : first?.kind === 'name' ? first : undefined) ?? macro;
  const own = draft('function', '');
  const symbol = addSymbol(cx, own, {
    kind: isTest ? 'test' : 'function',
    name: named === title ? title.text.slice(1, -1).replace(/\\(["\\])/g, '$1') : named.text,
    at: named.start,
    start: node.start,
    end: node.end,
    signature: cx.snippet(node.start, end),
    visibility: 'internal',
    traits: isTest ? Trait.Test : 0,
    holder: suite?.text,
  });
  // Some frameworks take a fixture under the plain macro's name.
  const hasFixture =
    first?.kind === 'name' && isTest && (WITH_FIXTURE.test(macro.text) || cx.classNames.has(first.text));
  const fixture = hasFixture ? cx.reference(first.text) : undefined;
  cx.facts.within(symbol, () => {
    if (fixture && first) cx.facts.addSite('type', fixture, first.text, first.start);
    addLooseSites(cx, cx.tokens, cx.tokenAt(macro.start), cx.tokenAt(macro.end));
    const inside = fixture ? { classes: [fixture, ...cx.frame.classes], self: typed(fixture) } : {};
    cx.inFrame(inside, () =>
      cx.inScope(() => {
        for (const { kind, text, start } of args.flat()) {
          cx.seen.add(start);
          // The macro may make parameters of its arguments.
          if (kind === 'name' && !isTest && text !== named.text && /^[a-z]/.test(text))
            cx.declareVariable(text, undefined);
        }
        walkBody(cx, own, node, undefined, fieldOf(node, 'body'));
      }),
    );
  });
}
