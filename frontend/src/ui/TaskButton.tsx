import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../core/language";
import { Dialog } from "./Dialog";
import { useTask } from "./useTask";

interface Props {
  label: string;
  /** If this is given, the button shows it and asks for confirmation first. */
  warning?: ComponentChildren;
  look?: string;
  task(): Promise<unknown>;
}

/** Draws a button that makes a request. It can ask for confirmation first. */
export function TaskButton({ label, warning, look = "", task }: Props) {
  const [asking, setAsking] = useState(false);
  const [busy, run] = useTask();
  const close = () => setAsking(false);
  const go = () => run(() => task().then(close));
  return (
    <>
      <button
        type="button"
        class={`button ${look}`}
        aria-disabled={busy}
        onClick={warning ? () => setAsking(true) : go}
      >
        {label}
      </button>
      {asking && (
        <Dialog title={label} onClose={close}>
          <p>{warning}</p>
          <button type="button" class="button danger" aria-disabled={busy} onClick={go}>
            {t("Yes, do it")}
          </button>
        </Dialog>
      )}
    </>
  );
}
