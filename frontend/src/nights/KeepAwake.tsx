import { t } from "../core/language";
import { useWakeLock } from "../ui/useWakeLock";

/** Keeps the screen on, on a page that nobody may touch for a while. If that takes a tap, it asks for one. */
export const KeepAwake = () =>
  useWakeLock() ? (
    <button type="button" class="button">
      {t("Keep the screen on")}
    </button>
  ) : null;
