import { t } from "../core/language";
import { toast } from "./toast";

const LOOPBACK = /(^|\.)localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** The clipboard API needs TLS, which a server on the pub's own network will not have. */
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

export async function copyLink(link: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    if (!copyBySelection(link)) return toast(t("Copy this link: {link}", { link }));
  }
  toast(
    LOOPBACK.test(new URL(link).hostname)
      ? t("Link copied, but it works only on this computer.")
      : t("Link copied."),
  );
}
