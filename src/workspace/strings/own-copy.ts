/** V8 makes a substring a view, which keeps the whole text alive. This copy lets go of it. */
export function ownCopyOf(part: string): string {
  return Buffer.from(part).toString();
}
