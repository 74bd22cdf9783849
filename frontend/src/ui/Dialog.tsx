import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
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
