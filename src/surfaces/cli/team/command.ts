/** `sextant team`. Its commands are loaded only when it is named. */
import type { Command } from 'commander';

export async function addTeamCommand(program: Command, words: readonly string[]): Promise<void> {
  const team = program.command('team').summary('Sign in to a team server, and administer it');
  if (words.includes('team')) (await import('./define.js')).defineTeamCommands(team);
}
