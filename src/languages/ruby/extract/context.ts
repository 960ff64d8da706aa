/** The state of one walk over a Ruby file. */
import type { Expression } from '../../../facts/expression.js';
import type { Mutable } from '../../../facts/nodes.js';
import type { Visibility } from '../../../facts/symbol.js';
import { about, draft, union, UNKNOWN, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { Flow } from '../../common/flow.js';
import { namespaceOnly, qualified, scoped, scopeOf } from '../../common/namespaces.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { TreeWalk } from '../../common/tree-walk.js';
import { methodName, ROOT_NAMESPACE } from '../names.js';

/** One opening of a class or module, or a group of examples. */
export class Holder {
  readonly prepended: Expression[] = [];
  readonly included: Expression[] = [];
  superclass: Expression | undefined;
  /** Set when it has methods that its source does not name. */
  isDynamic = false;
  symbol: SymbolDraft | undefined;
  /** By their names in facts, with a static one's after `self.`. */
  readonly members = new Map<string, Draft>();
  /** The calls of its own methods, whose arguments say what their parameters hold. */
  readonly ownCalls: [key: string, call: Expression][] = [];
  readonly instance: Expression;
  readonly itself: Expression;
  /** The receiver of a block in its body, which is run by the class, an instance or something else, as its macro decides. */
  readonly either: Expression;
  /** What `super` is called on, in an instance's method and in the class's. */
  readonly supers: readonly [Mutable<Expression>, Mutable<Expression>];

  constructor(
    readonly type: Draft,
    readonly isModule: boolean,
  ) {
    // A module's methods also have those of whatever includes it.
    this.instance = isModule ? union([about('self', type), UNKNOWN]) : about('self', type);
    this.itself = about('self', type, 1);
    this.either = union([this.itself, this.instance, UNKNOWN]);
    this.supers = [about('super', type), about('super', type, 1)];
  }
}

/** Where `def` puts a method. */
export interface Target {
  readonly holder: Holder;
  readonly isStatic: boolean;
  section: Visibility | 'module_function';
}

export interface Method {
  readonly declaration: Draft;
  readonly name: string;
  readonly isStatic: boolean;
}

export interface Local {
  readonly variable: Draft;
  /** Under which control flow knows it. */
  readonly key: string;
}

export interface Frame {
  /** The full names of the classes and modules around, innermost first. */
  readonly nesting: readonly string[];
  readonly target: Target | undefined;
  readonly self: Expression;
  readonly method: Method | undefined;
  readonly locals: Map<string, Local>;
  /** Where `return` and `next` put their values. */
  readonly returns: Expression[];
  readonly nexts: Expression[];
}

const ROOT = qualified(ROOT_NAMESPACE);

/** The scopes of `TreeWalk` hold the type parameters that comments declare. */
export class Context extends TreeWalk {
  readonly flow = new Flow();
  frame: Frame = {
    nesting: [],
    target: undefined,
    // The main object has whatever the file's loader mixed into it.
    self: about('self', { ...draft('class', ''), bases: [qualified(`${ROOT_NAMESPACE}.main`)] }),
    method: undefined,
    locals: new Map(),
    returns: [],
    nexts: [],
  };
  /** The full names of the classes and modules that the file has opened so far. */
  readonly opened = new Set<string>();
  /** The class that the innermost group of examples is about. */
  describedClass: Expression | undefined;
  /** Sorbet's `sig`, until the method that it is for. */
  signature: SyntaxNode | undefined;

  protected override readonly commentPattern = /#.*/g;
  readonly #constants = new Map<string, Expression>();
  readonly #receiverScopes = new Map<Expression, Expression>();
  #localCount = 0;

  get namespace(): string {
    return this.frame.nesting[0] ?? ROOT_NAMESPACE;
  }

  get holder(): Holder | undefined {
    return this.frame.target?.holder;
  }

  get selfInBlock(): Expression {
    const { self, method } = this.frame;
    return !method && self === this.holder?.itself ? this.holder.either : self;
  }

  inFrame<T>(changes: Partial<Frame>, walk: () => T): T {
    const outer = this.frame;
    this.frame = { ...outer, ...changes };
    const result = walk();
    this.frame = outer;
    return result;
  }

  /** The body of a class or method, which sees no local from outside. */
  inBody<T>(changes: Partial<Frame>, walk: () => T): T {
    const fresh = { method: undefined, locals: new Map(), returns: [], nexts: [], ...changes };
    return this.inScope(() => this.flow.inFunction(false, () => this.inFrame(fresh, walk)));
  }

  addLocal(variable: Draft): Local {
    const local = { variable, key: `${this.#localCount++}:${variable.name}` };
    this.frame.locals.set(variable.name, local);
    return local;
  }

  /** By nesting, then ancestors, then at the top. A mixin's name leaves out the ancestors, which it helps to decide. */
  constant(name: string, hasAncestors = true): Expression {
    const key = `${this.frame.nesting.join(' ')} ${name} ${hasAncestors}`;
    let constant = this.#constants.get(key);
    if (!constant) {
      const places = this.frame.nesting.map(namespaceOnly);
      if (hasAncestors && places.length > 0) places.push(qualified(this.namespace));
      constant = scoped(name, scopeOf(places), qualified(`${ROOT_NAMESPACE}.${name}`));
      this.#constants.set(key, constant);
    }
    return constant;
  }

  /** A method that is called without a receiver: one of `self`, or else one that is defined at the top of a file. */
  ownMethod(name: string): Expression {
    const { self } = this.frame;
    let scope = this.#receiverScopes.get(self);
    if (!scope) this.#receiverScopes.set(self, (scope = scopeOf([self, ROOT])));
    return scoped(methodName(name), scope);
  }
}
