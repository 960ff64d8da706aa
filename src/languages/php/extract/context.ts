/** The state of one walk over a PHP file. */
import type { Expression } from '../../../facts/expression.js';
import { about, declared, draft, UNKNOWN, union, type Draft } from '../../common/build.js';
import { Flow } from '../../common/flow.js';
import { either, qualified, scoped, scopeOf } from '../../common/namespaces.js';
import { TreeWalk } from '../../common/tree-walk.js';
import { className, constantName, functionName, inside, ROOT_NAMESPACE } from '../names.js';

export type NameKind = 'class' | 'function' | 'const';

export const SPELLINGS: Readonly<Record<NameKind, (name: string) => string>> = {
  class: className,
  function: functionName,
  const: constantName,
};

export interface ClassFrame {
  readonly type: Draft;
  readonly isTrait: boolean;
  readonly properties: Map<string, Draft>;
  parent?: Expression;
  /** An empty ancestor between the traits and the parent, behind which `parent::` starts. */
  endOfTraits?: Expression;
}

export interface FunctionFrame {
  /** Undefined at the top of the file. */
  readonly declaration: Draft | undefined;
  readonly variables: Map<string, Draft>;
  readonly results: Expression[];
  readonly yields: Expression[];
}

const NO_PLACES = scopeOf([]);

export function frameOf(declaration?: Draft, variables: Iterable<[string, Draft]> = []): FunctionFrame {
  return { declaration, variables: new Map(variables), results: [], yields: [] };
}

/** The scopes of `TreeWalk` hold the names that PHPDoc declares: templates and type aliases. */
export class Context extends TreeWalk {
  readonly flow = new Flow();
  class: ClassFrame | undefined;
  function = frameOf();

  protected override readonly commentPattern = /\/\*[\s\S]*?\*\/|(?:\/\/|#(?!\[)).*/g;
  #namespace = ROOT_NAMESPACE;
  readonly #imports = new Map<string, string>();
  readonly #references = new Map<string, Expression>();

  get namespace(): string {
    return this.#namespace;
  }

  enterNamespace(written: string): void {
    this.#namespace = inside(ROOT_NAMESPACE, written.split('\\'));
    this.#imports.clear();
    this.#references.clear();
  }

  addImport(kind: NameKind, alias: string, written: string): Expression {
    const imported = this.reference(kind, `\\${written}`);
    this.#imports.set(SPELLINGS[kind](alias), imported.name);
    return imported;
  }

  /** A name as it is written, with any backslashes. */
  reference(kind: NameKind, written: string): Expression {
    const key = `${kind} ${written}`;
    let expression = this.#references.get(key);
    if (!expression) this.#references.set(key, (expression = this.#resolve(kind, written)));
    return expression;
  }

  #resolve(kind: NameKind, written: string): Expression {
    const segments = written.split('\\');
    const name = SPELLINGS[kind](segments.pop() ?? '');
    const first = segments[0]?.toLowerCase();
    if (first !== undefined) {
      const start = first === '' ? ROOT_NAMESPACE : first === 'namespace' ? this.#namespace : this.#imports.get(first);
      return qualified(`${start ? inside(start, segments.slice(1)) : inside(this.#namespace, segments)}.${name}`);
    }
    const imported = this.#imports.get(name);
    const own = qualified(imported ?? `${this.#namespace}.${name}`);
    if (imported || kind === 'class') return own;
    return scoped(name, NO_PLACES, either(own, qualified(`${ROOT_NAMESPACE}.${name}`)));
  }

  /** A class by its name, `self` and `parent` included. */
  classNamed(written: string): Expression {
    const word = className(written);
    if (word === 'parent') return this.class?.parent ?? UNKNOWN;
    if (word !== 'self' && word !== 'static') return this.reference('class', written);
    return this.class ? declared(this.class.type) : UNKNOWN;
  }

  /** `$this`, or with `isStatic` its class. In a trait, it also has the members of whatever uses the trait. */
  receiver(isStatic = false): Expression {
    if (!this.class) return UNKNOWN;
    const self = about('self', this.class.type, isStatic ? 1 : 0);
    return this.class.isTrait ? union([self, UNKNOWN]) : self;
  }

  /** A variable lasts to the end of its function, from wherever it is first named. */
  variable(name: string): Draft {
    const { variables } = this.function;
    let variable = variables.get(name);
    if (!variable) variables.set(name, (variable = draft('variable', name)));
    return variable;
  }

  inFunction<T>(frame: FunctionFrame, walk: () => T): T {
    const outer = this.function;
    this.function = frame;
    const result = this.flow.inFunction(false, walk);
    this.function = outer;
    return result;
  }
}
