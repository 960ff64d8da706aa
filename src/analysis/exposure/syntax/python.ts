import { fieldOf, fieldsOf, type SyntaxNode } from '../../../languages/common/syntax-node.js';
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

const BODIES = new Set(['block', 'elif_clause', 'else_clause', 'except_clause', 'finally_clause', 'case_clause']);

export class PythonReader extends NodeReader {
  /** `import a.b` makes `a.b` one name. */
  readonly #dottedImports = new Set<string>();

  steps(block: SyntaxNode | undefined, isClass = false): Step[] {
    return block?.children.flatMap((node) => this.#step(node, isClass)) ?? [];
  }

  #step(node: SyntaxNode, isClass = false): Step[] {
    switch (node.type) {
      case 'expression_statement':
        return this.terms(node.children);
      case 'return_statement':
        return this.terms(node.children).map((value) => ({ op: 'return', value }));
      case 'import_statement':
      case 'import_from_statement':
        return this.#imports(node);
      case 'function_definition':
      case 'class_definition':
        return [this.#definition(node, [], isClass)];
      case 'decorated_definition': {
        const decorators = node.children.flatMap((each) =>
          each.type === 'decorator' ? each.children.slice(0, 1) : [],
        );
        return [this.#definition(fieldOf(node, 'definition') ?? node, this.terms(decorators), isClass)];
      }
      case 'for_statement': {
        const body = this.steps(fieldOf(node, 'body'));
        return [{ op: 'each', target: this.field(node, 'left'), list: this.field(node, 'right'), body }];
      }
      case 'block':
        return this.steps(node);
      default: {
        const body = node.children.flatMap((child) => (BODIES.has(child.type) ? this.#step(child) : []));
        const isConditional = node.type !== 'with_statement' && node.type !== 'try_statement';
        return body.length > 0 ? [{ op: 'block', body, isConditional }] : [];
      }
    }
  }

  #imports(node: SyntaxNode): Step[] {
    const from = fieldOf(node, 'module_name');
    const specifier = this.textOf(from).replace(/[\s\\]/g, '');
    if (from && node.children.some(({ type }) => type === 'wildcard_import'))
      return [{ op: 'open', module: { op: 'import', specifier, ...spanOf(node) } }];
    return fieldsOf(node, 'name').map((each) => {
      const original = fieldOf(each, 'name') ?? each;
      const [name, local] = [this.textOf(original), this.textOf(fieldOf(each, 'alias') ?? each)];
      if (local.includes('.')) this.#dottedImports.add(local);
      const imported = from ? { specifier, name } : { specifier: name };
      return assign(named(each, local), { op: 'import', ...imported, ...spanOf(original) });
    });
  }

  #definition(node: SyntaxNode, decorators: Term[], isMethod: boolean): Term {
    const name = this.textOf(fieldOf(node, 'name'));
    const target = named(node, name);
    if (node.type === 'class_definition') {
      const bases = this.terms(fieldOf(node, 'superclasses')?.children ?? []);
      const body = this.steps(fieldOf(node, 'body'), true);
      return assign(target, { op: 'class', name, bases, body, decorators, types: new Map(), ...spanOf(node) });
    }
    const made = this.#function(node, name, this.steps(fieldOf(node, 'body')), decorators);
    const [first, ...parameters] = made.parameters;
    const isStatic = decorators.some((each) => each.op === 'name' && each.name === 'staticmethod');
    const self = isMethod && !isStatic && first?.target.op === 'name' ? first.target.name : undefined;
    return assign(target, self === undefined ? made : { ...made, self, parameters });
  }

  #function(node: SyntaxNode, name: string, body: Step[], decorators: Term[]): FunctionTerm {
    const parameters = (fieldOf(node, 'parameters')?.children ?? []).flatMap((each): Parameter | [] => {
      if (each.type.endsWith('separator')) return [];
      const [type, fallback] = [fieldOf(each, 'type'), fieldOf(each, 'value')];
      const inner = type || fallback ? (each.children[0] ?? each) : each;
      return {
        target: named(inner, this.textOf(inner).replace(/^\*+/, '')),
        type: type && this.term(type),
        fallback: fallback && this.term(fallback),
        isRest: inner.type === 'list_splat_pattern',
      };
    });
    return { op: 'function', name, parameters, body, decorators, ...spanOf(node) };
  }

  #string(node: SyntaxNode): Term {
    const prefix = /^\w*/.exec(this.textOf(node))?.[0] ?? '';
    const parts = node.children.flatMap((part) => {
      if (part.type === 'interpolation') return this.field(part, 'expression');
      if (part.type !== 'string_content') return [];
      const content = /f/i.test(prefix) ? this.textOf(part).replace(/([{}])\1/g, '$1') : this.textOf(part);
      return literal(part, /r/i.test(prefix) ? content : content.replace(/\\([\\'"])/g, '$1'));
    });
    return compound(node, 'join', [literal(node, ''), ...parts]);
  }

  #call(node: SyntaxNode): Term {
    const args: Term[] = [];
    const keywords = new Map<string, Term>();
    const list = fieldOf(node, 'arguments');
    for (const each of list?.type === 'argument_list' ? list.children : []) {
      if (each.type === 'keyword_argument') keywords.set(this.textOf(fieldOf(each, 'name')), this.field(each, 'value'));
      else if (each.type !== 'dictionary_splat') args.push(this.term(each));
    }
    return { op: 'call', callee: this.field(node, 'function'), args, named: keywords, ...spanOf(node) };
  }

  term(node: SyntaxNode): Term {
    const [first, ...rest] = node.children;
    const sides = (): Term[] => [this.field(node, 'left'), this.field(node, 'right')];
    switch (node.type) {
      case 'identifier':
        return named(node, this.textOf(node));
      case 'integer':
      case 'true':
      case 'false':
        return literal(node, this.textOf(node));
      case 'none':
        return literal(node, '');
      case 'string':
        return this.#string(node);
      case 'concatenated_string':
        return compound(node, 'join', this.terms(node.children));
      case 'attribute':
        return this.#dottedImports.has(this.textOf(node))
          ? named(node, this.textOf(node))
          : memberOf(node, this.field(node, 'object'), this.textOf(fieldOf(node, 'attribute')));
      case 'call':
        return this.#call(node);
      case 'binary_operator': {
        const operator = this.textOf(fieldOf(node, 'operator'));
        if (operator === '%') return { op: 'call', callee: named(node, '%'), args: sides(), ...spanOf(node) };
        return compound(node, operator === '+' ? 'join' : 'other', sides());
      }
      case 'boolean_operator':
        return compound(node, 'either', sides());
      case 'conditional_expression':
        return compound(node, 'either', this.terms(node.children.filter((_, at) => at !== 1)));
      case 'assignment':
        return fieldOf(node, 'right')
          ? assign(this.field(node, 'left'), this.field(node, 'right'))
          : compound(node, 'other');
      case 'augmented_assignment':
        return assign(this.field(node, 'left'), compound(node, 'join', sides()));
      case 'list':
      case 'tuple':
      case 'set':
      case 'expression_list':
      case 'pattern_list':
      case 'tuple_pattern':
        return compound(node, 'list', this.terms(node.children));
      case 'list_splat':
        return { op: 'spread', list: this.term(first ?? node), ...spanOf(node) };
      case 'dictionary': {
        const pairs = node.children.filter(({ type }) => type === 'pair');
        const keyOf = (pair: SyntaxNode): string => this.textOf(fieldOf(pair, 'key')).slice(1, -1);
        const fields = new Map(pairs.map((pair) => [keyOf(pair), this.field(pair, 'value')]));
        return { op: 'record', fields, ...spanOf(node) };
      }
      case 'generic_type':
      case 'subscript': {
        const parts = this.terms(node.type === 'subscript' ? rest : (rest[0]?.children ?? []));
        if (this.textOf(first).endsWith('Annotated')) return compound(node, 'list', parts);
        const [key] = parts;
        return first && key ? { op: 'index', object: this.term(first), key, ...spanOf(node) } : compound(node, 'other');
      }
      case 'lambda':
        return this.#function(node, '', [{ op: 'return', value: this.field(node, 'body') }], []);
      case 'type':
      case 'await':
      case 'parenthesized_expression':
        return first ? this.term(first) : compound(node, 'other');
      default:
        return compound(node, 'other');
    }
  }
}
