import { useEffect, useState } from "preact/hooks";
import { useVisible } from "./useVisible";

/** Keeps the screen on. Safari allows that only after a tap, so this returns whether it needs one. */
export function useWakeLock(wanted = true): boolean {
  const visible = useVisible();
  const [needsTap, setNeedsTap] = useState(false);
  useEffect(() => {
    if (!wanted || !visible || !navigator.wakeLock) return;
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
  }, [wanted, visible]);
  return needsTap;
}
