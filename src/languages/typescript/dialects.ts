import type { Extractor } from '../language.js';
import { extract } from './extract/extract.js';

export const extractDialect: Extractor = (text, dialect) => {
  const [format, name = ''] = dialect.split(' ');
  if (format === 'vue') return import('../vue/extract.js').then(({ extractVue }) => extractVue(text, name));
  if (format === 'svelte') return import('../svelte/extract.js').then(({ extractSvelte }) => extractSvelte(text, name));
  return extract(text, dialect);
};
