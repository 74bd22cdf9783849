import { useEffect, useRef } from "preact/hooks";

/** Listens for an event on the window for as long as the component is mounted. */
export function useListener<Type extends keyof WindowEventMap>(
  type: Type,
  hear: (event: WindowEventMap[Type]) => void,
): void {
  const current = useRef(hear);
  current.current = hear;
  useEffect(() => {
    const listener = (event: WindowEventMap[Type]) => current.current(event);
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, [type]);
}
