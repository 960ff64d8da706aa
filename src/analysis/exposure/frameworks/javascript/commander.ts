import { forced, knownText, routerOf, textOf, UNKNOWN, UNKNOWN_PART, type Operand } from '../../evaluation/values.js';
import { each, type Framework, type Meaning } from '../../framework.js';
import { joinWords, type Method, type RouterType } from '../../routers.js';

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
    addCommand: (parent, { args }) => {
      const child = routerOf(args[0]);
      if (child) parent.mount(child);
    },
    action: (command, { args, at }) => void command.add({ at, name: '', handlers: args }),
  },
};

const create: Meaning = ({ host, args }) => host.registry.router(COMMAND, 'root', nameOf(args[0]));

/** In older versions the module itself is the program. */
const onProgram: Meaning = (call) => {
  const program = forced(call.host.shared('commander.program') ?? UNKNOWN);
  return program.kind === 'router' ? (COMMAND.methods[call.name]?.(program, call) ?? program) : undefined;
};

export const commander: Framework = {
  imports: /^commander$/,
  words: /\.(?:command|addCommand|action|name)\(|\bCommand\(/,
  verbs: Object.keys(COMMAND.methods),
  values: { 'commander.program': ({ registry }) => registry.router(COMMAND) },
  functions: {
    ...each(
      Object.keys(COMMAND.methods).map((name) => `commander.${name}`),
      onProgram,
    ),
    ...each(['commander.Command', 'commander.createCommand'], create),
  },
  types: { 'commander.Command': ({ registry }) => registry.router(COMMAND) },
};
