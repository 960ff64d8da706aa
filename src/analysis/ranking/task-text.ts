/** A task without the form that it was written on. */

const COMMENT = /<!--[^]{0,5000}?-->/g;
const MAX_FORM_WORDS = 4;
const CHECKBOX = /^\s*[-*] \[[ xX]\] /;
const HEADING = /^\s*(?:#{1,6} +(.*)|\*\*([^*]+)\*\*:?\s*)$/;
const FORM_HEADING =
  /^(?:describe|description|summary|bug|issue|problem|feature|reproduc|steps|to reproduce|expected|actual|current|what |logs?$|additional)/i;
// What stands under these describes the reporter's machine.
const MACHINE_HEADING =
  /^(?:system|your environment|environment|versions?$|used package manager|validations?$|checklist|platform)/i;
// Minified code and encoded data name nothing, and would make patterns slow. So would a line of any length.
const MAX_RUN_LENGTH = 300;
const PIECE = /[^]{1,1500}(?:\s|$)/g;

/** None is empty. The first is the title. */
export function linesOfTask(task: string): string[] {
  const kept: string[] = [];
  let isAboutMachine = false;
  let isFenced = false;
  const lines = task
    .replace(COMMENT, '')
    .replace(/\S+/g, (run) => (run.length > MAX_RUN_LENGTH ? '' : run))
    .split(/\r\n?|\n/);
  for (const line of lines) {
    const isFence = /^\s*```/.test(line);
    if (isFence) isFenced = !isFenced;
    const match = isFenced ? null : HEADING.exec(line);
    const heading = match?.[1] ?? match?.[2];
    if (heading !== undefined) isAboutMachine = MACHINE_HEADING.test(heading);
    if (isAboutMachine || isFence || CHECKBOX.test(line) || /^_No response_$/.test(line)) continue;
    // A title may be written as a heading too, and is longer than those of a form.
    if (heading !== undefined && FORM_HEADING.test(heading) && heading.split(' ').length <= MAX_FORM_WORDS) continue;
    for (const piece of line.match(PIECE) ?? []) if (piece.trim() !== '') kept.push(piece);
  }
  return kept.length > 0 ? kept : lines.filter((line) => line.trim() !== '');
}

/** One line that asks where or how something is done, and for no change. */
export function isQuestion(task: string): boolean {
  return /^(?:where|what|which|who|how)\b[^\n]*$/i.test(task.trim());
}
