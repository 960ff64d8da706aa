// Vue's components, through the code that @vue/language-core generates for the editor.
import { componentTruth } from './components.mjs';

function converter(load) {
  const [ts, core] = [load('typescript'), load('@vue/language-core')];
  const plugin = core.createVueLanguagePlugin(ts, {}, core.getDefaultCompilerOptions(), (path) => path);
  const convert = (text, path) => {
    const file = plugin.createVirtualCode(path, 'vue', ts.ScriptSnapshot.fromString(text), {});
    const { code, extension } = plugin.typescript.getServiceScript(file);
    const spans = code.mappings.flatMap(({ sourceOffsets, generatedOffsets, lengths }) =>
      generatedOffsets.map((from, at) => ({ from, to: from + lengths[at], source: sourceOffsets[at] })),
    );
    const sourceOffsetOf = (offset) => {
      const span = spans.find(({ from, to }) => from <= offset && offset < to);
      return span && span.source + offset - span.from;
    };
    return { code: code.snapshot.getText(0, code.snapshot.getLength()), ending: extension, sourceOffsetOf };
  };
  return { convert, shims: [] };
}

const FORMAT = { extension: '.vue', packages: ['@vue/language-core@3.4.4', 'vue@3.5.48'], converter };

export const callTruth = (corpus, folder, scratch) => componentTruth(FORMAT, corpus, folder, scratch);
