/** Lets kysely run its queries on the SQLite wrapper, inside a transaction that the engine holds. */
import {
  DummyDriver,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type CompiledQuery,
  type DatabaseConnection,
  type QueryResult,
} from 'kysely';
import type { Outcome, SqlValue } from '../storage/database.js';

type Execute = (sql: string, values: readonly SqlValue[]) => Outcome;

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
        const { rows, changes } = this.execute(sql, parameters.map(checked));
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

export function queriesOver(execute: Execute): Kysely<unknown> {
  return new Kysely({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new Driver(execute),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
}
