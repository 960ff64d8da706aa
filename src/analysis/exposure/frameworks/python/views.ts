/** What Python's web frameworks have in common: decorated functions, and classes with a method for each verb. */
import {
  attributeOf,
  itemsOf,
  lineageOf,
  textOf,
  textsOf,
  valueOf,
  type Class,
  type Operand,
  type Value,
} from '../../evaluation/values.js';
import type { Guard, Mount } from '../../routers.js';
import { lastNameOf } from '../../syntax/tree.js';

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];

export function decorator(apply: (subject: Operand) => Value | void): Value {
  return { kind: 'decorator', apply };
}

export function nameOf(subject: Operand | undefined): string {
  const value = valueOf(subject);
  return value.kind === 'function' ? value.closure.term.name : subject ? lastNameOf(subject.term) : '';
}

/** A name that is given at the mount takes the place of the router's own. */
export function renamed(name: Operand | undefined): Mount {
  return { prefix: textOf(name), replacesPrefix: name !== undefined };
}

export function methodsIn(list: Operand | undefined, absent: readonly string[] = ['GET']): readonly string[] {
  return list ? textsOf(list) : absent;
}

/** Those applied so far: one that is written above a route's own decorator never runs for a request. */
export function decoratorsOf(subject: Operand | undefined): Operand[] {
  const value = valueOf(subject);
  return value.kind === 'function' ? value.closure.decorators.toReversed() : [];
}

export function permissionsIn(classes: Operand | undefined): Guard[] {
  return itemsOf(classes).flatMap((each) => (lastNameOf(each.term) === 'AllowAny' ? [] : { ...each, certain: true }));
}

/** Looks inside the decorators that only carry others. A framework's own registering decorators are dropped. */
export function guardsIn(decorators: readonly Operand[]): Guard[] {
  return decorators.flatMap((each): Guard[] => {
    const name = lastNameOf(each.term);
    if (name === 'method_decorator') return itemsOf(each.call?.args[0]);
    if (name === 'permission_classes') return permissionsIn(each.call?.args[0]);
    return each.value.kind === 'decorator' || name === 'authentication_classes' ? [] : [each];
  });
}

/** The `as_view` call in what is passed as a view, inside any wrappers. */
export function classViewIn(view: Operand | undefined): { type: Class; written: Operand; call: Operand } | undefined {
  if (!view?.call) return view?.from && classViewIn(view.from);
  const type = valueOf(view.call.object);
  if (lastNameOf(view.term) === 'as_view' && view.call.object && type.kind === 'class')
    return { type, written: view.call.object, call: view };
  return view.call.args.map(classViewIn).find(Boolean);
}

/** The calls around a view, and the decorators of the function inside them. */
export function guardsAround(view: Operand | undefined): Guard[] {
  const [inner] = view?.call?.args ?? [];
  if (view && inner && lastNameOf(view.term) !== 'as_view')
    return [{ ...view, isWrapper: true }, ...guardsAround(inner)];
  return view?.from && valueOf(view).kind !== 'function' ? guardsAround(view.from) : guardsIn(decoratorsOf(view));
}

export function guardsOfClass(type: Class, permissions = attributeOf(type, 'permission_classes')): Guard[] {
  const lineage = lineageOf(type);
  return [
    // A base is a guard only as a mixin: Django's `LoginView` and REST framework's `ObtainAuthToken` are not.
    ...lineage.flatMap(({ bases }) => bases.filter(({ term }) => /Mixin$|Required/.test(lastNameOf(term)))),
    ...guardsIn(lineage.flatMap(({ decorators }) => decorators)),
    ...guardsIn(decoratorsOf(attributeOf(type, 'dispatch'))),
    ...itemsOf(attributeOf(type, 'decorators')),
    ...permissionsIn(permissions),
  ];
}

/** What a Flask view class does for each of `methods`, or else for each method that it has. */
export function methodsOfClass(
  type: Class,
  methods: Operand | undefined,
): { method: string; handlers: Operand[]; guards: Guard[] }[] {
  const own = VERBS.filter((verb) => attributeOf(type, verb));
  return methodsIn(methods ?? attributeOf(type, 'methods'), own.length > 0 ? own : undefined).map((method) => {
    const handler = attributeOf(type, method.toLowerCase()) ?? attributeOf(type, 'dispatch_request');
    const guards = [...guardsOfClass(type), ...guardsIn(decoratorsOf(handler))];
    return { method, handlers: handler ? [handler] : [], guards };
  });
}
