import { useEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import type { Action } from '../api/queries';
import { Button } from './buttons';
import { Form, type Values } from './form';

interface ModalProps {
  readonly label: string;
  readonly className?: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** What was done may remove the opener, at once or when its list has loaded again. The page then takes the focus. */
function returnFocusTo(opener: Element | null): void {
  const follow = (): void => {
    if (opener !== document.body && opener === document.activeElement) return;
    changes.disconnect();
    if (document.activeElement === document.body) document.querySelector('main')?.focus({ preventScroll: true });
  };
  const changes = new MutationObserver(follow);
  changes.observe(document.body, { childList: true, subtree: true });
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  follow();
}

/** Open for as long as it is rendered. The browser holds the focus in it. */
export function Modal({ label, className = 'dialog', onClose, children }: ModalProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [opener] = useState(document.activeElement);
  useEffect(() => {
    dialog.current?.showModal();
    return () => returnFocusTo(opener);
  }, [opener]);
  return (
    <dialog
      ref={dialog}
      className={className}
      aria-label={label}
      onClose={onClose}
      onMouseDown={({ target }) => target === dialog.current && onClose()}
    >
      <div>{children}</div>
    </dialog>
  );
}

interface Props<Result> {
  readonly label: string;
  readonly button?: ComponentProps<typeof Button>;
  readonly title: string;
  readonly action: Action<Values, Result>;
  /** The default is `label`. */
  readonly submit?: string;
  readonly isDangerous?: boolean;
  readonly onDone?: (result: Result) => void;
  /** Fields, or what a confirmation should say. */
  readonly children?: ReactNode;
}

/** A button that opens a form, or asks before something that cannot be undone. */
export function DialogButton<Result>(props: Props<Result>): ReactNode {
  const { label, button, title, action, submit = label, isDangerous, onDone, children } = props;
  const [isOpen, setOpen] = useState(false);
  const close = (): void => {
    setOpen(false);
    action.reset();
  };
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Modal label={title} onClose={close}>
          <h2>{title}</h2>
          <Form
            action={action}
            submit={submit}
            isDangerous={isDangerous}
            onCancel={close}
            onDone={(result) => {
              close();
              onDone?.(result);
            }}
          >
            {children}
          </Form>
        </Modal>
      )}
    </>
  );
}
