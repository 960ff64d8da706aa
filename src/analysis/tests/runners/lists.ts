// A shorter list of names is read at a glance.
const SHORT_LIST = 12;
// A longer one costs more to read than the other tests of its file cost to run.
const LONG_LIST = 60;

/** Whether to run all of a file or package, in place of naming the selected tests among its `total`. */
export function runsWhole(selected: number, total: number): boolean {
  return selected >= total || selected > LONG_LIST || (selected > SHORT_LIST && selected * 2 >= total);
}

export function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}
