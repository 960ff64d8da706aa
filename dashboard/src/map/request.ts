import type { MapRequest } from '../../../src/analysis/map/model';

/** From the parameters of a link. */
export function mapRequestOf({ path, focus, tests, hubs }: Readonly<Record<string, string | undefined>>): MapRequest {
  return { path, focus, tests: tests === 'true', hubs: hubs === 'true' };
}
