import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/language";
import { Icon } from "./Icon";
import { keepToastsOnTop } from "./toast";

interface Props {
  title: string;
  /** Without this, the dialog can be left only through its own buttons. */
  onClose?(): void;
  children: ComponentChildren;
}

/** Shows a modal dialog for as long as it is mounted. On a phone it is a sheet at the bottom. */
export function Dialog({ title, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    keepToastsOnTop();
    return () => {
      dialog?.close(); // closing gives the focus back to the page
      keepToastsOnTop();
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click on the backdrop does
    <dialog
      ref={element}
      class="dialog"
      aria-labelledby={heading}
      // Unmounting closes a dialog too, and that must not close the dialog that takes its place.
      // A second Escape closes a dialog whatever `onCancel` does.
      onClose={() => element.current && (onClose ? onClose() : element.current.showModal())}
      onCancel={(event) => onClose || event.preventDefault()}
      onClick={(event) => event.target === element.current && onClose?.()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        {onClose && (
          <button type="button" class="button quiet square" aria-label={t("Close")} onClick={onClose}>
            <Icon name="close" />
          </button>
        )}
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}

interface ButtonProps extends ButtonHTMLAttributes {
  heading: string;
  /** Returns the dialog's contents. It is called only while the dialog is open. */
  dialog(close: () => void): ComponentChildren;
}

/** Draws a button that opens a dialog. Any other props are the button's own. */
export function DialogButton({ heading, dialog, ...button }: ButtonProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" class="button" aria-haspopup="dialog" onClick={() => setOpen(true)} {...button} />
      {open && (
        <Dialog title={heading} onClose={close}>
          {dialog(close)}
        </Dialog>
      )}
    </>
  );
}
