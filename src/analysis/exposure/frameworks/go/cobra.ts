import type { Framework } from '../../framework.js';
import { joinWords, type RouterType } from '../../routers.js';
import { addCommands, commandOf } from './commands.js';

const COMMAND: RouterType = {
  framework: 'cobra',
  kind: 'cli',
  join: joinWords,
  methods: { AddCommand: (parent, { args }) => addCommands(parent, args) },
};

export const cobra: Framework = {
  imports: /^github\.com\/spf13\/cobra$/,
  words: /cobra\.Command\{|\.AddCommand\(/,
  verbs: ['AddCommand'],
  functions: { 'spf13/cobra.Command': (call) => commandOf(COMMAND, call, 'Use', ['Run', 'RunE']) },
};
