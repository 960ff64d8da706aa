/**
 * Does one piece of work for all who are waiting.
 *
 * Invariant: the run that answers a request starts after it, so what a run reads is never older than the request.
 */
export class Batcher<Item, Result> {
  #waiting: { readonly items: Item[]; readonly result: Promise<Result> } | undefined;
  #running: Promise<unknown> = Promise.resolve();

  constructor(private readonly run: (items: readonly Item[]) => Promise<Result>) {}

  add(item: Item): Promise<Result> {
    if (!this.#waiting) {
      const items: Item[] = [];
      // One turn of the event loop lets the requests that arrived together join it.
      const result = this.#running
        .then(() => new Promise((resolve) => setImmediate(resolve)))
        .then(() => {
          this.#waiting = undefined;
          return this.run(items);
        });
      this.#running = result.catch(() => undefined);
      this.#waiting = { items, result };
    }
    this.#waiting.items.push(item);
    return this.#waiting.result;
  }

  async drained(): Promise<void> {
    await this.#running;
  }
}
