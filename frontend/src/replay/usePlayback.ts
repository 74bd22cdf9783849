import { useEffect, useState } from "preact/hooks";
import { useListener } from "../ui/useListener";

const STEP_TIME = 1100;
const SPEEDS = [1, 2, 4, 0.5];
// Browsers refuse a page that rewrites its address too often, as dragging the slider would.
const ADDRESS_DELAY = 150;

const stepInAddress = () => Number.parseInt(location.hash.slice(1), 10) || 1;

/** Tracks the step on show, from 1 to `last`. It follows the address, the arrow keys and the play button. */
export function usePlayback(last: number, linger: (seq: number) => number) {
  const within = (seq: number) => Math.min(last, Math.max(1, seq));
  const [{ seq, fresh }, setPlace] = useState({ seq: within(stepInAddress()), fresh: false });
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);

  const move = (to: (seq: number) => number) =>
    setPlace((old) => {
      const next = within(to(old.seq));
      return next === old.seq ? old : { seq: next, fresh: next === old.seq + 1 };
    });

  function step(by: number) {
    setPlaying(false);
    move((seq) => seq + by);
  }

  function seek(to: number) {
    setPlaying(false);
    move(() => to);
  }

  function toggle() {
    if (!playing) move((seq) => (seq === last ? 1 : seq + 1));
    setPlaying(!playing);
  }

  useEffect(() => {
    if (!playing) return;
    if (seq === last) return setPlaying(false);
    const timer = setTimeout(move, Math.max(STEP_TIME, linger(seq)) / speed, () => seq + 1);
    return () => clearTimeout(timer);
  }, [playing, seq, speed]);

  useEffect(() => {
    if (seq === stepInAddress()) return;
    const timer = setTimeout(() => history.replaceState(null, "", `#${seq}`), ADDRESS_DELAY);
    return () => clearTimeout(timer);
  }, [seq]);

  useListener("hashchange", () => seek(stepInAddress()));
  useListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest("input, select, textarea, dialog"))
      return;
    const action = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => seek(1),
      End: () => seek(last),
      " ": target.closest("button, summary") ? undefined : toggle,
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });

  const changeSpeed = () => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1);
  return { seq, last, fresh, playing, speed, step, seek, toggle, changeSpeed };
}

export type Playback = ReturnType<typeof usePlayback>;
