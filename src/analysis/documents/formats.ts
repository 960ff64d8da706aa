/** The registry of formats. Questions about code consult it, so it imports no parser. */
import type { DocumentFormat } from './format.js';

const MARKDOWN = /\.(?:md|markdown|mdx)$/i;
const YAML = /\.ya?ml$/i;
// A package manager writes these: they are slow to parse, and would crowd every search for a key.
const LOCK_FILE = /[-.]lock\.ya?ml$/i;
const TEMPLATED_YAML = /(?:^|\/)templates\/.*\.ya?ml$|\.ya?ml\.(?:tmpl|gotmpl|tpl)$/i;
const GO_TEMPLATE = /\.(?:tmpl|gotmpl|gohtml|tpl)$|(?:^|\/)templates\/NOTES\.txt$/i;

/** The first that matches a path reads the file. */
export const DOCUMENT_FORMATS: readonly DocumentFormat[] = [
  {
    name: 'markdown',
    isProse: true,
    matches: (path) => MARKDOWN.test(path),
    load: async () => (await import('./markdown/sections.js')).readMarkdown,
  },
  {
    name: 'yaml-template',
    isProse: false,
    matches: (path) => TEMPLATED_YAML.test(path),
    load: async () => (await import('./templates/templated-yaml.js')).readTemplatedYaml,
  },
  {
    name: 'yaml',
    isProse: false,
    matches: (path) => YAML.test(path) && !LOCK_FILE.test(path),
    load: async () => (await import('./yaml/entries.js')).readYaml,
  },
  {
    name: 'go-template',
    isProse: false,
    matches: (path) => GO_TEMPLATE.test(path),
    load: async () => (await import('./templates/go-template.js')).readGoTemplate,
  },
];

export function formatOf(path: string): DocumentFormat | undefined {
  return DOCUMENT_FORMATS.find((format) => format.matches(path));
}
