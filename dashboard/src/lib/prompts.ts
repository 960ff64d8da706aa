/** Text to paste into an agent's chat. Names go in as JSON, so that one cannot pass for a part of the instruction. */
import { partsOfId } from './format';

export function promptAbout({
  id,
  kind,
  line,
}: {
  readonly id: string;
  readonly kind: string;
  readonly line?: number | undefined;
}): string {
  const [subject, { file, name }] = [JSON.stringify(id), partsOfId(id)];
  if (kind === 'folder')
    return `Explain what the folder ${subject} is for, and how it fits into the repository. Start with Sextant's repo_overview (path: ${subject}) and get_symbol_context (symbol: ${subject}), and read only the lines that they point to.`;
  if (kind === 'file')
    return `Explain what the file ${subject} does, and what depends on it. Start with Sextant's file_outline (file: ${subject}) and get_symbol_context (symbol: ${subject}), then read_symbol for the parts that matter.`;
  const place = JSON.stringify(line ? `${file}:${line}` : file);
  return `Explain what ${JSON.stringify(name)} (${place}) does, who uses it, and what a change to it could break. Start with Sextant's get_symbol_context (symbol: ${subject}, verbosity: "full") and read_symbol.`;
}
