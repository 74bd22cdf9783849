import { Icon } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import type { Playback } from "./usePlayback";

export function Controls({ seq, last, playing, speed, step, seek, toggle, changeSpeed }: Playback) {
  return (
    <section class="transport wood" aria-label="Replay controls">
      <input
        type="range"
        min={1}
        max={last}
        value={seq}
        aria-label="Step"
        aria-valuetext={`${seq} of ${last}`}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div>
        <span class="transport-count">
          <b>{seq}</b>/{last}
        </span>
        <IconButton icon="first" label="First step" disabled={seq === 1} onClick={() => seek(1)} />
        <IconButton icon="back" label="Previous step" disabled={seq === 1} onClick={() => step(-1)} />
        <button type="button" class="button primary" aria-label={playing ? "Pause" : "Play"} onClick={toggle}>
          <Icon name={playing ? "pause" : "play"} />
        </button>
        <IconButton icon="next" label="Next step" disabled={seq === last} onClick={() => step(1)} />
        <IconButton icon="last" label="Last step" disabled={seq === last} onClick={() => seek(last)} />
        <button
          type="button"
          class="button quiet square"
          aria-label={`Speed: ${speed}×`}
          onClick={changeSpeed}
        >
          {speed}×
        </button>
      </div>
    </section>
  );
}
