/** The scripts of a Vue or Svelte component, which no grammar of ast-grep's reads whole. */
import { attributeText, parseMarkup } from '../../languages/typescript/components/markup.js';
import type { Grammar } from './grammars.js';
import type { Span } from './protocol.js';

export function isComponent(path: string): boolean {
  return /\.(?:vue|svelte)$/i.test(path);
}

/** Undefined for a file that is no component. */
export function scriptsOf(path: string, text: string): { grammar: Grammar; code: Span[] } | undefined {
  if (!isComponent(path)) return undefined;
  const { roots } = parseMarkup(text, { opener: /\.vue$/i.test(path) ? '{{' : '{' });
  const scripts = roots.filter(({ name }) => name === 'script');
  const languages = new Set(scripts.map((script) => attributeText(text, script, 'lang')));
  const isTyped = languages.has('ts') || languages.has('typescript');
  return {
    grammar: languages.has('tsx') ? 'tsx' : isTyped ? 'typescript' : 'javascript',
    code: scripts.map(({ content }) => content),
  };
}
