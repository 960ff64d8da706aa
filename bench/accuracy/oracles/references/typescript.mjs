// TypeScript and JavaScript: tsserver behind typescript-language-server, with declarations from the compiler's parser.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { filesIn } from '../../../../scripts/project.mjs';
import { copyWithTypings, folderOf, installed } from '../../corpora.mjs';
import { TYPESCRIPT, TYPESCRIPT_SERVER } from '../versions.mjs';
import { startServer } from './language-server.mjs';

// The options of the call oracle.
const compilerOptions = {
  target: 'esnext',
  module: 'preserve',
  strict: true,
  allowJs: true,
  checkJs: true,
  noEmit: true,
};

function isRequired(ts, value) {
  while (value && ts.isPropertyAccessExpression(value)) value = value.expression;
  return !!value && ts.isCallExpression(value) && value.expression.getText() === 'require';
}

function categoryOf(ts, node) {
  if (ts.isFunctionDeclaration(node)) return 'function';
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node)) return 'type';
  if (ts.isTypeAliasDeclaration(node)) return 'type';
  if (ts.isJSDocTypedefTag(node) || ts.isJSDocCallbackTag(node)) {
    // `@typedef {import("./a").B} B` is how JavaScript imports a type.
    const type = node.typeExpression?.type;
    return type && ts.isImportTypeNode(type) ? undefined : 'type';
  }
  if (ts.isEnumMember(node)) return 'constant';
  if (ts.isVariableDeclaration(node) && !isRequired(ts, node.initializer))
    return node.initializer && ts.isFunctionLike(node.initializer) ? 'function' : 'constant';
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) return 'method';
  const isField =
    ts.isPropertyDeclaration(node) ||
    ts.isPropertySignature(node) ||
    ts.isAccessor(node) ||
    ts.isJSDocPropertyTag(node);
  return isField || ts.isParameterPropertyDeclaration(node, node.parent) ? 'field' : undefined;
}

/** Declared by a module, or directly by one of its named types. */
function isSampled(ts, node) {
  let holder = node.parent;
  if (ts.isVariableDeclaration(node)) holder = holder.parent.parent;
  if (ts.isParameter(node) || ts.isTypeLiteralNode(holder) || ts.isJSDocTypeLiteral(holder)) holder = holder.parent;
  if (ts.isJSDoc(holder)) holder = holder.parent.parent;
  if (ts.isSourceFile(holder) || ts.isModuleBlock(holder)) return true;
  return categoryOf(ts, holder) === 'type' && isSampled(ts, holder);
}

/** JavaScript declares a field by its first `this.name = value` in the constructor. */
function constructorFields(ts, constructor) {
  const isField = (node) =>
    node &&
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    ts.isPropertyAccessExpression(node.left) &&
    node.left.expression.kind === ts.SyntaxKind.ThisKeyword;
  const names = (constructor.body?.statements ?? [])
    .map(({ expression }) => expression)
    .filter(isField)
    .map(({ left }) => left.name);
  return names.filter((name) => names.find(({ text }) => text === name.text) === name);
}

/** Where JavaScript imports or exports under a name of its own: the nodes that name the original, and the new name. */
function aliasIn(ts, node) {
  const isExport = (each) =>
    ts.isBinaryExpression(each) &&
    each.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    /^(?:module\.)?exports\b/.test(each.left.getText());
  const type = ts.isJSDocTypedefTag(node) && node.name && node.typeExpression?.type;
  if (type && ts.isImportTypeNode(type)) return { originals: [type.qualifier ?? type.argument], name: node.name };
  if (!ts.isIdentifier(node)) return undefined;
  const { parent } = node;
  if (isExport(parent) && parent.right === node && parent.left.name)
    return { originals: [node], name: parent.left.name };
  const isValue =
    ts.isShorthandPropertyAssignment(parent) || (ts.isPropertyAssignment(parent) && parent.initializer === node);
  return isValue && isExport(parent.parent.parent) ? { originals: [node], name: parent.name } : undefined;
}

function readSource(ts, root, file) {
  const source = ts.createSourceFile(file, readFileSync(join(root, file), 'utf8'), ts.ScriptTarget.Latest, true);
  const isJavaScript = /\.[cm]?jsx?$/.test(file);
  const declarations = [];
  const unjudged = [];
  const aliases = [];
  const names = [];
  const placeOf = (node) => {
    const { line, character } = source.getLineAndCharacterOfPosition(node.getStart());
    return { file, line: line + 1, column: character };
  };
  const declare = (name, category, sampled, container) =>
    declarations.push({ ...placeOf(name), name: name.text, category, sampled, container });
  (function visit(node) {
    // In JavaScript, a doc comment's types are the program's types.
    if (isJavaScript ? ts.isJSDocLinkLike(node) || ts.isJSDocSeeTag(node) : ts.isJSDoc(node))
      return void unjudged.push(node);
    // `import('./a').B` uses `B`, and not the value that the module exports as a whole.
    if (ts.isImportTypeNode(node) && node.qualifier) unjudged.push(node.argument);
    const category = node.name && ts.isMemberName(node.name) && categoryOf(ts, node);
    // A method of an object literal fills a member of the literal's type, as `name: value` does. Both are uses.
    if (category && !ts.isObjectLiteralExpression(node.parent)) {
      const holder =
        category === 'type' ? undefined : ts.findAncestor(node.parent, (each) => categoryOf(ts, each) === 'type');
      declare(node.name, category, isSampled(ts, node), holder?.name?.text);
    }
    const alias = isJavaScript && aliasIn(ts, node);
    if (alias) aliases.push(alias);
    if (isJavaScript && ts.isIdentifier(node)) names.push(node);
    if (isJavaScript && ts.isConstructorDeclaration(node))
      for (const name of constructorFields(ts, node))
        declare(name, 'field', isSampled(ts, node), node.parent.name?.text);
    node.jsDoc?.forEach(visit);
    ts.forEachChild(node, visit);
  })(source);
  const isWithin = ({ line, column }, nodes) => {
    const position = source.getPositionOfLineAndCharacter(line - 1, column);
    return nodes.some(({ pos, end }) => pos <= position && position < end);
  };
  const aliasAt = (place) => {
    const alias = aliases.find(({ originals }) => isWithin(place, originals));
    return alias && placeOf(alias.name);
  };
  const spellingsOf = (name) => names.filter(({ text }) => text === name).map(placeOf);
  return { declarations, aliasAt, spellingsOf, isUnjudged: (place) => isWithin(place, unjudged) };
}

export async function openTypeScript(corpus, scratch) {
  const modules = join(installed('typescript-server', [TYPESCRIPT, TYPESCRIPT_SERVER]), 'node_modules');
  const ts = createRequire(import.meta.url)(join(modules, 'typescript'));
  const files = filesIn(folderOf(corpus)).filter((file) => /\.[cm]?[jt]sx?$/.test(file));
  const root = copyWithTypings(corpus, scratch);
  // A corpus's own configurations would split it into several projects.
  for (const file of filesIn(folderOf(corpus)).filter((each) => /(?:^|\/)[jt]sconfig\.json$/.test(each)))
    rmSync(join(root, file));
  writeFileSync(join(root, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  const sources = new Map(files.map((file) => [file, readSource(ts, root, file)]));
  const server = await startServer(root, {
    command: process.execPath,
    args: [join(modules, 'typescript-language-server', 'lib', 'cli.mjs'), '--stdio'],
    languageId: corpus.language,
    initializationOptions: {
      disableAutomaticTypingAcquisition: true,
      // The syntax server answers from one file while the project loads.
      tsserver: { path: join(modules, 'typescript', 'lib'), useSyntaxServer: 'never' },
    },
  });
  return {
    server,
    files,
    declarations: [...sources.values()].flatMap(({ declarations }) => declarations),
    // Asked at a CommonJS export, tsserver omits the other files' uses, though it finds the export from each of them.
    spellingsOf: (name) => [...sources.values()].flatMap(({ spellingsOf }) => spellingsOf(name)),
    aliasAt: (place) => sources.get(place.file).aliasAt(place),
    isUnjudged: (place) => sources.get(place.file).isUnjudged(place),
  };
}
