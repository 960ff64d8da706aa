/** How the operator watches, limits and stops a process. */
import { InputError } from '../../workspace/input-error.js';

const LOG_LEVELS = ['silent', 'error', 'warn', 'info'] as const;
const RATE_NAMES = ['input', 'output', 'cache_read', 'cache_write'] as const;
const MAX_PORT = 65_535;

export type LogLevel = (typeof LOG_LEVELS)[number];
/** The price of a million tokens. */
export type Rates = Partial<Record<(typeof RATE_NAMES)[number], number>>;

export interface OperationSettings {
  readonly logLevel: LogLevel;
  /** Undefined when no metrics are served. */
  readonly metrics: { readonly host: string; readonly port: number; readonly token: string | undefined } | undefined;
  /** How many organisations get a label of their own. */
  readonly labelledOrgs: number;
  readonly rates: Rates | undefined;
  /** Requests a minute. 0 is no limit. */
  readonly keyRate: number;
  readonly anonymousRate: number;
  /** How long a server goes on taking requests once it is no longer ready. */
  readonly noticeMs: number;
  /** How long running requests are then waited for. */
  readonly drainMs: number;
}

type NumberIn = (name: string, usual: number, least: number) => number;

function logLevelIn(env: NodeJS.ProcessEnv): LogLevel {
  const written = env.SEXTANT_LOG_LEVEL?.trim().toLowerCase() || 'info';
  const level = LOG_LEVELS.find((each) => each === written);
  if (level) return level;
  throw new InputError('bad_setting', `SEXTANT_LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}.`);
}

function metricsIn(env: NodeJS.ProcessEnv, numberIn: NumberIn): OperationSettings['metrics'] {
  if (!env.SEXTANT_METRICS_PORT?.trim()) return undefined;
  const [port, token] = [numberIn('SEXTANT_METRICS_PORT', 0, 0), env.SEXTANT_METRICS_TOKEN?.trim() || undefined];
  if (port > MAX_PORT) throw new InputError('bad_setting', `SEXTANT_METRICS_PORT must be ${MAX_PORT} or less.`);
  if (token !== undefined && !/^[!-~]{16,}$/.test(token))
    throw new InputError(
      'bad_setting',
      'SEXTANT_METRICS_TOKEN must be one word of 16 or more printable ASCII characters.',
    );
  return { host: env.SEXTANT_METRICS_HOST?.trim() || '127.0.0.1', port, token };
}

function ratesIn(env: NodeJS.ProcessEnv): Rates | undefined {
  const pairs = env.SEXTANT_LLM_RATES?.replace(/\s*=\s*/g, '=').match(/[^\s,]+/g);
  if (!pairs) return undefined;
  const rates: Rates = {};
  for (const pair of pairs) {
    const [, written, price] = /^(\w+)=(\d*\.?\d+)$/.exec(pair) ?? [];
    const name = RATE_NAMES.find((each) => each === written);
    if (!name)
      throw new InputError(
        'bad_setting',
        'SEXTANT_LLM_RATES must look like input=3,output=15,cache_read=0.3,cache_write=3.75.',
      );
    rates[name] = Number(price);
  }
  return rates;
}

export function operationSettingsOf(env: NodeJS.ProcessEnv, numberIn: NumberIn): OperationSettings {
  return {
    logLevel: logLevelIn(env),
    metrics: metricsIn(env, numberIn),
    labelledOrgs: numberIn('SEXTANT_METRICS_ORGS', 100, 0),
    rates: ratesIn(env),
    // A hundred calls a second. An agent waits for its model between calls, and a swarm of them stays well below.
    keyRate: numberIn('SEXTANT_RATE_LIMIT', 6000, 0),
    anonymousRate: numberIn('SEXTANT_ANONYMOUS_RATE_LIMIT', 120, 0),
    noticeMs: numberIn('SEXTANT_SHUTDOWN_NOTICE_SECONDS', 0, 0) * 1000,
    // Kubernetes kills a process 30 seconds after it has asked it to end.
    drainMs: numberIn('SEXTANT_SHUTDOWN_SECONDS', 25, 0) * 1000,
  };
}
