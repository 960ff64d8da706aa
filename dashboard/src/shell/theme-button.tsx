import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../components/buttons';
import { toggleTheme, useTheme } from './theme';

export function ThemeButton(): ReactNode {
  const isDark = useTheme() === 'dark';
  return (
    <IconButton icon={isDark ? Sun : Moon} label={`Use the ${isDark ? 'light' : 'dark'} theme`} onClick={toggleTheme} />
  );
}
