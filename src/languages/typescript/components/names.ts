/** How components are named, after their files and in tags. */

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascalCase(name: string): string {
  return name.replace(/(?:[^\p{L}\p{N}]+|^)([\p{L}\p{N}]?)/gu, (_, letter: string) => letter.toUpperCase());
}

/** `user-card.vue` and `user-card/index.vue` are both `UserCard`. */
export function componentNameOf(path: string): string {
  const [stem = '', folder] = path
    .replace(/\.\w+$/, '')
    .split('/')
    .reverse();
  return pascalCase(stem.toLowerCase() === 'index' ? (folder ?? stem) : stem) || 'Component';
}

/** The namespace of the components that an application registers for all its templates. */
export const REGISTERED_COMPONENTS = 'vue';

/** Specifiers that no file writes. They ask for what a framework imports on a component's behalf. */
export const AUTO_IMPORTED = { component: '#auto-component/', folder: '#auto-folder/' } as const;
