/** Sequences, branches, loops and handlers. Each has a value. */
import type { Expression } from '../../../facts/expression.js';
import { NOTHING, operation, typed, union, UNKNOWN } from '../../common/build.js';
import { negated, type Branches, type FlowState } from '../../common/flow.js';
import { childOfType, fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { testInstance, walkCondition, walkPattern } from './conditions.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { isConstant } from './syntax.js';
import { assignTo } from './variables.js';

/** The ways through a construct, of which one is taken. */
class Alternatives {
  readonly #values: Expression[] = [];
  readonly #ends: FlowState[] = [];

  constructor(private readonly cx: Context) {}

  /** Walks the body where the test holds, and goes on where it does not. */
  add({ whenTrue, whenFalse }: Branches, walk: () => Expression): void {
    this.#ends.push(this.cx.flow.from(whenTrue, () => this.#values.push(walk())));
    this.cx.flow.state = whenFalse;
  }

  finish(otherwise: SyntaxNode | undefined): Expression {
    this.#values.push(otherwise ? walkExpression(this.cx, otherwise) : NOTHING);
    this.cx.flow.state = this.cx.flow.join([...this.#ends, this.cx.flow.state]);
    return union(this.#values);
  }
}

export function walkSequence(cx: Context, nodes: readonly SyntaxNode[]): Expression {
  let value = NOTHING;
  for (const node of nodes) {
    const each = walkExpression(cx, node);
    if (node.type !== 'heredoc_body') value = each;
  }
  return value;
}

/** Statements with their `rescue`, `else` and `ensure`, or the one expression of an endless method. */
export function walkBody(cx: Context, node: SyntaxNode | undefined): Expression {
  if (node?.type !== 'body_statement' && node?.type !== 'begin') return node ? walkExpression(cx, node) : NOTHING;
  const before = cx.flow.state;
  const value = walkSequence(
    cx,
    node.children.filter(({ type }) => type !== 'rescue' && type !== 'ensure'),
  );
  const ends = [cx.flow.state];
  const anywhere = cx.flow.join([before, cx.flow.state]);
  const values = node.children.flatMap((clause) => {
    if (clause.type !== 'rescue') return [];
    cx.flow.state = anywhere;
    const classes = fieldOf(clause, 'exceptions')?.children.map((each) => walkExpression(cx, each)) ?? [];
    const caught = classes.length > 0 ? operation('instanceOf', union(classes)) : typed(UNKNOWN);
    assignTo(cx, fieldOf(clause, 'variable')?.children[0], caught);
    const handled = walkBody(cx, fieldOf(clause, 'body'));
    ends.push(cx.flow.state);
    return handled;
  });
  const after = cx.flow.join(ends);
  cx.flow.state = anywhere;
  walkExpression(cx, childOfType(node, 'ensure'));
  cx.flow.state = after;
  return union([value, ...values]);
}

export function walkIf(cx: Context, node: SyntaxNode): Expression {
  const ways = new Alternatives(cx);
  let clause: SyntaxNode | undefined = node;
  do {
    const branches = walkCondition(cx, fieldOf(clause, 'condition'));
    const body = fieldOf(clause, 'consequence') ?? fieldOf(clause, 'body');
    ways.add(clause.type.startsWith('unless') ? negated(branches) : branches, () => walkBody(cx, body));
    clause = fieldOf(clause, 'alternative');
  } while (clause?.type === 'elsif');
  return ways.finish(clause);
}

export function walkCase(cx: Context, node: SyntaxNode): Expression {
  const subject = fieldOf(node, 'value');
  walkExpression(cx, subject);
  const test = (clause: SyntaxNode, pattern: SyntaxNode): Branches => {
    if (clause.type === 'in_clause') return testInstance(cx, subject, walkPattern(cx, pattern));
    const [written] = pattern.children;
    if (!subject) return walkCondition(cx, written);
    const value = walkExpression(cx, written);
    // A name in capitals is a value, not a class.
    return testInstance(
      cx,
      subject,
      written && isConstant(written) && /[a-z]\w*$/.test(cx.textOf(written)) ? value : undefined,
    );
  };
  const ways = new Alternatives(cx);
  for (const clause of node.children) {
    if (clause.type !== 'when' && clause.type !== 'in_clause') continue;
    const branches = cx.flow.chain(false, fieldsOf(clause, 'pattern'), (pattern) => test(clause, pattern));
    ways.add(branches, () => {
      walkExpression(cx, fieldOf(clause, 'guard'));
      return walkBody(cx, fieldOf(clause, 'body'));
    });
  }
  return ways.finish(childOfType(node, 'else'));
}

export function walkRescueModifier(cx: Context, node: SyntaxNode): Expression {
  const ways = new Alternatives(cx);
  ways.add(cx.flow.unsplit(), () => walkExpression(cx, fieldOf(node, 'body')));
  return ways.finish(fieldOf(node, 'handler'));
}

export function walkLoop(cx: Context, node: SyntaxNode): Expression {
  const collection = fieldOf(node, 'value')?.children[0];
  const element = collection && operation('iterate', walkExpression(cx, collection));
  const before = cx.flow.state;
  const exits = cx.inFrame({ nexts: [] }, () =>
    cx.flow.inLoop(() => {
      if (element) assignTo(cx, fieldOf(node, 'pattern'), element);
      // In `begin ... end while test`, the test sees the body's locals.
      if (node.type.endsWith('_modifier')) return void walkSequence(cx, node.children);
      const { whenTrue, whenFalse } = walkCondition(cx, fieldOf(node, 'condition'));
      cx.flow.state = node.type === 'until' ? whenFalse : whenTrue;
      walkExpression(cx, fieldOf(node, 'body'));
    }),
  );
  cx.flow.state = cx.flow.join([before, cx.flow.state, ...exits]);
  return NOTHING;
}
