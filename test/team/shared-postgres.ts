/** Runs once, so that these tests take their databases from one server. One that stops a server starts its own. */
import type { TestProject } from 'vitest/node';
import { CAN_TEST_POSTGRES, ScratchPostgres } from '../support/postgres.js';

export async function setup(project: TestProject) {
  if (!CAN_TEST_POSTGRES) return undefined;
  const postgres = new ScratchPostgres();
  await postgres.create();
  project.provide('postgres', postgres.url('postgres'));
  return () => postgres.destroy();
}
