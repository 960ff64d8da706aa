/** How numbers, times and names are written. */
const LOCALE = 'en';
const UNITS: readonly (readonly [Intl.RelativeTimeFormatUnit, number])[] = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

export function number(value: number): string {
  return value.toLocaleString(LOCALE, { maximumFractionDigits: 1 });
}

export function measured(value: number | null | undefined, unit = ''): string {
  return typeof value === 'number' ? number(value) + unit : 'not measured';
}

export function compact(value: number): string {
  return value.toLocaleString(LOCALE, { notation: 'compact', maximumFractionDigits: 1 });
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function relativeTime(time: string): string {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? new Intl.RelativeTimeFormat(LOCALE).format(Math.round(seconds / unit[1]), unit[0]) : 'just now';
}

/** `not_synced` and `unknown-receiver` as words. */
export function words(code: string): string {
  return code.replace(/[_-]/g, ' ');
}

/** The tools write notes as fragments. */
export function sentence(text: string): string {
  const first = /^[a-z]+(?:[ ,;:]|$)/.test(text) ? text.charAt(0).toUpperCase() : text.charAt(0);
  return `${first}${text.slice(1)}${/[.?!]$/.test(text) ? '' : '.'}`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Of a folder as its machine writes it, which may be with backslashes. */
export function folderName(folder: string): string {
  return baseName(folder.replaceAll('\\', '/'));
}

/** A symbol's id is `path#Qualified.name`, and a file's is its path. A path may hold a `#` too, before its extension. */
export function partsOfId(id: string): { readonly file: string; readonly name: string } {
  const [, file, name] = /^(.*?\.\w+)#(.+)$/s.exec(id) ?? /^([^#]*)#([^/]+)$/s.exec(id) ?? [];
  return { file: file ?? id, name: name?.replace(/~\d+$/, '') ?? baseName(id) };
}

/** A code as a label: `request_changes` is "Request changes". */
export function labelOf(code: string): string {
  return code.charAt(0).toUpperCase() + words(code.slice(1));
}
