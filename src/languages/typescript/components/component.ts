/** A single-file component: its scripts are one program, and the component is a class that the file exports. */
import type { Node } from 'oxc-parser';
import type { Expression } from '../../../facts/expression.js';
import type { FileFacts } from '../../../facts/file-facts.js';
import { about, addExport, addMember, declared, draft, type Draft } from '../../common/build.js';
import { blank } from '../../common/conflicts.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { summaryOf } from '../../common/prose.js';
import { declareTypeParameters } from '../extract/annotations.js';
import { NO_RECEIVER, type Context } from '../extract/context.js';
import { extractProgram } from '../extract/extract.js';
import { aliasOf, importOf } from '../extract/imports.js';
import { walkStatements } from '../extract/statements.js';
import { Fragments } from './fragments.js';
import { attributeOf, attributeText, type Element, type Markup, type Span } from './markup.js';

const SCRIPT_TYPE = /^(?:module|(?:text|application)\/(?:java|type)script|text\/babel|ts)$/;

export class Component {
  readonly declaration: Draft;
  readonly symbol: SymbolDraft;
  /** An instance, with the props and whatever else its code reaches through `this`. */
  readonly self: Expression;
  readonly fragments: Fragments;
  readonly scripts: readonly Element[];

  constructor(
    readonly cx: Context,
    name: string,
    readonly roots: readonly Element[],
    private readonly body: readonly Node[],
  ) {
    const { text } = cx;
    this.scripts = scriptsAmong(text, roots);
    this.fragments = new Fragments(cx);
    this.declaration = draft('class', name);
    this.self = about('self', this.declaration);
    const start = roots[0]?.start ?? 0;
    const end = Math.min(roots.at(-1)?.end ?? 0, text.trimEnd().length);
    const documentation = { summary: summaryOf(descriptionIn(text)) };
    this.symbol = cx.addSymbol(
      { name, kind: 'class', visibility: 'public', at: start, start, end, signature: `<${name}>`, documentation },
      this.declaration,
    );
    addExport(cx.facts.module, aliasOf('default', declared(this.declaration)));
  }

  statementsOf({ content }: Element): Node[] {
    return this.body.filter(({ start }) => content.start <= start && start < content.end);
  }

  /** The module that a script's `src` names. */
  sourceOf(script: Element): Expression | undefined {
    const { cx } = this;
    const span = attributeOf(script, 'src')?.value;
    return span && importOf(cx, cx.text.slice(span.start, span.end), span.start - 1, 'import');
  }

  /** Adds the members of a type to those of an instance. */
  inherit(type: Expression): void {
    this.declaration.bases = [...this.declaration.bases, type];
  }

  addField(name: string, { start, end }: Span): Draft {
    const { cx } = this;
    const field = draft('variable', name);
    const documentation = cx.comments.documentationBefore(start);
    const place = { at: start, start, end, holder: this.symbol };
    cx.addSymbol({ name, kind: 'field', visibility: 'public', signature: name, documentation, ...place }, field);
    addMember(this.declaration, field);
    return field;
  }

  within<T>(walk: () => T): T {
    return this.cx.facts.within(this.symbol, walk);
  }

  /** Walks code that runs for each instance. What it exports belongs to the instance; imports and types do not. */
  walkInstanceScript(script: Element, statements: readonly Node[], genericsAttribute: string): void {
    const { cx } = this;
    const generics = attributeOf(script, genericsAttribute)?.value;
    const generic = generics && this.fragments.functionOf(generics, 'function f<', '>(){}');
    this.within(() => declareTypeParameters(cx, generic?.typeParameters, this.declaration));
    for (const statement of statements) {
      const isOwn = !belongsToModule(statement);
      cx.exporter = isOwn ? this.declaration : cx.facts.module;
      cx.facts.within(isOwn ? this.symbol : undefined, () => walkStatements(cx, [statement]));
    }
    cx.exporter = cx.facts.module;
  }

  /** Markup runs after the scripts, and again after any change, so it knows nothing of their control flow. */
  walkMarkup(walk: () => void): void {
    const { cx } = this;
    cx.frame = { declaration: draft('function', ''), returned: [], yielded: [] };
    this.within(() => cx.flow.inFunction(false, () => cx.withReceiver({ ...NO_RECEIVER, value: this.self }, walk)));
    cx.frame = undefined;
  }
}

function belongsToModule(statement: Node): boolean {
  if (statement.type === 'ExportNamedDeclaration')
    return statement.declaration ? belongsToModule(statement.declaration) : statement.exportKind === 'type';
  return /^(?:Import|TSInterface|TSTypeAlias)Declaration$/.test(statement.type);
}

function scriptsAmong(text: string, roots: readonly Element[]): Element[] {
  return roots.filter(
    (element) => element.name === 'script' && SCRIPT_TYPE.test(attributeText(text, element, 'type') ?? 'module'),
  );
}

/** A comment that is marked `@component`, or else one that opens the file. */
function descriptionIn(text: string): string {
  const opening = /<!--\s*@component\b/.exec(text) ?? /^\s*<!--/.exec(text);
  const [comment = ''] = opening ? text.slice(opening.index + opening[0].length).split('-->', 1) : [];
  return /licen[cs]e|copyright|eslint|svelte-ignore|prettier/i.test(comment) ? '' : comment;
}

export function extractComponent(
  text: string,
  name: string,
  { roots, errorOffsets }: Markup,
  walk: (component: Component) => void,
): FileFacts {
  const scripts = scriptsAmong(text, roots);
  // All else is blanked, so that offsets in the program are those of the file.
  let code = '';
  for (const { content } of scripts)
    code += `${blank(text.slice(code.length, content.start))}${text.slice(content.start, content.end)}`;
  const languages = scripts.map((each) => attributeText(text, each, 'lang') ?? attributeText(text, each, 'type') ?? '');
  const dialect = languages.includes('tsx')
    ? 'tsx'
    : languages.some((each) => /ts|typescript/.test(each))
      ? 'ts'
      : 'js';
  return extractProgram(text, separated(code, scripts), dialect, (cx, body) => {
    const component = new Component(cx, name, roots, body);
    walk(component);
    return [...errorOffsets, ...component.fragments.errorOffsets].sort((a, b) => a - b);
  });
}

/** Keeps the last statement of one script from running on into the next. */
function separated(code: string, scripts: readonly Element[]): string {
  return scripts
    .slice(1)
    .reduce((all, { content: { start } }) => `${all.slice(0, start - 1)};${all.slice(start)}`, code);
}
