import { mountGiven, type Framework } from '../../framework.js';
import { joinWords, type RouterType } from '../../routers.js';
import { commandOf } from './commands.js';

const COMMAND: RouterType = {
  framework: 'cobra',
  kind: 'cli',
  join: joinWords,
  methods: { AddCommand: (parent, call) => call.args.forEach((child) => mountGiven(parent, call, child)) },
};

export const cobra: Framework = {
  imports: /^github\.com\/spf13\/cobra$/,
  words: /cobra\.Command\{|\.AddCommand\(/,
  routers: [COMMAND],
  functions: { 'spf13/cobra.Command': (call) => commandOf(COMMAND, call, 'Use', ['Run', 'RunE']) },
};
