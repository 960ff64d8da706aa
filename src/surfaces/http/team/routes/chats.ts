/** Runtime sessions. */
import { closeMemoryOf } from '../../../../app/team/jobs/chat-memory.js';
import type { Team } from '../../../../app/team/team.js';
import { closeChat, registerChat } from '../../../../team/access/chats.js';
import type { Chat } from '../../../../team/access/directory.js';
import { text } from '../../../../toolkit/arguments.js';
import type { Route } from '../../route.js';
import { teamRoute } from '../team-route.js';
import { actorOf } from './accounts/common.js';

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
        shown(await registerChat(team.store, actorOf(admission), session_id)),
    }),
    teamRoute({
      method: 'DELETE',
      path: '/api/v1/execution/sessions/{session}',
      operationId: 'close_session',
      summary: 'Close a session for good, and delete its memory',
      access: { need: 'membership' },
      input: { session: text() },
      async answer({ session }, admission) {
        const chat = await closeChat(team.store, actorOf(admission), session);
        // Nobody can read it any more, and a chore tries again.
        await closeMemoryOf(team.store, chat.id).catch(team.onError);
        return shown(chat);
      },
    }),
  ];
}
