import { methodName } from './names.js';

/** Methods with one signature, in YARD's tags. `R` is whatever the block gives. */
function methods(names: string, result = '', yields: readonly string[] = []): string {
  const tags = [
    ...(/\bR\b/.test(result) ? ['@template R', '@yieldreturn [R]'] : []),
    ...yields.map((type) => `@yieldparam [${type}]`),
    ...(result === '' ? [] : [`@return [${result}]`]),
  ];
  return names.replace(/\S+/g, (name) => `\n${tags.map((tag) => `# ${tag}\n`).join('')}def ${name}(*); end`);
}

function enumerable(element: string, yields: readonly string[], filtered: string): string {
  return [
    methods('each each_pair each_with_index each_entry reverse_each', 'self', yields),
    methods('select filter reject select! reject! keep_if delete_if', filtered, yields),
    methods('find detect min_by max_by min max', element, yields),
    methods(
      'to_a entries sort_by sort_by! find_all take_while drop_while take drop grep grep_v',
      `Array<${element}>`,
      yields,
    ),
    methods('sort sort!', `Array<${element}>`, [element, element]),
    methods('map collect map! collect! filter_map', 'Array<R>', yields),
    methods('any? all? none? one? count sum flat_map to_h index find_index', '', yields),
    methods('each_with_object', '', [element]),
    methods('inject reduce', 'R', ['Object', element]),
    methods('partition', `Array<Array<${element}>>`, yields),
    methods('group_by', `Hash{R => Array<${element}>}`, yields),
    methods('index_by', `Hash{R => ${element}}`, yields),
    methods('each_slice each_cons', `Array<Array<${element}>>`, [`Array<${element}>`]),
    methods('first', element),
  ].join('');
}

const SEQUENCE = `
# @param [Array<T>] values
def initialize(values); end
${enumerable('T', ['T'], 'self')}
${methods('uniq uniq! compact compact! reverse rotate shuffle push unshift concat lazy with_index << + - & |', 'self', ['T'])}
${methods('last sample pop shift delete delete_at at fetch []', 'T')}
${methods('to_set', 'Set<T>')}
${methods('join', 'String')}`;

const KERNEL = `Array Complex Float Hash Integer Rational String __dir__ __method__ abort at_exit autoload binding
  block_given? caller caller_locations catch eval exec exit exit! fail fork format gem gets lambda load loop open p pp
  print printf proc puts raise rand require require_relative sleep spawn sprintf system throw trap warn`;

const EVERY_OBJECT = `
${methods('dup clone freeze itself presence extend', 'self')}
${methods('tap', 'self', ['self'])}
${methods('then yield_self', 'R', ['self'])}
${methods('to_s inspect to_json to_yaml', 'String')}
${methods(`__send__ blank? class define_singleton_method enum_for eql? equal? frozen? hash instance_eval instance_exec
  instance_of? instance_variable_defined? instance_variable_get instance_variable_set instance_variables is_a? kind_of?
  method methods nil? object_id present? public_methods public_send remove_instance_variable respond_to? send
  singleton_class to_enum try`)}`;

const MODULE = `alias_method allocate ancestors attr attr_accessor attr_reader attr_writer autoload? call class_eval
  class_exec class_variable_get class_variable_set const_defined? const_get const_set constants define_method
  deprecate_constant include include? included_modules instance_method instance_methods method_defined? module_eval
  module_function prepend private private_class_method private_constant protected public public_class_method
  public_instance_methods refine remove_const remove_method subclasses superclass undef_method using`;

/**
 * The standard classes that pass the repository's own types on. `Object__` and `Module__` hold what every object and
 * every class has, under names that no repository reopens.
 */
export const PRELUDE = `
class Object__ ${EVERY_OBJECT}
end
class Module__ ${EVERY_OBJECT}${methods(MODULE)}${methods('name', 'String')}
end
class String ${methods('+ % chomp downcase dump gsub lstrip rstrip strip sub tr upcase', 'String')}
${methods('split lines chars', 'Array<String>')}
end
# @template T
class Array ${SEQUENCE}
end
# @template T
class Set ${SEQUENCE}
end
# @template K
# @template V
class Hash ${enumerable('Array(K, V)', ['K', 'V'], 'self')}
${methods('[] fetch delete', 'V')}
${methods('merge merge! update compact slice except', 'self')}
${methods('keys each_key', 'Array<K>', ['K'])}
${methods('values values_at each_value', 'Array<V>', ['V'])}
${methods('transform_values', 'Hash{K => R}', ['V'])}
end
class Singleton__ ${methods('self.instance', 'self')}
end
class Record__
${methods(
  'find find_by find_by! find_or_create_by find_or_create_by! find_or_initialize_by first last take create create!'.replace(
    /\S+/g,
    'self.$&',
  ),
  'self',
  ['self'],
)}
${methods('all where order includes joins limit find_each'.replace(/\S+/g, 'self.$&'), 'Relation__<self>', ['self'])}
${methods('reload', 'self')}
end
# @template T
class Relation__ ${SEQUENCE}
${methods('find_by find_by! find_or_create_by create create! build', 'T', ['T'])}
${methods('all where not order includes preload joins limit offset distinct find_each', 'self', ['T'])}
end
`;

export const CORE_CLASSES: ReadonlySet<string> = new Set(
  `ArgumentError Array BasicObject Class Comparable Date Dir ENV Enumerable Errno Exception FalseClass File Float Hash IO
  Integer Kernel LoadError Module NilClass NotImplementedError Numeric Object Pathname Proc Process Range Regexp
  RuntimeError Set StandardError String Struct Symbol Thread Time TrueClass TypeError`.split(/\s+/),
);

export const BUILTIN_NAMES: ReadonlySet<string> = new Set([...CORE_CLASSES, ...KERNEL.split(/\s+/).map(methodName)]);
