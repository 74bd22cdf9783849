// The controls that every game's editor uses.

import "./fields.css";
import type { EditorProps } from "../core/editor";
import { t } from "../core/language";
import { IconButton } from "../ui/IconButton";
import { Die } from "../ui/pieces";
import { SeatStepper } from "../ui/SeatControls";

const FACES = [1, 2, 3, 4, 5, 6];

export const nameOfSeat = (seat: number) => (seat ? t("Player {number}", { number: seat + 1 }) : t("You"));

interface CountProps {
  label: string;
  /** Whose count it is, for screen readers. */
  of?: string;
  value: number | undefined;
  most: number;
  onChange(value: number): void;
}

export function Count({ label, of, value = 0, most, onChange }: CountProps) {
  const name = of ? `${of}: ${label}` : label;
  return (
    <div class="row spread editor-count">
      <span>{label}</span>
      <div class="stepper">
        <IconButton
          icon="minus"
          label={t("{name}: one fewer", { name })}
          disabled={value <= 0}
          onClick={() => value > 0 && onChange(value - 1)}
        />
        <output class="figure" aria-label={name}>
          {value}
        </output>
        <IconButton
          icon="plus"
          label={t("{name}: one more", { name })}
          disabled={value >= most}
          onClick={() => value < most && onChange(value + 1)}
        />
      </div>
    </div>
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  onChange(value: number): void;
}

/** A field for a whole number. Anything but its digits is ignored, so "1,500" and "1.500" both work. */
export function NumberField({ label, value, onChange }: NumberProps) {
  return (
    <label class="field">
      {label}
      <input
        class="figure"
        inputMode="numeric"
        autocomplete="off"
        maxLength={7}
        placeholder="0"
        value={value || ""}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onChange(Number(event.currentTarget.value.replace(/\D/g, "")))}
      />
    </label>
  );
}

interface SeatsProps<Item> extends Pick<EditorProps, "game"> {
  bySeat: Item[];
  added: Item;
  onChange(bySeat: Item[]): void;
}

export function Seats<Item>({ game, bySeat, added, onChange }: SeatsProps<Item>) {
  return (
    <div class="row spread editor-count">
      <span>{t("Players")}</span>
      <SeatStepper
        noun="player"
        count={bySeat.length}
        fewest={game.min_seats}
        most={game.max_seats}
        onChange={(count) => onChange([...bySeat, added].slice(0, count))}
      />
    </div>
  );
}

interface DiceProps {
  label: string;
  help: string;
  dice: number[];
  most: number;
  onChange(dice: number[]): void;
}

/** Shows some dice, and the six faces with which to add one. Tapping a die takes it away. */
export function DiceField({ label, help, dice, most, onChange }: DiceProps) {
  return (
    <fieldset class="editor-dice">
      <legend>{label}</legend>
      <div class="editor-tray felt">
        {dice.map((face, at) => (
          <button
            key={at}
            type="button"
            class="piece"
            aria-label={t("Take away the {face}", { face })}
            onClick={() => onChange(dice.toSpliced(at, 1))}
          >
            <Die face={face} label="" />
          </button>
        ))}
        {!dice.length && <p>{help}</p>}
      </div>
      <div class="editor-faces">
        {FACES.map((face) => (
          <button
            key={face}
            type="button"
            class="piece"
            aria-label={t("Add a {face}", { face })}
            aria-disabled={dice.length >= most}
            onClick={() => dice.length < most && onChange([...dice, face])}
          >
            <Die face={face} label="" />
          </button>
        ))}
      </div>
    </fieldset>
  );
}
