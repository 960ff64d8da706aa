/** Splits source into coloured pieces. Invariant: it makes no markup, so source can only ever be text. */
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import css from 'highlight.js/lib/languages/css';
import go from 'highlight.js/lib/languages/go';
import ini from 'highlight.js/lib/languages/ini';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import kotlin from 'highlight.js/lib/languages/kotlin';
import markdown from 'highlight.js/lib/languages/markdown';
import php from 'highlight.js/lib/languages/php';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import sql from 'highlight.js/lib/languages/sql';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';
import { createLowlight } from 'lowlight';

export interface Piece {
  readonly text: string;
  readonly className: string | undefined;
}

const lowlight = createLowlight({
  bash,
  c,
  cpp,
  csharp,
  css,
  go,
  ini,
  java,
  javascript,
  json,
  kotlin,
  markdown,
  php,
  python,
  ruby,
  rust,
  sql,
  typescript,
  xml,
  yaml,
});
// A symbol of a component is script, and TypeScript's grammar also reads the tags around it.
lowlight.registerAlias({ typescript: ['vue', 'svelte'], python: ['pyi'] });

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

// The grammars are regular expressions, and a page must not hang on generated code.
const MAX_CHARACTERS = 400_000;

/** `kind` is a file's path or a language's name. The result has an entry for each line. */
export function highlighted(lines: readonly string[], kind: string): Piece[][] {
  const [language, source] = [kind.slice(kind.lastIndexOf('.') + 1).toLowerCase(), lines.join('\n')];
  if (!lowlight.registered(language) || source.length > MAX_CHARACTERS)
    return lines.map((text) => [{ text, className: undefined }]);
  const result: Piece[][] = [[]];
  const add = (node: Node, className: string | undefined): void => {
    if (node.type === 'element')
      for (const child of node.children) add(child, (node.properties.className as string[] | undefined)?.join(' '));
    if (node.type !== 'text') return;
    node.value.split('\n').forEach((text, at) => {
      if (at > 0) result.push([]);
      if (text !== '') result.at(-1)?.push({ text, className });
    });
  };
  for (const node of lowlight.highlight(language, source).children) add(node, undefined);
  return result;
}
