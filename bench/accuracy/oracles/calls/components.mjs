// Truth for single-file components: their makers' tools turn each into TypeScript, whose checker's answers are mapped back.
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, relative } from 'node:path';
import { installed, typingsOf } from '../../corpora.mjs';
import { TYPESCRIPT } from '../versions.mjs';

const SCRIPT = /<script\b(?:"[^"]*"|[^">])*>[^]*?<\/script>/g;
const BEFORE_TAG = /<(?:\w+\.)*$/;
const BEFORE_HANDLER = /\s(?:@|v-on:|on:?)[\w:.|-]+=["{]\s*[\w$.]*$/;
const BEFORE_SELECTED = /<(?:component|svelte:component)\s[^<>]*(?::is="|this=\{)[\w$.]*$/;
// What the tools wrap a script in, which is not a function to its author.
const WRAPPER = /^(?:\$\$render|__VLS_\w+)$/;

const VERDICTS = ['unknown', 'external', 'local', 'resolved'];

const lineIn = (text, offset) => text.slice(0, offset).split('\n').length;

/**
 * `format` has the `extension`, the `packages` to install, and `converter(load)`. That gives the declaration files to
 * add as `shims`, and `convert(text, path)`, which gives `{ code, ending, sourceOffsetOf }`.
 */
export function componentTruth(format, corpus, folder, scratch) {
  const tools = installed(corpus.name, [TYPESCRIPT, ...format.packages, ...typingsOf(corpus)]);
  const load = createRequire(join(tools, 'index.js'));
  const ts = load('typescript');
  const { convert, shims } = format.converter(load);
  cpSync(folder, scratch, { recursive: true });
  symlinkSync(join(tools, 'node_modules'), join(scratch, '..', 'node_modules'));
  const components = new Map();
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort((a, b) => (a < b ? -1 : 1))) {
    if (!file.endsWith(format.extension)) continue;
    const [path, text] = [join(scratch, file), readFileSync(join(folder, file), 'utf8')];
    const { code, ending, sourceOffsetOf } = convert(text, path);
    // A package's declaration of a component would hide the component.
    rmSync(`${path}.d.ts`, { force: true });
    writeFileSync(path + ending, code);
    components.set(path + ending, { file, text, sourceOffsetOf });
  }
  const program = ts.createProgram([...components.keys(), ...shims], {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    strict: true,
    allowJs: true,
    checkJs: true,
    types: [],
  });
  const rows = new Oracle(ts, program, scratch, components).rows();
  rmSync(join(scratch, '..', 'node_modules'));
  return rows;
}

class Oracle {
  #rows = [];
  #ids = new Map();

  constructor(ts, program, root, components) {
    Object.assign(this, { ts, program, root, components, checker: program.getTypeChecker() });
  }

  rows() {
    for (const [path, { file, text }] of this.components) {
      const sites = new Map();
      const scripts = Array.from(text.matchAll(SCRIPT), ({ 0: all, index }) => [index, index + all.length]);
      const visit = (node) => {
        const at = this.ts.isIdentifier(node) ? this.#offsetOf(node) : undefined;
        const site = at !== undefined && this.#siteAt(node, text, at, !scripts.some(([a, b]) => a <= at && at < b));
        // One name can be generated several times, and not every copy is bound.
        if (site && VERDICTS.indexOf(site.verdict) > VERDICTS.indexOf(sites.get(at)?.verdict))
          sites.set(at, { file, line: lineIn(text, at), ...site });
        for (const comment of node.jsDoc ?? []) visit(comment);
        this.ts.forEachChild(node, visit);
      };
      visit(this.program.getSourceFile(path));
      const mentions = [...new Set(text.match(/[\w$]+/g))].map(String).sort();
      this.#rows.push({ file, mentions }, ...[...sites].sort(([a], [b]) => a - b).map(([, site]) => site));
    }
    return this.#rows;
  }

  /** Where its author wrote the name. Undefined for one that a tool made up. */
  #offsetOf(name) {
    const component = this.components.get(name.getSourceFile().fileName);
    if (!component) return name.getStart();
    const at = component.sourceOffsetOf(name.getStart());
    const letters = (word) => word?.replace(/[-'"]/g, '').toLowerCase();
    const written =
      at === undefined ? [] : [/^[\w$]+/, /^['"]?[\w$-]+/].map((each) => each.exec(component.text.slice(at)));
    return written.some((each) => letters(each?.[0]) === letters(name.text)) ? at : undefined;
  }

  #siteAt(name, text, at, isInMarkup) {
    const { ts, checker } = this;
    // Vue's tools list a template's names once more, unbound, where `close` means the window's.
    if (ts.isArrayLiteralExpression(name.parent) && ts.isExpressionStatement(name.parent.parent)) return undefined;
    let whole = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent : name;
    const isMember = whole !== name && text[at - 1] === '.';
    while (ts.isParenthesizedExpression(whole.parent) || ts.isNonNullExpression(whole.parent)) whole = whole.parent;
    const [before, written] = [text.slice(Math.max(at - 300, 0), at), /^[\w$-]+/.exec(text.slice(at))?.[0] ?? ''];
    const after = text.slice(at + written.length);
    if (isInMarkup && BEFORE_TAG.test(before) && !after.startsWith('.')) {
      const verdict = /^[A-Z]|-/.test(written) || isMember ? this.#verdictOf(name) : undefined;
      return verdict && { name: written, form: 'tag', ...verdict };
    }
    let form;
    if ((ts.isCallOrNewExpression(whole.parent) && whole.parent.expression === whole) || whole.parent.tag === whole)
      form = isInMarkup ? 'markup call' : isMember ? 'script member' : 'script plain';
    else if (isInMarkup && /^\s*["}]/.test(after)) {
      const type = checker.getTypeAtLocation(name).getNonNullableType();
      if (BEFORE_HANDLER.test(before) && type.getCallSignatures().length > 0) form = 'handler';
      else if (BEFORE_SELECTED.test(before) && this.#namesComponent(name)) form = 'tag';
    }
    return form && { name: name.text, form, ...this.#verdictOf(name) };
  }

  #declarationsOf(name) {
    const found = { targets: [], also: [], seen: new Set() };
    this.#follow(this.checker.getSymbolAtLocation(name), found, found.targets);
    return found;
  }

  #namesComponent(name) {
    return this.#declarationsOf(name).targets.some((each) => this.#isComponent(each));
  }

  #verdictOf(name) {
    const found = this.#declarationsOf(name);
    const isOwn = (node) => node.getSourceFile().fileName.startsWith(`${this.root}/`);
    const idsOf = (all) => [
      ...new Set(all.filter((each) => isOwn(each) && !this.#isLocal(each)).flatMap((each) => this.#idOf(each) ?? [])),
    ];
    const [targets, also] = [idsOf(found.targets), idsOf(found.also)];
    if (targets.length > 0) return { verdict: 'resolved', targets, ...(also.length > 0 && { also }) };
    if (found.targets.some(isOwn)) return { verdict: 'local' };
    return { verdict: found.targets.length > 0 ? 'external' : 'unknown', ...(also.length > 0 && { also }) };
  }

  /** As for TypeScript: `targets` is where imports and shorthands end, and `also` what else may fairly be named. */
  #follow(written, found, into) {
    const { ts, checker } = this;
    let symbol = written;
    while (symbol?.flags & ts.SymbolFlags.Alias && !symbol.declarations?.some((each) => this.#isComponent(each)))
      symbol = checker.getImmediateAliasedSymbol(symbol);
    if (!symbol || found.seen.has(symbol)) return;
    found.seen.add(symbol);
    for (const node of symbol.declarations ?? []) {
      if (ts.isSourceFile(node) || ts.isIndexSignatureDeclaration(node)) continue;
      const before = into.length;
      if (ts.isShorthandPropertyAssignment(node))
        this.#follow(checker.getShorthandAssignmentValueSymbol(node), found, into);
      else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !this.#isLocal(node)) {
        const property = checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).getText());
        this.#follow(property, found, into);
      }
      const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isModuleDeclaration(node);
      (isType || into.length > before ? found.also : into).push(node);
      const value = node.initializer;
      if (value && (ts.isIdentifier(value) || ts.isPropertyAccessExpression(value)))
        this.#follow(checker.getSymbolAtLocation(value), found, found.also);
    }
  }

  #isComponent(node) {
    const isDefault =
      this.ts.isExportAssignment(node) || this.ts.getCombinedModifierFlags(node) & this.ts.ModifierFlags.Default;
    return Boolean(isDefault) && this.components.has(node.getSourceFile().fileName);
  }

  #isLocal(node) {
    const { ts } = this;
    const isWrapper = (each) => WRAPPER.test(ts.getNameOfDeclaration(each)?.text ?? '');
    return !!ts.findAncestor(node.parent, (each) => ts.isFunctionLike(each) && each.body && !isWrapper(each));
  }

  #idOf(node) {
    if (!this.#ids.has(node)) {
      const row = this.#rowOf(node);
      this.#ids.set(node, row && this.#ids.size);
      if (row) this.#rows.push({ decl: this.#ids.get(node), ...row });
    }
    return this.#ids.get(node);
  }

  #rowOf(node) {
    const source = node.getSourceFile();
    const { file = relative(this.root, source.fileName), text = source.text } =
      this.components.get(source.fileName) ?? {};
    if (this.#isComponent(node)) {
      const stem = basename(file).replace(/\.\w+$/, '');
      const name = stem.replace(/(?:[-_.]+|^)(\w)/g, (_, letter) => letter.toUpperCase());
      return { file, name, kind: 'component', from: 1, to: lineIn(text, text.length) };
    }
    const name = this.ts.getNameOfDeclaration(node);
    const at = name ? this.#offsetOf(name) : this.components.has(source.fileName) ? undefined : node.getStart();
    if (at === undefined) return undefined;
    const line = lineIn(text, at);
    const kind = this.ts.isFunctionLike(node.initializer ?? node) ? 'function' : 'value';
    return { file, name: name?.text ?? 'default', kind, from: line, to: line };
  }
}
