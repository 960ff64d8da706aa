/** What Rails' and Laravel's resource routes have in common. */
import { wordsOf, type Arguments } from '../evaluation/values.js';

/** Each action, its methods, whether it is about one record, and what follows in its path. Two have no fixed name. */
export function resourceActions(form: string, store: string): [string, string[], boolean, string][] {
  return [
    ['index', ['GET'], false, ''],
    [form, ['GET'], false, form],
    [store, ['POST'], false, ''],
    ['show', ['GET'], true, ''],
    ['edit', ['GET'], true, 'edit'],
    ['update', ['PUT', 'PATCH'], true, ''],
    ['destroy', ['DELETE'], true, ''],
  ];
}

/** The first that matches decides. Inflections that an application adds are not known. */
const SINGULARS: readonly (readonly [RegExp, string])[] = [
  [/(news|series|species|ss|status)$/, '$1'],
  [/people$/, 'person'],
  [/children$/, 'child'],
  [/(^|_|wo)men$/, '$1man'],
  [/(analy|diagno|the)ses$/, '$1sis'],
  [/(ind|vert)ices$/, '$1ex'],
  [/(quiz)zes$/, '$1'],
  [/(movie|cookie|cache)s$/, '$1'],
  [/([^aeiou])ies$/, '$1y'],
  [/(x|ch|ss|sh|status|alias|bus)es$/, '$1'],
  [/([lr])ves$/, '$1f'],
  [/s$/, ''],
];

export function singular(word: string): string {
  const rule = SINGULARS.find(([pattern]) => pattern.test(word));
  return rule ? word.replace(...rule) : word;
}

export function plural(word: string): string {
  if (singular(word) !== word || /(?:news|series|species)$/.test(word)) return word;
  if (word.endsWith('person')) return word.replace(/person$/, 'people');
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}${/(?:s|x|ch|sh)$/.test(word) ? 'es' : 's'}`;
}

/** Whether a call's `only` and `except` leave an action in. */
export function appliesTo({ named }: Pick<Arguments, 'named'>, action: string): boolean {
  const only = named.get('only');
  return (!only || wordsOf(only).includes(action)) && !wordsOf(named.get('except')).includes(action);
}
