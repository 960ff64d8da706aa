/** The type of the value that an expression gives. */
import { Flag } from '../facts/declaration.js';
import { RECEIVER_POSITION, type Expression } from '../facts/expression.js';
import { augmentationName } from '../facts/modules.js';
import { readKey } from '../facts/read-keys.js';
import { builtinType, genericInstance } from './ancestors.js';
import { annotationType } from './annotations.js';
import { constructedType, resultOfCall, specializedType } from './calls.js';
import { awaitedType, delegatedType, elementType, itemType, subscriptType } from './containers.js';
import {
  contextualParameterType,
  contextualReceiverType,
  expectedArgumentType,
  expectedResultType,
  lacksParameter,
} from './contexts.js';
import { typeOfDeclaration, typeOfLookup } from './declared-types.js';
import { EMPTY } from './environment.js';
import type { Evaluator } from './evaluator.js';
import { isNominalType } from './lookup.js';
import { resolveName } from './names.js';
import { narrowedType } from './narrowing.js';
import { arithmeticType, externalNamed } from './overloads.js';
import {
  intersectionOf,
  isBlank,
  isOwnType,
  mapUnion,
  NOTHING,
  unionOf,
  UNKNOWN,
  widened,
  type Type,
} from './types.js';

export function valueType(ev: Evaluator, expression: Expression): Type {
  if (expression.op === 'unknown') return UNKNOWN;
  return expression.op === 'nothing' ? NOTHING : ev.valueTypes.get(expression);
}

export function computeValueType(ev: Evaluator, expression: Expression): Type {
  const { of, args, declaration, number } = expression;
  const inner = (part: Expression | undefined): Type => (part ? valueType(ev, part) : UNKNOWN);
  switch (expression.op) {
    case 'declared':
    case 'global':
    case 'import':
    case 'qualified':
    case 'scoped':
    case 'either':
      return typeOfLookup(ev, resolveName(ev, expression, 'value'));
    case 'applicable':
    case 'member': {
      const lookup = resolveName(ev, expression, 'value');
      const mayBeOwn =
        lookup === 'external' && (mayHandBackOwn(ev, inner(of)) || isAddedToDependency(ev, expression.name));
      return mayBeOwn ? UNKNOWN : typeOfLookup(ev, lookup);
    }
    case 'builtin':
      return (
        builtinType(
          ev,
          expression.name,
          args.map((arg) => widened(inner(arg))),
        ) ?? externalNamed(ev, expression.name)
      );
    case 'arithmetic':
      return arithmeticType(ev, args.map(inner));
    case 'literal':
      return { kind: 'literal', value: expression.name, of: inner(of) };
    case 'self':
    case 'super':
      return selfType(ev, expression);
    case 'call':
    case 'construct':
      return resultOfCall(ev, expression);
    case 'keyword':
    case 'pointer':
      return inner(of);
    case 'specialize':
      return specializedType(
        inner(of),
        args.map((arg) => annotationType(ev, arg, EMPTY)),
      );
    case 'index':
      return subscriptType(ev, expression);
    case 'await':
      return awaitedType(ev, inner(of));
    case 'spread':
    case 'iterate':
      return elementType(ev, inner(of));
    case 'iterateAsync':
      return awaitedType(ev, elementType(ev, inner(of), true));
    case 'delegate':
      return delegatedType(ev, inner(of));
    case 'item':
      return itemType(ev, inner(of), number);
    case 'union':
      return unionOf(args.map(inner));
    case 'firstKnown': {
      const known = args.find((arg) => !isBlank(inner(arg)));
      return inner(known ?? args[0]);
    }
    case 'intersection':
      return intersectionOf(args.map(inner));
    case 'tuple':
      return tupleOf(ev, args, inner);
    case 'typed':
      return of ? annotationType(ev, of, EMPTY) : UNKNOWN;
    case 'typeParameterOf':
    case 'typeMember':
      return { kind: 'class', of: annotationType(ev, expression, EMPTY) };
    case 'instanceOf':
      return constructedType(ev, inner(of));
    case 'classOf':
      return mapUnion(inner(of), (instance) => (isBlank(instance) ? UNKNOWN : { kind: 'class', of: instance }));
    case 'assigned':
    case 'narrowed':
    case 'ifInstance':
    case 'ifSubclass':
    case 'ifGuard':
    case 'ifTagged':
    case 'ifMember':
    case 'ifCallable':
      return narrowedType(ev, expression);
    case 'argument':
      return of ? expectedArgumentType(ev, of, number) : UNKNOWN;
    case 'parameter':
      if (declaration && of && lacksParameter(ev, declaration, expression)) return inner(of);
      if (declaration && expression.name === RECEIVER_POSITION) return contextualReceiverType(ev, declaration);
      return declaration ? contextualParameterType(ev, declaration, number) : UNKNOWN;
    case 'returned':
      return declaration ? expectedResultType(ev, declaration) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

/** Whether a member that a dependency declares on this receiver could hold one of the repository's values. */
function mayHandBackOwn(ev: Evaluator, receiver: Type): boolean {
  if (receiver.kind === 'union') return receiver.types.some((member) => mayHandBackOwn(ev, member));
  if (receiver.kind === 'external') return receiver.carries;
  // The prelude lists every member of a standard container that passes its elements on.
  const isStandard = receiver.kind === 'tuple' || (receiver.kind === 'instance' && ev.isStandard(receiver.declaration));
  return ev.rules.dependenciesReturnOwnTypes && !isStandard && isOwnType(receiver);
}

function isAddedToDependency(ev: Evaluator, name: string): boolean {
  if (!ev.rules.mergesDeclarations) return false;
  ev.tracker.read(readKey.global(augmentationName(name)));
  return ev.sources.filesDeclaringGlobal(augmentationName(name)).length > 0;
}

function selfType(ev: Evaluator, { declaration, number }: Expression): Type {
  if (!declaration) return UNKNOWN;
  ev.readDeclaration(declaration);
  if (!isNominalType(declaration)) {
    // The methods of a literal see the type that its place expects, when there is one.
    const expected =
      declaration.flags & Flag.Literal && declaration.context ? valueType(ev, declaration.context) : UNKNOWN;
    return expected.kind === 'instance' || expected.kind === 'object' || expected.kind === 'intersection'
      ? intersectionOf([expected, typeOfDeclaration(ev, declaration, EMPTY)])
      : typeOfDeclaration(ev, declaration, EMPTY);
  }
  const self: Type = { kind: 'self', of: genericInstance(ev, declaration) };
  return number === 1 ? { kind: 'class', of: self } : self;
}

/** A tuple with a spread of unknown length in it is only a sequence. */
export function tupleOf(
  ev: Evaluator,
  parts: readonly Expression[],
  typeOf: (part: Expression | undefined) => Type,
): Type {
  const types: Type[] = [];
  let hasFixedLength = true;
  for (const part of parts) {
    const type = typeOf(part.op === 'spread' ? part.of : part);
    if (part.op !== 'spread') types.push(type);
    else if (type.kind === 'tuple') types.push(...type.types);
    else {
      types.push(elementType(ev, type));
      hasFixedLength = false;
    }
  }
  return hasFixedLength
    ? { kind: 'tuple', types }
    : (builtinType(ev, ev.rules.builtins.sequence, [unionOf(types)]) ?? UNKNOWN);
}
