// The keypad on which a turn's points are typed.

import { useRef, useState } from "preact/hooks";
import { t } from "../../core/language";
import type { Entering } from "../../core/pad";
import { number, readNumber } from "../../core/words";
import { Icon } from "../../ui/Icon";
import { Die } from "../../ui/pieces";
import { toast } from "../../ui/toast";
import { useListener } from "../../ui/useListener";
import type { View } from "./types";

const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "00", "0", "50"];
const LONGEST = 7;

export interface Turn extends Entering<View> {
  seat: number;
  player: string;
  /** The points that this turn takes over, or 0. */
  taken: number;
  /** Goes from the keypad to the dice, or back. */
  onSwitch(): void;
}

export function Keypad({ seat, player, taken, enter, onSwitch }: Turn) {
  const [typed, setTyped] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const added = readNumber(typed);

  function finish(points: number) {
    const text = points
      ? t("{player} banked {points}.", { player, points: number(points) })
      : t("{player} went bust.", { player });
    enter({
      entry: { seat, points, ...(taken && { rule: "take_over" }) },
      text,
      change: points,
      endsTurn: true,
    });
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (added !== undefined) finish(added && taken + added);
    else if (typed) toast(t("Points are a whole number, such as 350 or 1,500."), "error");
  }
  // A keyboard's digits go to the field wherever the focus is.
  useListener("keydown", ({ key, target }) => {
    if (/^\d$/.test(key) && !(target as Element).closest("dialog, input, textarea")) field.current?.focus();
  });

  return (
    <form class="tt-keypad" onSubmit={submit}>
      <label class="tt-typed">
        <b class="one-line">{player}</b>
        {taken > 0 && <span>{number(taken)} +</span>}
        <input
          ref={field}
          class="figure"
          inputMode="none"
          autocomplete="off"
          maxLength={LONGEST}
          aria-label={t("Points of {player}", { player })}
          placeholder="0"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button type="button" class="button" aria-label={t("Tap the dice instead")} onClick={onSwitch}>
        <Die face={5} label="" />
      </button>
      {KEYS.map((key) => (
        <button
          key={key}
          type="button"
          class="button figure tt-key"
          onClick={() => setTyped((old) => (old + key).slice(0, LONGEST))}
        >
          {key}
        </button>
      ))}
      <button
        type="button"
        class="button tt-erase"
        aria-label={t("Erase")}
        onClick={() => setTyped((old) => old.slice(0, -1))}
      >
        <Icon name="back" />
      </button>
      <button type="button" class="button danger tt-bust" onClick={() => finish(0)}>
        {t("Bust")}
      </button>
      <button type="submit" class="button primary tt-bank" disabled={!typed}>
        {t("Bank")}
      </button>
    </form>
  );
}
