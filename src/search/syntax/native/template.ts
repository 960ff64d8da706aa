/** The metavariables in a fix or a message. */
const VARIABLE = /\${1,3}([A-Z_][A-Z_\d]*)/g;

export function variablesIn(template: string): string[] {
  return [...template.matchAll(VARIABLE)].map(([, name = '']) => name);
}

export function indentAt(text: string, offset: number): string {
  const indent = /[ \t]*/y;
  indent.lastIndex = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return indent.exec(text)?.[0] ?? '';
}

/**
 * Indents each line after the first by `indent`. `valueOf` is told the indentation of the line that its text goes on.
 * A name that starts with `_` is never captured, so it is text, as PHP's `$_GET` is.
 */
export function fill(template: string, indent: string, valueOf: (name: string, indent: string) => string): string {
  const indented = template.replace(/\n(?!\n)/g, `\n${indent}`);
  return indented.replace(VARIABLE, (written, name: string, offset: number) => {
    if (name.startsWith('_')) return written;
    const isOnFirstLine = !indented.slice(0, offset).includes('\n');
    return valueOf(name, (isOnFirstLine ? indent : '') + indentAt(indented, offset));
  });
}
