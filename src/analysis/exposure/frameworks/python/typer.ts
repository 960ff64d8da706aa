import { textOf } from '../../evaluation/values.js';
import { argument, mountGiven, type Framework } from '../../framework.js';
import { joinWords, type RouterType } from '../../routers.js';
import { decorator, nameOf, renamed } from './views.js';

const APP: RouterType = {
  framework: 'typer',
  kind: 'cli',
  join: joinWords,
  methods: {
    command: (app, call) =>
      decorator((subject) => {
        const name = textOf(argument(call, 0, 'name')) || nameOf(subject).toLowerCase().replaceAll('_', '-');
        app.add({ at: call.at, name, handlers: [subject] });
      }),
    add_typer: (app, call) => mountGiven(app, call, call.args[0], renamed(call.named.get('name'))),
  },
};

export const typer: Framework = {
  imports: /^typer$/,
  words: /\b(?:Typer|add_typer|typer\.run)\(|\.command\(/,
  routers: [APP],
  functions: {
    'typer.Typer': ({ host, named }) => host.registry.router(APP, 'root', textOf(named.get('name'))),
    'typer.run': ({ host, args, at }) =>
      void host.registry.router(APP).add({ at, name: nameOf(args[0]), handlers: args }),
  },
};
