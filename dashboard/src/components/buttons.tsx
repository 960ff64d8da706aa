import { Check, Copy, X, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ComponentProps, type ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  readonly icon?: LucideIcon | undefined;
  readonly variant?: 'primary' | 'danger' | 'quiet' | undefined;
  readonly small?: boolean | undefined;
}

/** One that is busy takes `aria-disabled`, since `disabled` would take the focus from it. */
export function Button({ icon: Icon, variant, small, className, children, onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={['button', variant, small && 'small', className].filter(Boolean).join(' ')}
      onClick={rest['aria-disabled'] ? undefined : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, className = '', ...rest }: ButtonProps & { readonly label: string }): ReactNode {
  return <Button variant="quiet" aria-label={label} title={label} className={`icon-only ${className}`} {...rest} />;
}

const SHOWN_MS = 2000;

export function CopyButton({ text, children = 'Copy', ...rest }: ButtonProps & { readonly text: string }): ReactNode {
  const [outcome, setOutcome] = useState<'Copied' | 'The browser refused'>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome('The browser refused');
    }
  };
  return (
    <Button
      icon={outcome ? (outcome === 'Copied' ? Check : X) : Copy}
      aria-live="polite"
      onClick={() => void copy()}
      {...rest}
    >
      {outcome ?? children}
    </Button>
  );
}
