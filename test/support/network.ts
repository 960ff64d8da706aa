/**
 * With `NODE_EXTRA_CA_CERTS` set, Node 20 reads all certificates as it starts, which more than doubles that time.
 * So only the processes that reach a registry get the variable.
 */
import { vi } from 'vitest';

export function setCertificatesAside() {
  if (process.env.NODE_EXTRA_CA_CERTS) process.env.TESTS_EXTRA_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
  delete process.env.NODE_EXTRA_CA_CERTS;
}

/** The variables for a Node process that downloads something. */
export function forDownloads(): Record<string, string> {
  const certificates = process.env.TESTS_EXTRA_CA_CERTS;
  return certificates ? { NODE_EXTRA_CA_CERTS: certificates } : {};
}

/** For a test whose own process starts the download. */
export function allowDownloads() {
  for (const [name, value] of Object.entries(forDownloads())) vi.stubEnv(name, value);
}
