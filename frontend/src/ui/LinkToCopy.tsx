import type { ComponentChildren } from "preact";
import { t } from "../core/language";
import { copyLink } from "./copy";
import { Icon } from "./Icon";

export function LinkToCopy({
  link,
  label,
  children,
}: {
  link: string;
  label: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="row link-to-copy">
      <input readOnly value={link} aria-label={label} onFocus={(event) => event.currentTarget.select()} />
      <button type="button" class="button primary" onClick={() => copyLink(link)}>
        <Icon name="copy" />
        {t("Copy")}
      </button>
      {children}
    </div>
  );
}
