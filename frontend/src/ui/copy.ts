import { t } from "../core/language";
import { toast } from "./toast";

const LOOPBACK = /(^|\.)localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** Copies without the clipboard API, which needs TLS. A server on the pub's own network has none. */
function copyBySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = document.createElement("textarea");
  field.value = text;
  field.className = "visually-hidden";
  (focused?.closest("dialog") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}

/** Copies the text and shows the message `done`. If copying fails, it shows the message `instead`. */
export async function copyText(text: string, done: string, instead = text): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) return toast(instead);
  }
  toast(done);
}

export const copyLink = (link: string) =>
  copyText(
    link,
    LOOPBACK.test(new URL(link).hostname)
      ? t("Link copied, but it works only on this computer.")
      : t("Link copied."),
    t("Copy this link: {link}", { link }),
  );
