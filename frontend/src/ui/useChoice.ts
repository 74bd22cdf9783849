import { useRef, useState } from "preact/hooks";
import { showError } from "./toast";

/** Shows a choice at once while the server stores it. If that fails, the stored value comes back. */
export function useChoice<Value>(
  stored: Value,
  save: (value: Value) => Promise<unknown>,
): [Value, (value: Value) => void] {
  const [pending, setPending] = useState<{ value: Value }>();
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  function choose(value: Value) {
    const chosen = { value };
    setPending(chosen);
    // The requests take turns, so that the last choice is the one that stays.
    saving.current = saving.current
      .then(() => save(value))
      .catch(showError)
      .then(() => setPending((latest) => (latest === chosen ? undefined : latest)));
  }
  return [pending ? pending.value : stored, choose];
}
