/** Object literals. */
import type { ObjectExpression, ObjectPropertyKind } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { about, addMember, addValue, declared, draft, isName, member, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { NO_RECEIVER, type Context, type Receiver } from './context.js';
import { walkExpression } from './expressions.js';
import { walkFunction } from './functions.js';
import { describeValue, docTypeBefore, walkHeldValue } from './held-values.js';
import { definitionIn, isFunctionLiteral, keyName, takesContext } from './syntax.js';

// Past this many, an object's constants are a table of data and not an interface.
const MAX_DATA_SYMBOLS = 200;

export function walkObject(
  cx: Context,
  node: ObjectExpression,
  context: Expression | undefined,
  receiver?: Receiver,
): Expression {
  const object = draft('object', '', Flag.Literal);
  if (context && takesContext(node)) object.context = context;
  const isHeld = cx.heldObjects.has(node);
  const self = receiver ??
    cx.objectReceivers.get(node) ?? { ...NO_RECEIVER, value: about('self', object), holder: object };
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') object.bases = [...object.bases, walkExpression(cx, property.argument)];
    else
      walkProperty(
        cx,
        property,
        object,
        context,
        self,
        isHeld && (node.properties.length <= MAX_DATA_SYMBOLS || property.value.type !== 'Literal'),
      );
  }
  return declared(object);
}

function walkProperty(
  cx: Context,
  node: Extract<ObjectPropertyKind, { type: 'Property' }>,
  object: Draft,
  context: Expression | undefined,
  receiver: Receiver,
  isHeld: boolean,
): void {
  const { key, value } = node;
  const name = keyName(key, node.computed);
  if (node.computed) walkExpression(cx, key);
  const expected = context && name !== undefined ? member(context, name) : undefined;
  // A key in a literal of a declared type sets that type's member.
  if (expected && !node.computed) cx.addSite('initialize', expected, expected.name, key.start);

  const isAccessor = node.kind !== 'init';
  const property = draft(node.kind === 'get' ? 'getter' : isAccessor ? 'function' : 'variable', name ?? '');
  let symbol: SymbolDraft | undefined;
  if (name !== undefined && !node.shorthand && (isHeld || definitionIn(value))) {
    const outline = describeValue(cx, name, undefined, value, 'field');
    symbol = cx.addSymbol(
      {
        ...outline,
        name,
        kind: isAccessor ? 'property' : outline.kind,
        visibility: cx.frame ? 'local' : 'public',
        at: key.start,
        start: node.start,
        end: node.end,
        documentation: cx.comments.documentationBefore(node.start),
      },
      property,
    );
  }
  if (name !== undefined) addMember(object, property);
  cx.facts.within(symbol, () => {
    if (isAccessor && isFunctionLiteral(value)) {
      walkFunction(cx, value, property, { receiver, tags: cx.comments.tagsBefore(node.start), isClosure: true });
      return;
    }
    property.type = docTypeBefore(cx, node.start);
    const held = walkHeldValue(cx, value, property, { symbol, start: node.start }, expected, receiver);
    addValue(property, held);
    if (expected) cx.facts.addFlow(held, () => expected, value.start);
    if (held.op === 'literal') property.flags |= Flag.Constant;
    if (node.shorthand && isName(held)) property.flags |= Flag.Forwards;
    if (isHeld && node.shorthand && cx.facts.owner.visibility === 'public') cx.exportedReferences.push(held);
  });
}
