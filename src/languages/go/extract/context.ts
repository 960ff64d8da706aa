/** The state of one walk over a Go file. */
import type { Expression } from '../../../facts/expression.js';
import type { Visibility } from '../../../facts/symbol.js';
import { named } from '../../common/build.js';
import type { Documentation } from '../../common/facts-builder.js';
import { summaryOf } from '../../common/prose.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { TreeWalk } from '../../common/tree-walk.js';
import { isExported } from '../package-names.js';

const DIRECTIVE = /^\/\/(?:[a-z0-9]+:\S|line |export |nolint| \+build)/;

export class Context extends TreeWalk {
  /** The names that stand for packages in this file. */
  readonly packageNames = new Set<string>();
  isInFunction = false;

  readonly #globals = new Map<string, Expression>();

  /** Names at the top level belong to the package, which other files add to, so the linker finds them. */
  reference(name: string): Expression {
    let expression = this.local(name) ?? this.#globals.get(name);
    if (!expression) this.#globals.set(name, (expression = named('global', name)));
    return expression;
  }

  visibilityOf(name: string): Visibility {
    if (this.isInFunction) return 'local';
    return isExported(name) ? 'public' : 'internal';
  }

  /** From the comment above the node, or else from the one after it on its line. */
  documentationOf(node: SyntaxNode): Documentation | undefined {
    const block = this.comments.above(node.start);
    const comments = block?.comments ?? [this.comments.after(node.end) ?? ''];
    const prose = comments
      .filter((comment) => !DIRECTIVE.test(comment))
      .map((comment) => comment.replace(/^\/[/*] ?|\*\/$/g, ''))
      .join('\n');
    if (prose === '' && !block) return undefined;
    return { summary: summaryOf(prose), start: block?.start, isDeprecated: /^Deprecated:/m.test(prose) };
  }
}
