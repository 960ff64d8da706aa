/** Parses the types in a file's JSDoc comments, all in one go, by rewriting each as a TypeScript type alias. */
import type { DocType } from '../comments.js';
import { parse } from './parse.js';

const PREFIX = 'type T=';

export function parseDocTypes(types: readonly DocType[]): void {
  if (types.length === 0) return;
  let source = '';
  for (const type of types) {
    type.shift = type.at - source.length - PREFIX.length;
    source += `${PREFIX}${asTypeScript(type.text)};\n`;
  }
  const { program, errorOffsets } = parse(source, 'ts');
  if (errorOffsets.length === 0 && program.body.length === types.length) {
    for (const [index, type] of types.entries()) {
      const alias = program.body[index];
      if (alias?.type === 'TSTypeAliasDeclaration') type.node = alias.typeAnnotation;
    }
  } else if (types.length > 1) {
    // One malformed type costs only itself.
    parseDocTypes(types.slice(0, types.length >> 1));
    parseDocTypes(types.slice(types.length >> 1));
  }
}

/** Replaces what only Closure's syntax has. Lengths are kept where they can be, so that columns stay right. */
function asTypeScript(text: string): string {
  if (!/[*?!=.\n]|function/.test(text)) return text;
  return text
    .replaceAll('\n', (_, at: number) => (/^\s*[\w$]+\??:/.test(text.slice(at)) ? '\n' : ' '))
    .replace(/^(\s*)\.\.\./, '$1   ')
    .replace(/=(?=\s*(?:$|[,)]))/g, ' ')
    .replaceAll('.<', ' <')
    .replace(/(?<=^|[<,(|]|:\s)(\s*)[?!](?=[\w({])/g, '$1 ')
    .replace(/(?<=^|[<,(|:]|=>)(\s*)[*?](?=\s*(?:$|[>,)|[}]))/g, '$1any')
    .replace(/\bfunction\s*\(([^()]*)\)\s*(:?)/g, (_, parameters: string, colon: string) => {
      const list = parameters.split(/,(?![^<]*>)/).filter((parameter) => parameter.trim() !== '');
      const typed = list.map((each) =>
        each.includes(':') ? each.replace('new:', 'this:') : `_:${each.replace('...', '')}`,
      );
      return `(${typed.join()})=>${colon ? '' : 'void'}`;
    });
}
