import { itemsOf, routerOf, textOf, UNKNOWN_PART } from '../../evaluation/values.js';
import { each, type Framework, type Meaning } from '../../framework.js';
import { joinWords, type RouterType } from '../../routers.js';
import { commandOf } from './commands.js';

const COMMAND: RouterType = {
  framework: 'urfave/cli',
  kind: 'cli',
  join: joinWords,
  spell: (name) => name || UNKNOWN_PART,
  methods: {},
  onField: (parent, name, field) => {
    if (name === 'Name') parent.prefix = textOf(field);
    else if (name === 'Commands' || name === 'Subcommands')
      for (const child of itemsOf(field).map(routerOf)) if (child) parent.mount(child);
  },
};

const command: Meaning = (call) => {
  const made = commandOf(COMMAND, call, 'Name', ['Action']);
  for (const [name, field] of call.named) COMMAND.onField?.(made, name, field);
  return made;
};

export const urfave: Framework = {
  imports: /^github\.com\/urfave\/cli(?:\/v\d+)?$/,
  words: /cli\.(?:Command\{|App\{|NewApp\()/,
  functions: each(['urfave/cli.App', 'urfave/cli.Command', 'urfave/cli.NewApp'], command),
};
