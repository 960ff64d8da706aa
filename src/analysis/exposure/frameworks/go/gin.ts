import { textOf, textsOf } from '../../evaluation/values.js';
import { addChain, each, part, root, type Framework } from '../../framework.js';
import { joinSegments, rooted, type Method, type RouterType } from '../../routers.js';
import { callsOf, VERBS } from './routes.js';

const GROUP: RouterType = {
  framework: 'gin',
  join: joinSegments,
  spell: rooted,
  isOrdered: true,
  methods: {
    ...each<Method>(VERBS, (group, call) => addChain(group, call, [call.name], call.args)),
    ...each<Method>(['Handle', 'Match'], (group, call) =>
      addChain(group, call, textsOf(call.args[0]), call.args.slice(1)),
    ),
    ...each<Method>(['Static', 'StaticFS', 'StaticFile', 'StaticFileFS'], (group, { args, name, at }) => {
      const path = joinSegments(textOf(args[0]), name.startsWith('StaticFile') ? '' : '*filepath');
      group.add({ at, methods: ['GET', 'HEAD'], name: path, handlers: [] });
    }),
    Any: (group, call) => addChain(group, call, [], call.args),
    Use: (group, { args }) => group.use(args),
    Group: (group, { args: [path, ...middleware] }) => group.group(textOf(path), middleware),
  },
};

export const gin: Framework = {
  imports: /^github\.com\/gin-gonic\/gin$/,
  words: new RegExp(`${callsOf(GROUP).source}|gin\\.(?:New|Default)\\(`),
  routers: [GROUP],
  functions: each(['gin-gonic/gin.New', 'gin-gonic/gin.Default'], root(GROUP)),
  types: {
    'gin-gonic/gin.Engine': root(GROUP),
    ...each(['gin-gonic/gin.RouterGroup', 'gin-gonic/gin.IRouter', 'gin-gonic/gin.IRoutes'], part(GROUP)),
  },
};
