// Edits whose effect can be asked for: two new functions at the end of a file, of which one calls the other.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const script = (target, caller) => `function ${target}() {}\nfunction ${caller}() {\n  ${target}();\n}\n`;

const LANGUAGES = {
  typescript: { source: /(?<!\.d)\.ts$/, probe: script },
  javascript: { source: /\.js$/, probe: script },
  python: {
    source: /\.py$/,
    probe: (target, caller) => `def ${target}():\n    pass\n\ndef ${caller}():\n    ${target}()\n`,
  },
  go: { source: /\.go$/, probe: (target, caller) => `func ${target}() {}\n\nfunc ${caller}() {\n\t${target}()\n}\n` },
  java: {
    source: /\.java$/,
    probe(target, caller) {
      // One of the peers links only calls on a variable.
      const holder = `HolderOf${target.replace(/\D+/, '')}`;
      return `class ${holder} {\n  void ${target}() {}\n\n  void ${caller}(${holder} holder) {\n    holder.${target}();\n  }\n}\n`;
    },
  },
};

let probesMade = 0;

export function sourceFilesIn(root, language) {
  return readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((path) => LANGUAGES[language].source.test(path))
    .sort();
}

/** Files with code of their own. One peer records no calls in a file that otherwise only re-exports. */
export function editableFilesIn(root, language) {
  const declaresFunction = (file) =>
    /^\s*(?:export )?(?:function|def|func|public (?:final )?class) /m.test(readFileSync(join(root, file), 'utf8'));
  return sourceFilesIn(root, language).filter(declaresFunction);
}

/** Saves `text`, by default the file's own, with a probe after it. Gives the question that the probe answers. */
export function saveProbe({ root, language }, file, text = readFileSync(join(root, file), 'utf8')) {
  // Of one width, so that no name is part of another.
  const number = String(probesMade++).padStart(7, '0');
  const [symbol, caller] = [`probeTarget${number}`, `probeCaller${number}`];
  writeFileSync(join(root, file), `${text}\n\n${LANGUAGES[language].probe(symbol, caller)}`);
  return { symbol, mentions: [caller, file] };
}
