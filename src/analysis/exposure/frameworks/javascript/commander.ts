import { knownText, textOf, UNKNOWN_PART, type Operand } from '../../evaluation/values.js';
import { each, mountGiven, onShared, root, type Framework, type Meaning } from '../../framework.js';
import { joinWords, verbsOf, type Method, type RouterType } from '../../routers.js';

const CHAINED = `description summary version usage option requiredOption addOption argument arguments addArgument alias
  aliases helpOption addHelpText helpCommand configureHelp configureOutput hook exitOverride allowUnknownOption
  allowExcessArguments enablePositionalOptions passThroughOptions showHelpAfterError showSuggestionAfterError`.split(
  /\s+/,
);

/** Without the arguments, as in `clone <source>`. */
function nameOf(operand: Operand | undefined): string {
  return textOf(operand).split(' ')[0] ?? '';
}

const COMMAND: RouterType = {
  framework: 'commander',
  kind: 'cli',
  join: joinWords,
  spell: (name) => name || UNKNOWN_PART,
  methods: {
    ...each<Method>(CHAINED, () => {}),
    name: (command, { args }) => void (command.prefix = nameOf(args[0]) || command.prefix),
    command: (parent, { args: [name, description], at }) => {
      if (knownText(description) === undefined) return parent.group(nameOf(name));
      // With a description, the command is another executable.
      parent.add({ at, name: nameOf(name), handlers: [] });
      return parent;
    },
    addCommand: (parent, call) => mountGiven(parent, call, call.args[0]),
    action: (command, { args, at }) => void command.add({ at, name: '', handlers: args }),
  },
};

const create: Meaning = ({ host, args }) => host.registry.router(COMMAND, 'root', nameOf(args[0]));

export const commander: Framework = {
  imports: /^commander$/,
  words: /\.(?:command|addCommand|action|name)\(|\bCommand\(/,
  routers: [COMMAND],
  values: { 'commander.program': root(COMMAND) },
  functions: {
    // In older versions the module itself is the program.
    ...Object.fromEntries(verbsOf(COMMAND).map((name) => [`commander.${name}`, onShared('commander.program')])),
    ...each(['commander.Command', 'commander.createCommand'], create),
  },
  types: { 'commander.Command': root(COMMAND) },
};
