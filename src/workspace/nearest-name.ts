/** Two letters that have changed places count as one slip. */
function editDistance(a: string, b: string): number {
  let earlier: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let row = 0; row < a.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const replaced = (previous[column] ?? 0) + (a[row] === b[column] ? 0 : 1);
      const isSwap = a[row] === b[column - 1] && a[row - 1] === b[column];
      const swapped = isSwap ? (earlier[column - 1] ?? 0) + 1 : Infinity;
      current.push(Math.min(replaced, swapped, (previous[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1));
    }
    [earlier, previous] = [previous, current];
  }
  return previous[b.length] ?? 0;
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The name that was probably meant: one that differs in case, separators or at most a third of its letters. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const letters = lettersOf(typed);
  return names
    .map((name) => ({ name, distance: editDistance(letters, lettersOf(name)) }))
    .filter(({ name, distance }) => distance <= name.length / 3)
    .sort((a, b) => a.distance - b.distance)[0]?.name;
}
