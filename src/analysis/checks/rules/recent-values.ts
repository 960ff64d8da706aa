/** A cache that forgets what was used longest ago. */
export class RecentValues<Value> {
  readonly #values = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  obtain(key: string, make: () => Value): Value {
    const value = this.#values.get(key) ?? make();
    this.#values.delete(key);
    this.#values.set(key, value);
    const [oldest = key] = this.#values.keys();
    if (this.#values.size > this.capacity) this.#values.delete(oldest);
    return value;
  }

  forget(key: string): void {
    this.#values.delete(key);
  }
}
