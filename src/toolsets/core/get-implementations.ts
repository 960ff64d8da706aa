import { isMember, isType, ownerOf } from '../../graph/hierarchy.js';
import { SECTIONS, SUBJECT } from '../../toolkit/arguments.js';
import { blindSpotsOf } from '../../toolkit/blind-spots.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { findSymbol } from '../../toolkit/symbol-lookup.js';
import { headerOf } from '../../toolkit/rows/symbol-rows.js';
import { InputError } from '../../workspace/input-error.js';
import { POSSIBLE_PREVIEW } from './lists/possible.js';
import { relativesOfSubject, unknownMethodsNotices } from './lists/relatives.js';

export const getImplementations = defineTool({
  name: 'get_implementations',
  toolset: 'core',
  title: 'Find implementations',
  description:
    "What implements, extends or overrides a type or method, and what it implements. Use instead of grep: it finds indirect subclasses and Go's implicit interfaces.",
  input: { ...SUBJECT, ...SECTIONS },
  report({ symbol: written, file }, { snapshot }) {
    const subject = findSymbol(snapshot, written, file);
    const { symbol, declarations } = subject;
    const named = ownerOf(snapshot, symbol) ?? symbol;
    const unknown = unknownMethodsNotices(snapshot, symbol);
    const doubtsIfEmpty = [...unknown, ...blindSpotsOf(snapshot, named, true)];
    const none = doubtsIfEmpty.length > 0 ? 'implementations: none resolved' : 'no declared implementations';
    const { above, below, possible } = relativesOfSubject(snapshot, subject, none);
    const isEmpty = below.every(({ count }) => count === 0);
    const notices = isEmpty ? doubtsIfEmpty : [...unknown, ...blindSpotsOf(snapshot, named, false)];
    // A function or a variable can be a base class too, so its kind alone does not rule it out.
    const isRelated = [above, ...below, ...possible].some(({ count }) => count > 0);
    if (!isRelated && !declarations.some((each) => isType(each) || isMember(each))) {
      const remedy = 'give a type or a method, or use find_references';
      throw new InputError('wrong_kind', `${symbol.id} is a ${symbol.kind}, which nothing implements; ${remedy}.`);
    }
    return [
      ...headerOf(subject),
      { name: 'implementations', sections: below },
      { name: 'possible', sections: possible, preview: POSSIBLE_PREVIEW },
      { name: 'supertypes', sections: [above] },
      ...notices,
    ];
  },
});
