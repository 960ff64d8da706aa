/** Django Ninja's routes are not followed. Each API is named, so that a list without them does not look whole. */
import type { Framework } from '../../framework.js';

export const ninja: Framework = {
  imports: /^ninja$/,
  words: /\bNinjaAPI\(/,
  functions: {
    'ninja.NinjaAPI': ({ host, at }) => host.registry.miss(at, 'the routes of Django Ninja are not followed'),
  },
};
