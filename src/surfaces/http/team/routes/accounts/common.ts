/** What the routes of accounts share. */
import type { Participant } from '../../../../../team/access/chats.js';
import type { Paging } from '../../../../../team/store/paging.js';
import type { Admission } from '../../../../../team/access/admission.js';
import type { Access } from '../../../../../team/access/policy.js';
import { choice, integer, text } from '../../../../../toolkit/arguments.js';
import { InputError } from '../../../../../workspace/input-error.js';

export const ACCOUNTS = '/api/v1/accounts';
export const ORG = `${ACCOUNTS}/orgs/{org}`;

/** A key changes nobody's access, since what it gave would outlive its revocation. */
export const BY_MANAGERS: Access = { need: 'management', isForPeople: true };

const USUAL_PAGE = 100;
const MAX_PAGE = 500;
export const USUAL_DAYS = 7;
const MAX_DAYS = 366;

export const USER = text().describe("A user's id or email");
export const DEFAULT_ACCESS = choice(['read_only', 'none']).optional().describe('What members have without a grant');
export const DAYS = integer(1, MAX_DAYS)
  .optional()
  .describe(`Today and the days before it, in UTC; default ${USUAL_DAYS}`);
export const PAGING = {
  cursor: text().optional().describe('next_cursor of the page before'),
  limit: integer(1, MAX_PAGE).optional().describe(`Default ${USUAL_PAGE}`),
};

export function pagingOf({
  cursor,
  limit = USUAL_PAGE,
}: {
  cursor?: string | undefined;
  limit?: number | undefined;
}): Paging {
  return { cursor, limit };
}

/** A choice is read in any case and arrives in lower case. Levels are stored and shown in capitals. */
export function inCapitals<Word extends string>(word: Word): Uppercase<Word> {
  return word.toUpperCase() as Uppercase<Word>;
}

export function actorOf({ person, member }: Admission): Participant {
  return { user_id: person.user.id, org_id: member.org.id };
}

export function requireChange(fields: Readonly<Record<string, unknown>>): void {
  if (Object.values(fields).some((value) => value !== undefined)) return;
  throw new InputError('missing_argument', `Nothing would change; give "${Object.keys(fields).join('" or "')}".`);
}
