// Sets up a position of Mia for the coach.

import { useState } from "preact/hooks";
import { Count, DiceField, nameOfSeat, Seats } from "../../coach/fields";
import type { EditorModule, EditorProps } from "../../core/editor";
import { t, tc } from "../../core/language";
import type { MiaPosition as Position, MiaTurn as Turn } from "../../core/wire";
import { Choices } from "../../ui/Choices";
import type { View } from "./types";

type Props = EditorProps<Position, View["rules"]>;
type How = NonNullable<Turn["after"]>;

const MIA = 21;
const VALUES = [31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66, MIA];
const shortly = (value?: number | null) =>
  value === MIA ? tc("the best roll, in 3 letters", "Mia") : String(value);

function inWords({ claim, after }: Turn, player: string): string {
  const facts = { player, claim: shortly(claim) };
  if (after === "pass") return t("{player}: passed the cup on", facts);
  if (after === "raise") return t("{player}: raised to {claim}", facts);
  return after === "second_roll"
    ? t("{player}: rolled twice, claimed {claim}", facts)
    : t("{player}: claimed {claim}", facts);
}

function Round({ rules, position, change }: Props) {
  const { lives, turns = [] } = position;
  const [how, setHow] = useState<How>("roll");
  const playing = lives.flatMap((left, seat) => (left || !seat ? seat : []));
  // The round ends with the player before you, so the turns are counted back from there.
  const playerOf = (at: number) => nameOfSeat(playing.at((at - turns.length) % playing.length) ?? 0);
  const ways: [How, string][] = [["roll", t("After a roll")]];
  if (rules.second_roll) ways.push(["second_roll", t("After two")]);
  if (turns.length) ways.push(["raise", t("With no roll")]);
  function add(turn: Turn) {
    change({ turns: [...turns, turn] });
    setHow("roll");
  }
  return (
    <fieldset class="stack">
      <legend>{t("This round so far")}</legend>
      <div class="editor-tray felt" aria-live="polite">
        <p>
          {turns.map((turn, at) => inWords(turn, playerOf(at))).join(" · ") ||
            t("Tap each claim in order, ending with the one that came to you.")}
        </p>
      </div>
      <div class="editor-keys">
        {VALUES.map((claim) => (
          <button
            key={claim}
            type="button"
            class="button figure"
            onClick={() => add(how === "roll" ? { claim } : { claim, after: how })}
          >
            {shortly(claim)}
          </button>
        ))}
      </div>
      {ways.length > 1 && (
        <Choices label={t("The next claim came")} choices={ways} value={how} onChange={setHow} />
      )}
      {turns.length > 0 && (
        <div class="editor-pair">
          {rules.passing && (
            <button type="button" class="button" onClick={() => add({ after: "pass" })}>
              {t("Passed on")}
            </button>
          )}
          <button type="button" class="button" onClick={() => change({ turns: turns.slice(0, -1) })}>
            {t("Undo")}
          </button>
        </div>
      )}
    </fieldset>
  );
}

function OwnRoll({ rules, position, change }: Props) {
  const { dice, rolls = 0, turns } = position;
  const [first, setFirst] = useState<number[]>([]);
  const times: [number, string][] = [
    [0, t("Not yet")],
    [1, t("Once")],
  ];
  if (rules.second_roll || rolls > 1) times.push([2, t("Twice")]);
  function setDice(faces: number[]) {
    const isWhole = faces.length === 2;
    // After a pass or a raise, the dice may be those of your earlier roll.
    const isNew = isWhole && !rolls && !["pass", "raise"].includes(turns?.at(-1)?.after ?? "");
    setFirst(isWhole ? [] : faces);
    change({
      dice: isWhole ? 10 * Math.max(...faces) + Math.min(...faces) : undefined,
      rolls: isNew ? 1 : rolls,
    });
  }
  return (
    <>
      <DiceField
        label={t("The dice under the cup")}
        help={t("Tap both dice, if you have seen them.")}
        dice={dice ? [Math.floor(dice / 10), dice % 10] : first}
        most={2}
        onChange={setDice}
      />
      <Choices
        label={t("Have you rolled in this turn?")}
        choices={times}
        value={rolls}
        onChange={(count) => change({ rolls: count })}
      />
    </>
  );
}

function Editor(props: Props) {
  const { game, rules, position, change } = props;
  const { lives } = position;
  return (
    <>
      <Round {...props} />
      <OwnRoll {...props} />
      {lives.map((left, seat) => (
        <Count
          key={seat}
          label={seat ? t("Lives of {player}", { player: nameOfSeat(seat) }) : t("Your lives")}
          value={left}
          most={rules.lives}
          onChange={(count) => change({ lives: lives.with(seat, count) })}
        />
      ))}
      <Seats game={game} bySeat={lives} added={rules.lives} onChange={(all) => change({ lives: all })} />
    </>
  );
}

export default {
  blank: ({ lives }) => ({ lives: [lives, lives] }),
  Editor,
} satisfies EditorModule<Position, View["rules"]>;
