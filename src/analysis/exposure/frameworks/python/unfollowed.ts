/** Frameworks whose routes are not followed. Each API is named, so that a list without them does not look whole. */
import type { Framework, Meaning } from '../../framework.js';

const APIS = {
  'flask_restful.Api': 'Flask-RESTful',
  'flask_restplus.Api': 'Flask-RESTPlus',
  'flask_restx.Api': 'Flask-RESTX',
  'ninja.NinjaAPI': 'Django Ninja',
};

function missing(framework: string): Meaning {
  return ({ host, at }) => host.registry.miss(at, `the routes of ${framework} are not followed`);
}

export const unfollowed: Framework = {
  imports: /^(?:flask_rest(?:ful|plus|x)|ninja)$/,
  words: /\b(?:Api|NinjaAPI)\(/,
  functions: Object.fromEntries(Object.entries(APIS).map(([name, framework]) => [name, missing(framework)])),
};
