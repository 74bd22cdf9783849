import { language, t } from "../core/language";
import { Icon } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import type { Playback } from "./usePlayback";

export function Controls({ seq, last, playing, speed, step, seek, toggle, changeSpeed }: Playback) {
  return (
    <section class="transport wood" aria-label={t("Replay controls")}>
      <input
        type="range"
        min={1}
        max={last}
        value={seq}
        aria-label={t("Step")}
        aria-valuetext={t("{number} of {total}", { number: seq, total: last })}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div>
        <span class="transport-count">
          <b>{seq}</b>/{last}
        </span>
        <IconButton icon="first" label={t("First step")} disabled={seq === 1} onClick={() => seek(1)} />
        <IconButton icon="back" label={t("Previous step")} disabled={seq === 1} onClick={() => step(-1)} />
        <button
          type="button"
          class="button primary"
          aria-label={playing ? t("Pause") : t("Play")}
          onClick={toggle}
        >
          <Icon name={playing ? "pause" : "play"} />
        </button>
        <IconButton icon="next" label={t("Next step")} disabled={seq === last} onClick={() => step(1)} />
        <IconButton icon="last" label={t("Last step")} disabled={seq === last} onClick={() => seek(last)} />
        <button
          type="button"
          class="button quiet square"
          aria-label={t("Speed: {speed}×", { speed })}
          onClick={changeSpeed}
        >
          {`${speed.toLocaleString(language)}×`}
        </button>
      </div>
    </section>
  );
}
