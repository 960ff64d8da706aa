/** Lets kysely run its queries on a database's wrapper, inside a transaction that the engine holds. */
import {
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type CompiledQuery,
  type DatabaseConnection,
  type QueryResult,
} from 'kysely';
import type { SqlValue } from '../storage/database.js';

interface Outcome {
  readonly rows: readonly unknown[];
  readonly changes: number;
}

type Execute = (sql: string, values: readonly SqlValue[]) => Outcome | Promise<Outcome>;

const DIALECTS = {
  sqlite: { Adapter: SqliteAdapter, Introspector: SqliteIntrospector, Compiler: SqliteQueryCompiler },
  postgres: { Adapter: PostgresAdapter, Introspector: PostgresIntrospector, Compiler: PostgresQueryCompiler },
};

function checked(value: unknown): SqlValue {
  if (value === null || typeof value === 'string' || value instanceof Uint8Array) return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw new TypeError(`A record holds text, finite numbers, bytes or null, not this ${typeof value}.`);
}

class Driver extends DummyDriver {
  constructor(private readonly execute: Execute) {
    super();
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return {
      executeQuery: async <Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> => {
        const { rows, changes } = await this.execute(sql, parameters.map(checked));
        return { rows: rows as Row[], numAffectedRows: BigInt(changes) };
      },
      streamQuery: () => {
        throw new Error('Records are not streamed.');
      },
    };
  }

  override beginTransaction(): Promise<void> {
    return Promise.reject(new Error('These queries are in a transaction already.'));
  }
}

export function queriesOver(dialect: keyof typeof DIALECTS, execute: Execute): Kysely<unknown> {
  const { Adapter, Introspector, Compiler } = DIALECTS[dialect];
  return new Kysely({
    dialect: {
      createAdapter: () => new Adapter(),
      createDriver: () => new Driver(execute),
      createIntrospector: (db) => new Introspector(db),
      createQueryCompiler: () => new Compiler(),
    },
  });
}
