import { useState } from "preact/hooks";
import { t } from "../core/language";
import { rememberInCookie } from "../core/preferences";
import { Icon } from "./Icon";

const root = document.documentElement;

const isDark = () =>
  root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;

/** The choice is a cookie, so that the server draws the next page in it with no flash. */
export function ThemeSwitch() {
  const [dark, setDark] = useState(isDark);
  function toggle() {
    root.dataset.theme = dark ? "light" : "dark";
    rememberInCookie("theme", root.dataset.theme);
    setDark(!dark);
  }
  return (
    <button type="button" class="button quiet" onClick={toggle}>
      <Icon name="theme" />
      {dark ? t("Light theme") : t("Dark theme")}
    </button>
  );
}
