import { fieldOf, fieldsOf, type SyntaxNode } from '../../../languages/common/syntax-node.js';
import { guessPackageName } from '../../../languages/go/package-names.js';
import { NodeReader } from './tree-readers.js';
import {
  assign,
  compound,
  literal,
  memberOf,
  named,
  spanOf,
  type FunctionTerm,
  type Parameter,
  type Step,
  type Term,
} from './tree.js';

const LIST_TYPES = new Set(['slice_type', 'array_type', 'implicit_length_array_type']);

export class GoReader extends NodeReader {
  /** Methods come last, when their types are known. */
  steps(root: SyntaxNode): Step[] {
    const steps = root.children.flatMap((node) => this.#step(node));
    return [...steps.filter(({ op }) => op !== 'attach'), ...steps.filter(({ op }) => op === 'attach')];
  }

  #inside(node: SyntaxNode | undefined): Step[] {
    return node?.children.flatMap((child) => this.#step(child)) ?? [];
  }

  #assignments(node: SyntaxNode, targets: Term[], values: Term[], declares: boolean): Step[] {
    const [only] = values;
    if (only && values.length < targets.length) return [assign(compound(node, 'list', targets), only, declares)];
    return targets.map((target, at) => assign(target, values[at] ?? compound(node, 'other'), declares));
  }

  #step(node: SyntaxNode): Step[] {
    switch (node.type) {
      case 'import_spec': {
        const specifier = this.textOf(fieldOf(node, 'path')).slice(1, -1);
        const name = this.textOf(fieldOf(node, 'name')) || guessPackageName(specifier);
        const module: Term = { op: 'import', specifier, ...spanOf(node) };
        return [name === '.' ? { op: 'open', module } : assign(named(node, name), module)];
      }
      case 'type_spec':
        return [this.#type(node)];
      case 'var_spec':
      case 'const_spec': {
        const names = fieldsOf(node, 'name').flatMap((each) => (each.type === 'identifier' ? this.term(each) : []));
        const zero = (): Term => ({ op: 'typed', type: this.field(node, 'type'), ...spanOf(node) });
        const values = fieldOf(node, 'value');
        return this.#assignments(node, names, values ? this.terms(values.children) : names.map(zero), true);
      }
      case 'short_var_declaration':
      case 'assignment_statement': {
        const [targets, values] = [
          this.terms(fieldOf(node, 'left')?.children),
          this.terms(fieldOf(node, 'right')?.children),
        ];
        const isAdding = this.textOf(fieldOf(node, 'operator')) === '+=';
        const results = isAdding ? [compound(node, 'join', [...targets, ...values])] : values;
        return this.#assignments(node, targets, results, node.type === 'short_var_declaration');
      }
      case 'function_declaration':
        return [assign(this.field(node, 'name'), this.#function(node))];
      case 'method_declaration': {
        const receiver = fieldOf(node, 'receiver')?.children[0] ?? node;
        const type = /\w+/.exec(this.textOf(fieldOf(receiver, 'type')))?.[0] ?? '';
        return [
          { op: 'attach', type, method: { ...this.#function(node), self: this.textOf(fieldOf(receiver, 'name')) } },
        ];
      }
      case 'expression_statement':
      case 'go_statement':
      case 'defer_statement':
        return this.terms(node.children);
      case 'return_statement': {
        const values = this.terms(node.children[0]?.children);
        return values[0]
          ? [{ op: 'return', value: values.length > 1 ? compound(node, 'list', values) : values[0] }]
          : [];
      }
      case 'for_statement': {
        const range = node.children.find(({ type }) => type === 'range_clause');
        const body = this.#inside(fieldOf(node, 'body'));
        if (!range) return [{ op: 'block', body, isConditional: true }];
        const [key, target = compound(range, 'other')] = this.terms(fieldOf(range, 'left')?.children);
        const hidden = key ? [assign(key, compound(range, 'other'))] : [];
        return [{ op: 'each', target, list: this.field(range, 'right'), body: [...hidden, ...body] }];
      }
      case 'block':
        return [{ op: 'block', body: this.#inside(node), isConditional: false }];
      default:
        if (/_(?:declaration|spec_list)$|^statement_list$/.test(node.type)) return this.#inside(node);
        return /_(?:statement|case)$/.test(node.type)
          ? [{ op: 'block', body: this.#inside(node), isConditional: true }]
          : [];
    }
  }

  #type(node: SyntaxNode): Term {
    const types = new Map<string, Term>();
    const bases: Term[] = [];
    const struct = fieldOf(node, 'type');
    for (const field of (struct?.type === 'struct_type' && struct.children[0]?.children) || []) {
      const [names, type] = [fieldsOf(field, 'name'), this.field(field, 'type')];
      for (const name of names) types.set(this.textOf(name), type);
      if (names.length === 0) bases.push(type);
    }
    const name = this.textOf(fieldOf(node, 'name'));
    if (struct && LIST_TYPES.has(struct.type)) bases.push(this.field(struct, 'element'));
    return assign(named(node, name), { op: 'class', name, bases, body: [], decorators: [], types, ...spanOf(node) });
  }

  #function(node: SyntaxNode): FunctionTerm {
    const parameters = (fieldOf(node, 'parameters')?.children ?? []).flatMap((each): Parameter[] => {
      const [type, isRest] = [this.field(each, 'type'), each.type.startsWith('variadic')];
      return fieldsOf(each, 'name').flatMap((name) =>
        name.type === 'identifier' ? { target: this.term(name), type, isRest } : [],
      );
    });
    const [name, body] = [this.textOf(fieldOf(node, 'name')), this.#inside(fieldOf(node, 'body'))];
    return { op: 'function', name, parameters, body, decorators: [], ...spanOf(node) };
  }

  #literal(at: SyntaxNode, body: SyntaxNode, type: SyntaxNode | undefined): Term {
    const isList = type !== undefined && LIST_TYPES.has(type.type);
    const valueOf = (element: SyntaxNode): Term => {
      const inner = element.type === 'literal_element' ? (element.children[0] ?? element) : element;
      if (inner.type !== 'literal_value') return this.term(inner);
      return this.#literal(inner, inner, isList ? fieldOf(type, 'element') : undefined);
    };
    // A named list type, such as `Routes{{...}, {...}}`, shows in elements that have no type of their own.
    const isNamedList = body.children[0]?.children[0]?.type === 'literal_value';
    if (isList || isNamedList) return compound(at, 'list', body.children.map(valueOf));
    const fields = new Map(
      body.children.map((each, position) => {
        const [key, value] = each.type === 'keyed_element' ? each.children : [];
        return [key ? this.textOf(key).replaceAll('"', '') : String(position), valueOf(value ?? each)];
      }),
    );
    return { op: 'record', type: type && this.term(type), fields, ...spanOf(at) };
  }

  term(node: SyntaxNode): Term {
    switch (node.type) {
      case 'identifier':
      case 'type_identifier':
      case 'package_identifier':
        return named(node, this.textOf(node));
      case 'int_literal':
        return literal(node, this.textOf(node));
      case 'raw_string_literal':
        return literal(node, this.textOf(node).slice(1, -1));
      case 'interpreted_string_literal':
        return literal(
          node,
          this.textOf(node)
            .slice(1, -1)
            .replace(/\\([\\"])/g, '$1'),
        );
      case 'selector_expression':
        return memberOf(node, this.field(node, 'operand'), this.textOf(fieldOf(node, 'field')));
      case 'qualified_type':
        return memberOf(node, this.field(node, 'package'), this.textOf(fieldOf(node, 'name')));
      case 'call_expression': {
        const args = this.terms(fieldOf(node, 'arguments')?.children);
        return { op: 'call', callee: this.field(node, 'function'), args, ...spanOf(node) };
      }
      case 'binary_expression': {
        const op = this.textOf(fieldOf(node, 'operator')) === '+' ? 'join' : 'other';
        return compound(node, op, [this.field(node, 'left'), this.field(node, 'right')]);
      }
      case 'composite_literal':
        return this.#literal(node, fieldOf(node, 'body') ?? node, fieldOf(node, 'type'));
      case 'func_literal':
        return this.#function(node);
      case 'variadic_argument':
        return { op: 'spread', list: this.terms(node.children)[0] ?? compound(node, 'other'), ...spanOf(node) };
      case 'unary_expression':
      case 'type_assertion_expression':
        return this.field(node, 'operand');
      case 'pointer_type':
      case 'parenthesized_expression':
        return this.terms(node.children)[0] ?? compound(node, 'other');
      default:
        return compound(node, 'other');
    }
  }
}
