/** The state of one walk over a Java file. */
import type { Expression } from '../../../facts/expression.js';
import { about, member, type Draft } from '../../common/build.js';
import { either, qualified, scoped, scopeOf } from '../../common/namespaces.js';
import { TreeWalk } from '../../common/tree-walk.js';
import { methodName, ROOT_NAMESPACE } from '../names.js';

/** The inside of a type, or the top of the file. */
interface Frame {
  readonly type: Draft | undefined;
  /** The receivers of this type and of those around it. */
  readonly receivers: readonly Expression[];
  readonly names: Map<string, Expression>;
  readonly outer: Frame | undefined;
  scopes?: { readonly ofTypes: Expression; readonly whole: Expression };
}

export class Context extends TreeWalk {
  namespace = ROOT_NAMESPACE;
  readonly importedTypes = new Map<string, Expression>();
  /** For each name that is imported with `static`, the types that it is taken from. */
  readonly staticImports = new Map<string, Expression[]>();
  /** The packages and types that are imported with a wildcard. */
  readonly opened: Expression[] = [];
  /** The types whose `super` is `Object`, whatever they implement. */
  readonly extendingNothing = new Set<Draft>();
  usesLombok = false;
  /** The constructors and methods that carry Lombok's `@Builder`, with the annotations of their parameters. */
  readonly builders: { maker: Draft; annotation: string; marks: ReadonlyMap<string, string>[] }[] = [];
  isInFunction = false;
  /** What a `return` here is expected to give, and the lambda that it returns from. */
  result: { readonly expected: () => Expression; readonly lambda?: Draft } | undefined;

  #frame: Frame = { type: undefined, receivers: [], names: new Map(), outer: undefined };
  #filePlaces: readonly Expression[] | undefined;

  inType<T>(type: Draft, walk: () => T): T {
    const outer = this.#frame;
    const wasInFunction = this.isInFunction;
    this.#frame = { type, receivers: [about('self', type), ...outer.receivers], names: new Map(), outer };
    this.isInFunction = false;
    const result = walk();
    this.#frame = outer;
    this.isInFunction = wasInFunction;
    return result;
  }

  /** The innermost type, or the one around it that has this name. */
  enclosingType(name?: string): Draft | undefined {
    let frame: Frame | undefined = this.#frame;
    while (frame && name !== undefined && frame.type?.name !== name) frame = frame.outer;
    return frame?.type;
  }

  /** A name that no local has. Members, inherited ones too, come before imports. */
  reference(written: string, isMethod = false): Expression {
    const frame = this.#frame;
    const name = isMethod ? methodName(written) : written;
    return frame.names.get(name) ?? this.#addReference(frame, written, name);
  }

  #addReference(frame: Frame, written: string, name: string): Expression {
    this.#filePlaces ??= [
      qualified(this.namespace),
      ...this.opened,
      // The standard library's own source has this package. Elsewhere it would make every unknown name external.
      ...(this.namespace.startsWith(`${ROOT_NAMESPACE}.java.`) ? [qualified(`${ROOT_NAMESPACE}.java.lang`)] : []),
      qualified(ROOT_NAMESPACE),
    ];
    const { ofTypes, whole } = (frame.scopes ??= {
      ofTypes: scopeOf(frame.receivers),
      whole: scopeOf([...frame.receivers, ...this.#filePlaces]),
    });
    const holders = this.staticImports.get(written);
    const imported =
      this.importedTypes.get(name) ?? (holders && either(...holders.map((holder) => member(holder, name))));
    const expression = imported ? scoped(name, ofTypes, imported) : scoped(name, whole);
    frame.names.set(name, expression);
    return expression;
  }
}
