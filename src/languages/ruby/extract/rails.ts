/** The methods that Rails declares from a symbol, and those that it calls by one. */
import type { Expression } from '../../../facts/expression.js';
import { about, addMember, builtin, member, UNKNOWN } from '../../common/build.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { methodName } from '../names.js';
import type { Context, Holder } from './context.js';
import { walkExpression } from './expressions.js';
import { declareMethod } from './symbols.js';
import { argumentsOf, literalIn, literalsIn, optionOf, type Name } from './syntax.js';

const CALLBACK = /^(?:(?:(?:skip|prepend|append)_)?(?:before|after|around)_\w+|validate|helper_method)$/;
const CONDITIONAL = /^(?:validates\w*|rescue_from)$/;
const ASSOCIATION = /^(?:belongs_to|has_one|has_many|has_and_belongs_to_many)$/;
const CLASS_ATTRIBUTE = /^(?:class_attribute|[cm]attr_(?:accessor|reader))$/;

function classNameOf(association: string, isPlural: boolean): string {
  const singular = isPlural ? association.replace(/ies$/, 'y').replace(/(?<=ss|sh|ch|x)es$|(?<!s)s$/, '') : association;
  return singular.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
}

function associatedType(cx: Context, call: SyntaxNode, name: Name, isPlural: boolean): Expression {
  if (optionOf(cx, call, 'polymorphic') ?? optionOf(cx, call, 'source')) return UNKNOWN;
  const written = literalIn(cx, optionOf(cx, call, 'class_name'))?.text ?? classNameOf(name.text, isPlural);
  const [first = '', ...rest] = written.replace(/^::/, '').split('::');
  const type = rest.reduce((holder, each) => member(holder, each), cx.constant(first));
  return isPlural ? builtin('Relation__', type) : type;
}

/** Whether the call has been walked too. */
export function addRailsDeclarations(cx: Context, call: SyntaxNode, macro: string, holder: Holder): boolean {
  const args = argumentsOf(call);
  const symbols = literalsIn(
    cx,
    args.filter(({ type }) => type.includes('symbol')),
  );
  if (CALLBACK.test(macro) || CONDITIONAL.test(macro)) {
    const options = ['if', 'unless', ...(macro === 'rescue_from' ? ['with'] : [])].map((key) =>
      optionOf(cx, call, key),
    );
    for (const { text, at } of [...(CALLBACK.test(macro) ? symbols : []), ...literalsIn(cx, options)])
      cx.facts.addSite('read', member(holder.instance, methodName(text)), text, at);
  }
  const [first] = symbols;
  if (!first) return false;
  if (ASSOCIATION.test(macro)) {
    const [reader] = declareMethod(cx, call, first, `${macro} :${first.text}`, { kind: 'property' });
    reader.type = associatedType(cx, call, first, macro.endsWith('many'));
  } else if (CLASS_ATTRIBUTE.test(macro)) {
    for (const name of symbols) {
      const [reader] = declareMethod(cx, call, name, `${macro} :${name.text}`, { kind: 'property', isStatic: true });
      reader.type = UNKNOWN;
      for (const each of [name.text, `${name.text}=`])
        for (const flags of each === name.text ? [0] : [0, reader.flags])
          addMember(holder.type, { ...reader, name: methodName(each), flags });
    }
  } else if (macro === 'scope' && args[1]?.type === 'lambda') {
    const [scope, symbol] = declareMethod(cx, call, first, `scope :${first.text}`, { isStatic: true });
    scope.type = builtin('Relation__', about('self', holder.type));
    cx.facts.within(symbol, () => walkExpression(cx, args[1]));
    return true;
  }
  return false;
}
