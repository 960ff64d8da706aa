/** The state of one walk over a Python file. */
import type { Expression } from '../../../facts/expression.js';
import type { Visibility } from '../../../facts/symbol.js';
import { declared, type Draft } from '../../common/build.js';
import { FactsBuilder, type Documentation, type SymbolDraft } from '../../common/facts-builder.js';
import { Flow } from '../../common/flow.js';
import { LineComments } from '../../common/line-comments.js';
import { oneLine, SIGNATURE_SOURCE_LIMIT, summaryOf } from '../../common/prose.js';
import { Scope } from '../../common/scope.js';
import { childOfType, type SyntaxNode, type SyntaxTree } from '../../common/syntax-node.js';

export interface ClassFrame {
  readonly declaration: Draft;
  readonly symbol: SymbolDraft;
  readonly scope: Scope;
  /** What the class body binds, wherever in the body that is. */
  readonly bodyNames: ReadonlySet<string>;
  /** What its methods assign through their receiver. */
  readonly fields: Map<string, Draft>;
  readonly isEnum: boolean;
}

export interface MethodFrame {
  readonly owner: ClassFrame;
  /** `self` or `cls`, whatever it is called. */
  readonly receiver: Draft;
  readonly isStatic: boolean;
}

export interface FunctionFrame {
  readonly returned: Expression[];
  readonly yielded: Expression[];
  /** Names that `global` and `nonlocal` send to another scope. */
  readonly redirected: Map<string, Scope>;
}

const COMMENT = /(?<=^|\s)#.*/g;

export class Context {
  readonly facts: FactsBuilder;
  readonly flow = new Flow();
  readonly moduleScope = new Scope('module');
  scope = this.moduleScope;
  /** The class whose body is being walked, outside its methods. */
  classFrame: ClassFrame | undefined;
  /** The enclosing method. A function nested in it shares it. */
  method: MethodFrame | undefined;
  frame: FunctionFrame | undefined;
  /** How many branches, loops and the like lie between here and the scope's own body. */
  blockDepth = 0;
  isInHandler = false;
  readonly afterWalk: (() => void)[] = [];
  readonly #comments: LineComments;

  constructor(
    readonly text: string,
    comments: readonly SyntaxNode[],
    /** For annotations that are written as strings. */
    readonly parse: (text: string) => SyntaxTree | undefined,
  ) {
    this.facts = new FactsBuilder(text);
    this.#comments = new LineComments(text, comments);
  }

  textOf({ start, end }: SyntaxNode): string {
    return this.text.slice(start, end);
  }

  snippet(start: number, end: number): string {
    return oneLine(this.text.slice(start, Math.min(end, start + SIGNATURE_SOURCE_LIMIT)), COMMENT);
  }

  /** The scope that a function written here closes over. A class's names are not visible from its methods. */
  get closureScope(): Scope {
    return this.scope.kind === 'class' && this.scope.parent ? this.scope.parent : this.scope;
  }

  inScope<T>(scope: Scope, walk: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    const result = walk();
    this.scope = outer;
    return result;
  }

  /** A class body runs from top to bottom, so it sees only what it has bound so far. */
  reference(name: string): Expression {
    if (this.scope.kind !== 'class') return this.scope.reference(name);
    const own = this.scope.own(name);
    return own && (own.kind !== 'variable' || own.values.length > 0 || own.type)
      ? declared(own)
      : this.closureScope.reference(name);
  }

  flowKey(path: readonly string[]): string {
    return `${this.scope.holderOf(path[0] ?? '')?.id ?? ''}:${path.join('.')}`;
  }

  visibilityOf(name: string, isMember = this.scope.kind === 'class'): Visibility {
    if (this.frame && !isMember) return 'local';
    if (!name.startsWith('_') || /^__.+__$/.test(name)) return 'public';
    return isMember ? 'private' : 'internal';
  }

  /** From the docstring that opens `body`, or else from the comments above `start`. */
  documentationOf(start: number, body?: SyntaxNode): Documentation | undefined {
    const [statement] = body?.children ?? [];
    const string = statement?.type === 'expression_statement' ? childOfType(statement, 'string') : undefined;
    const content = string && childOfType(string, 'string_content');
    if (content) {
      const text = this.text.slice(content.start, Math.min(content.end, content.start + 1000));
      return {
        summary: summaryOf(text.replace(/^\s*[=~-]{3,}\s*$/gm, '')),
        isDeprecated: /\.\. deprecated::/.test(text),
      };
    }
    const block = this.#comments.above(start);
    const prose = block?.comments.filter(
      (comment) => !/^#(?:!|\s*(?:type:|noqa|pylint|fmt:|-\*-|[-=#]{3}))/.test(comment),
    );
    return (
      block &&
      prose && {
        summary: summaryOf(prose.map((comment) => comment.replace(/^#:? ?/, '')).join('\n')),
        start: block.start,
      }
    );
  }
}
