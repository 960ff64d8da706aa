/** What the compiler calls by name on any type: to await it, loop over it, or take it apart. */
import type { Expression } from '../../../facts/expression.js';
import { member, numbered, operation, UNKNOWN } from '../../common/build.js';

function resultOf(receiver: Expression, method: string): Expression {
  return operation('call', member(receiver, method));
}

export function awaited(value: Expression): Expression {
  return resultOf(resultOf(value, 'GetAwaiter'), 'GetResult');
}

export function elementOf(items: Expression, isAsync = false): Expression {
  return member(resultOf(items, isAsync ? 'GetAsyncEnumerator' : 'GetEnumerator'), 'Current');
}

/** The types that a method takes when it is given `count` arguments. */
function parametersOf(receiver: Expression, method: string, count: number): (position: number) => Expression {
  const call = operation(
    'call',
    member(receiver, method),
    Array.from({ length: count }, () => UNKNOWN),
  );
  return (position) => numbered('argument', call, position);
}

export function partsOf(value: Expression, count: number): (position: number) => Expression {
  return parametersOf(value, 'Deconstruct', count);
}

/** What a collection's initializer expects of an entry with `count` parts. */
export function entryOf(collection: Expression, count: number): (position: number) => Expression {
  return parametersOf(collection, 'Add', count);
}
