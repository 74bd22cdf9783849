import { useState } from "preact/hooks";
import { t } from "../core/language";
import { Icon } from "./Icon";

const A_YEAR = 365 * 86400;
const root = document.documentElement;

const isDark = () =>
  root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

/** The choice is a cookie, so that the server draws the next page in it with no flash. */
export function ThemeSwitch() {
  const [dark, setDark] = useState(isDark);
  function toggle() {
    root.dataset.theme = dark ? "light" : "dark";
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs TLS, which a LAN lacks
    document.cookie = `theme=${root.dataset.theme}; path=/; max-age=${A_YEAR}; samesite=lax`;
    setDark(!dark);
  }
  return (
    <button type="button" class="button quiet" onClick={toggle}>
      <Icon name="theme" />
      {dark ? t("Light theme") : t("Dark theme")}
    </button>
  );
}
