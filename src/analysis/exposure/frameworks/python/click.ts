import { knownText, textOf } from '../../evaluation/values.js';
import { argument, each, mountGiven, type Call, type Framework, type Meaning } from '../../framework.js';
import { joinWords, type Method, type Router, type RouterType } from '../../routers.js';
import { decorator, nameOf, renamed } from './views.js';

function declare(parent: Router | undefined, call: Call): ReturnType<typeof decorator> {
  const { at, host, name, named } = call;
  return decorator((subject) => {
    const derived = nameOf(subject).toLowerCase().replaceAll('_', '-');
    const command = host.registry.router(COMMAND, 'root', knownText(argument(call, 0, 'name')) || derived);
    if (name === 'command' || textOf(named.get('invoke_without_command')) === 'True')
      command.add({ at, name: '', handlers: [subject] });
    return parent ? parent.mount(command) : command;
  });
}

export const COMMAND: RouterType = {
  framework: 'click',
  kind: 'cli',
  join: joinWords,
  methods: {
    ...each<Method>(['command', 'group'], declare),
    add_command: (group, call) => mountGiven(group, call, call.args[0], renamed(argument(call, 1, 'name'))),
  },
};

export const click: Framework = {
  imports: /^(?:rich_)?click$/,
  words: /\.(?:command|group|add_command)\b|@(?:command|group)\b|\bGroup\(/,
  routers: [COMMAND],
  functions: {
    ...each<Meaning>(['click.command', 'click.group', 'rich_click.command', 'rich_click.group'], (call) =>
      declare(undefined, call),
    ),
    ...each<Meaning>(['click.Group', 'flask.cli.AppGroup'], (call) =>
      call.host.registry.router(COMMAND, 'root', textOf(argument(call, 0, 'name'))),
    ),
  },
};
