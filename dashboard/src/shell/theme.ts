/** Light or dark: the system's choice, until the user makes their own. */
import { useSyncExternalStore } from 'react';
import { recalled, remember } from '../lib/storage';

export type Theme = 'light' | 'dark';

const system = matchMedia('(prefers-color-scheme: dark)');
const listeners = new Set<() => void>();

function systemTheme(): Theme {
  return system.matches ? 'dark' : 'light';
}

function currentTheme(): Theme {
  const chosen = recalled('theme');
  return chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = currentTheme();
  for (const listener of listeners) listener();
}

export function toggleTheme(): void {
  const next = currentTheme() === 'dark' ? 'light' : 'dark';
  remember('theme', next === systemTheme() ? undefined : next);
  applyTheme();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, currentTheme);
}

/** The value of one of the theme's variables, for what is drawn on a canvas. */
export function themeValue(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

system.addEventListener('change', applyTheme);
