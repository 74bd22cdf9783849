import { useEffect, useState } from "preact/hooks";
import { t } from "../core/language";
import { useVisible } from "../ui/useVisible";

/**
 * Keeps the screen on, because a phone that goes dark between rounds would miss its table.
 * Safari allows that only after a tap. Any tap will do, and until there is one this shows a button.
 */
export function KeepAwake() {
  const visible = useVisible();
  const [needsTap, setNeedsTap] = useState(false);
  useEffect(() => {
    if (!visible || !navigator.wakeLock) return;
    const request = () => navigator.wakeLock.request("screen").catch(() => null);
    let lock = request();
    lock.then((held) => setNeedsTap(!held));
    const retry = async () => {
      lock = lock.then((held) => (held && !held.released ? held : request()));
      await lock;
      setNeedsTap(false); // if it is refused even now, as on a low battery, another tap would not help
    };
    addEventListener("click", retry);
    return () => {
      removeEventListener("click", retry);
      lock.then((held) => held?.release());
    };
  }, [visible]);
  return needsTap ? (
    <button type="button" class="button">
      {t("Keep the screen on")}
    </button>
  ) : null;
}
