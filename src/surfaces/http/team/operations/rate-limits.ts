/** Limits on requests a minute. Each API process counts for itself, so that a call costs the store nothing more. */
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Admission } from '../../../../team/access/admission.js';
import type { OperationSettings } from '../../../../team/operations/operation-settings.js';
import { InputError } from '../../../../workspace/input-error.js';
import type { HttpContext } from '../../route.js';
import { networkOf } from '../address.js';

const WINDOW_SECONDS = 60;

class Limit {
  readonly #limiter: RateLimiterMemory | undefined;

  constructor(
    private readonly points: number,
    private readonly what: string,
  ) {
    this.#limiter = points === 0 ? undefined : new RateLimiterMemory({ points, duration: WINDOW_SECONDS });
  }

  async charge(context: HttpContext, key: string, points = 1): Promise<void> {
    try {
      await this.#limiter?.consume(key, points);
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const seconds = Math.max(Math.ceil(refusal.msBeforeNext / 1000), 1);
      context.env.outgoing.setHeader('Retry-After', seconds);
      throw new InputError(
        'rate_limited',
        `The limit is ${this.points} a minute for ${this.what}; try again in ${seconds} s.`,
      );
    }
  }

  async refund(key: string): Promise<void> {
    await this.#limiter?.reward(key);
  }
}

export class RateLimits {
  readonly #byKey: Limit;
  readonly #byAddress: Limit;

  constructor({ keyRate, anonymousRate }: OperationSettings) {
    this.#byKey = new Limit(keyRate, 'the calls of one key or sign-in');
    this.#byAddress = new Limit(anonymousRate, 'requests without valid credentials from one address');
  }

  chargeCaller(context: HttpContext, { person }: Admission, calls = 1): Promise<void> {
    return this.#byKey.charge(context, person.credential.id, calls);
  }

  chargeStranger(context: HttpContext): Promise<void> {
    return this.#byAddress.charge(context, networkOf(context));
  }

  /** For one who has proved to be none, as by a password or a webhook's signature. */
  refundStranger(context: HttpContext): Promise<void> {
    return this.#byAddress.refund(networkOf(context));
  }
}
