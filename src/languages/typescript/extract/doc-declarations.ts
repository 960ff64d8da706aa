/** What JSDoc declares: type parameters, parameter types, and types of its own. */
import type { Comment } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { Trait } from '../../../facts/symbol.js';
import { addExport, addMember, builtin, declared, draft, member, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { oneLine, summaryOf } from '../../common/prose.js';
import { walkDocType, walkEntityName, walkType, walkTypeLiteral } from './annotations.js';
import { definesType, documentationOf, type DocTag } from './comments.js';
import type { Context } from './context.js';
import { declareAlias, importOf } from './imports.js';

const PARAMETER_TAGS = ['param', 'arg', 'argument'];
const PLAIN_OBJECT = /^\s*[oO]bject=?\s*$/;

export function tagNamed(tags: readonly DocTag[], ...names: string[]): DocTag | undefined {
  return tags.length === 0 ? undefined : tags.find(({ tag }) => names.includes(tag));
}

export function declareTemplates(cx: Context, tags: readonly DocTag[], holder: Draft): void {
  const declarations = tags
    .filter(({ tag }) => tag === 'template')
    .flatMap(({ name, rest, type }) => {
      const names = /^\s*([\w$]+(?:\s*,\s*[\w$]+)+)/.exec(rest)?.[1]?.split(/\s*,\s*/) ?? [name];
      return names.map((each, index) => {
        const declaration = cx.scope.declare(draft('typeParameter', each));
        if (index === 0) declaration.type = walkDocType(cx, type);
        const fallback = /^\s*\[[\w$]+\s*=\s*([\w$]+)\s*\]/.exec(rest)?.[1];
        if (fallback) declaration.values = [cx.typeName(fallback)];
        return declaration;
      });
    });
  if (declarations.length > 0) holder.typeParameters = declarations;
}

/** A destructured parameter has no name, so its tag is found by position. */
export function docParameterType(
  cx: Context,
  tags: readonly DocTag[],
  name: string,
  position: number,
): Expression | undefined {
  if (tags.length === 0) return undefined;
  const parameters = tags.filter(({ tag }) => PARAMETER_TAGS.includes(tag));
  const own = name
    ? parameters.find((tag) => tag.name === name)
    : parameters.filter((tag) => !tag.name.includes('.'))[position];
  return own && typeOfTag(cx, own, parameters);
}

/** Tags named `options.port` spell out the members of `options`. */
function typeOfTag(cx: Context, own: DocTag, siblings: readonly DocTag[]): Expression | undefined {
  const prefix = `${own.name}.`;
  if (PLAIN_OBJECT.test(own.type?.text ?? '') && siblings.some(({ name }) => name.startsWith(prefix))) {
    const object = draft('object', '');
    declareProperties(cx, siblings, prefix, object);
    return declared(object);
  }
  const type = walkDocType(cx, own.type);
  return type && own.type?.text.trimStart().startsWith('...') ? builtin('Array', type) : type;
}

function declareProperties(cx: Context, tags: readonly DocTag[], prefix: string, holder: Draft): void {
  for (const tag of tags) {
    const name = tag.name.slice(prefix.length);
    if (!tag.name.startsWith(prefix) || name === '' || name.includes('.')) continue;
    const property = draft('variable', name, tag.isOptional ? Flag.Optional : 0);
    const symbol = cx.addSymbol(
      {
        name,
        kind: 'field',
        visibility: prefix === '' ? 'public' : 'local',
        at: tag.nameAt + prefix.length,
        start: tag.start,
        end: tag.end,
        signature: oneLine(`${name}: ${tag.type?.text ?? '*'}`),
        documentation: { summary: summaryOf(tag.rest.replace(/^\s*\S+\s*-?/, '')) },
        traits: Trait.Abstract | (tag.isOptional ? Trait.Optional : 0),
      },
      property,
    );
    property.type = cx.facts.within(symbol, () => typeOfTag(cx, tag, tags));
    addMember(holder, property);
  }
}

/** Every type that a comment defines belongs to the module, and is exported. */
export function declareDocTypes(cx: Context): void {
  for (const [comment, tags] of cx.comments.tagged) {
    for (const tag of tags) if (tag.tag === 'import') declareDocImport(cx, tag);
    const starts = [...tags.keys()].filter((index) => tags[index] && definesType(tags[index]));
    const templates = tags.filter(({ tag }) => tag === 'template');
    for (const [order, start] of starts.entries()) {
      const [head, ...rest] = tags.slice(start, starts[order + 1]);
      if (head?.name) declareDocType(cx, comment, head, rest, templates);
    }
  }
}

function declareDocImport(cx: Context, { rest, nameAt }: DocTag): void {
  const [, clause = '', specifier] = /^([\s\S]*?)\sfrom\s*["']([^"']+)["']/.exec(rest) ?? [];
  if (specifier === undefined) return;
  const module = importOf(cx, specifier, nameAt, 'import');
  const namespace = /\*\s*as\s+([\w$]+)/.exec(clause)?.[1];
  if (namespace) declareAlias(cx, namespace, module);
  const defaultName = /^\s*([\w$]+)/.exec(clause)?.[1];
  if (defaultName) declareAlias(cx, defaultName, member(module, 'default'));
  for (const [, name = '', local] of (/\{(.*)\}/s.exec(clause)?.[1] ?? '').matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g)) {
    declareAlias(cx, local ?? name, member(module, name));
  }
}

function declareDocType(
  cx: Context,
  comment: Comment,
  head: DocTag,
  rest: readonly DocTag[],
  templates: readonly DocTag[],
): void {
  const node = head.type?.node;
  // `@typedef {import("./x").Y} Y` is how JSDoc imports a type.
  if (node?.type === 'TSImportType' && (!node.typeArguments || templates.length > 0)) {
    const target = walkDocType(cx, head.type, () => walkEntityName(cx, node, 'bind'));
    if (target) addExport(cx.facts.module, declareAlias(cx, head.name, target));
    return;
  }
  const isInterface = head.tag === 'typedef' && (!head.type || PLAIN_OBJECT.test(head.type.text));
  const declaration = cx.scope.declare(draft(isInterface ? 'interface' : 'typeAlias', head.name));
  addExport(cx.facts.module, declaration);
  const symbol = addTypeSymbol(cx, comment, head, declaration, rest.at(-1)?.end ?? head.end);
  cx.facts.within(symbol, () =>
    cx.inScope('block', () => {
      declareTemplates(cx, templates, declaration);
      if (isInterface)
        declareProperties(
          cx,
          rest.filter(({ tag }) => tag === 'property' || tag === 'prop'),
          '',
          declaration,
        );
      else if (head.tag === 'callback') declaration.type = callbackType(cx, rest);
      else {
        declaration.type = walkDocType(cx, head.type, (_, type) =>
          type.type === 'TSTypeLiteral' ? walkTypeLiteral(cx, type.members, 'public') : walkType(cx, type),
        );
      }
    }),
  );
}

function addTypeSymbol(cx: Context, comment: Comment, head: DocTag, declaration: Draft, end: number): SymbolDraft {
  const isInterface = declaration.kind === 'interface';
  return cx.addSymbol(
    {
      name: head.name,
      kind: isInterface ? 'interface' : 'type',
      visibility: 'public',
      at: head.nameAt,
      start: head.start,
      end,
      signature: oneLine(`@${head.tag} ${head.name}${isInterface || !head.type ? '' : ` = ${head.type.text}`}`),
      documentation: documentationOf(comment),
    },
    declaration,
  );
}

function callbackType(cx: Context, tags: readonly DocTag[]): Expression {
  const callback = draft('function', '');
  const parameters = tags.filter(({ tag }) => PARAMETER_TAGS.includes(tag));
  callback.parameters = parameters
    .filter(({ name }) => !name.includes('.'))
    .map((tag) => {
      const isRest = tag.type?.text.trimStart().startsWith('...');
      const parameter = draft('parameter', tag.name, isRest ? Flag.Rest : tag.isOptional ? Flag.Optional : 0);
      parameter.type = typeOfTag(cx, tag, parameters);
      return parameter;
    });
  callback.type = walkDocType(cx, tagNamed(tags, 'returns', 'return')?.type);
  return declared(callback);
}
