import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../core/game";

/** Measures an element before it is first painted. Its size must not depend on its contents. */
export function useSize<Measured extends HTMLElement = HTMLDivElement>() {
  const ref = useRef<Measured>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const element = ref.current as Measured;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      setSize((old) => (old?.[0] === width && old[1] === height ? old : [width, height]));
    };
    measure();
    const observer = new ResizeObserver(measure);
    // Padding may be worked out from the size, and must not count as another change.
    observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}
