import { breakageOf } from '../../analysis/broken/breakage.js';
import { SECTIONS, SUBJECT } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { findSymbol } from '../../toolkit/symbol-lookup.js';
import { headerOf } from '../../toolkit/rows/symbol-rows.js';
import { possiblePreviewFor } from './lists/possible.js';
import { referencesOfSubject } from './lists/references.js';

export const findReferences = defineTool({
  name: 'find_references',
  toolset: 'core',
  title: 'Find references',
  description:
    'Every use of a symbol (calls, reads, writes, types, imports) with its line of code. Use instead of grep before a rename or change: no namesakes or comments; uncertain sites are listed apart.',
  input: { ...SUBJECT, ...SECTIONS },
  async report({ symbol, file }, { snapshot }) {
    const subject = findSymbol(snapshot, symbol, file);
    const { uses, imports, related, possible, notices } = referencesOfSubject(
      snapshot,
      subject,
      await breakageOf(snapshot),
    );
    return [
      ...headerOf(subject),
      { name: 'references', sections: uses },
      { name: 'imports', sections: [imports], share: 0.25 },
      { name: 'related', sections: [related], share: 0.5 },
      { name: 'possible', sections: possible, preview: possiblePreviewFor(subject.symbol) },
      ...notices,
    ];
  },
});
