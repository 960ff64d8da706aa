/** Runtime sessions. */
import { closeMemoryOf } from '../../../../app/team/jobs/chat-memory.js';
import type { Team } from '../../../../app/team/team.js';
import type { Admission } from '../../../../team/access/admission.js';
import { closeChat, registerChat, type Participant } from '../../../../team/access/chats.js';
import type { Chat } from '../../../../team/access/directory.js';
import { text } from '../../../../toolkit/arguments.js';
import type { Route } from '../../route.js';
import { teamRoute } from '../team-route.js';

function participantOf({ person, member }: Admission): Participant {
  return { user_id: person.user.id, org_id: member.org.id };
}

function shown({ id, user_id, org_id, created_at, expires_at, closed_at }: Chat): object {
  return { session_id: id, parent_session_id: id, user_id, org_id, created_at, expires_at, closed_at };
}

export function chatRoutes(team: Team): Route[] {
  return [
    teamRoute({
      method: 'POST',
      path: '/api/v1/execution/sessions',
      operationId: 'register_session',
      summary: "Bind the runtime's id of a chat to the caller, for seven days",
      access: { need: 'membership' },
      status: 201,
      input: { session_id: text() },
      answer: async ({ session_id }, admission) =>
        shown(await registerChat(team.store, participantOf(admission), session_id)),
    }),
    teamRoute({
      method: 'DELETE',
      path: '/api/v1/execution/sessions/{session}',
      operationId: 'close_session',
      summary: 'Close a session for good, and delete its memory',
      access: { need: 'membership' },
      input: { session: text() },
      async answer({ session }, admission) {
        const chat = await closeChat(team.store, participantOf(admission), session);
        // Nobody can read it any more, and a chore tries again.
        await closeMemoryOf(team.store, chat.id).catch(team.onError);
        return shown(chat);
      },
    }),
  ];
}
