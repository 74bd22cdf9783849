import type { ComponentChildren } from "preact";
import { t } from "../core/language";
import { type GameInfo, type Rules, SLOW_CLOCK } from "../core/protocol";
import type { Followed } from "../core/wire";
import { Choices } from "../ui/Choices";
import { ClockField } from "../ui/ClockField";
import { NicknameField } from "../ui/NicknameField";
import { GrowsSwitch, SeatStepper } from "../ui/SeatControls";
import { isNamed, SeatField, TYPED } from "./SeatField";

export interface Seating {
  /** Every seat but the host's: "open", "bot:" and a level, or one that `isNamed`. */
  others: string[];
  clock: number;
  unlisted: boolean;
  grows: boolean;
}

interface Props extends Seating {
  game: GameInfo;
  known: Followed[];
  /** A rated table's terms are fixed, so the player cannot choose them. */
  rated: boolean;
  /** A club's table is always unlisted. */
  inClub: boolean;
  /** The value of every option. */
  values: Rules;
  onChange(change: Partial<Seating>): void;
  children: ComponentChildren;
}

function Terms({ game, values, clock, unlisted, inClub, onChange }: Props) {
  const cautions = game.options.flatMap(({ key, when_slow: text }) => (text && values[key] ? text : []));
  return (
    <>
      {!inClub && (
        <Choices
          label={t("Who can find it")}
          choices={[
            [true, t("Only with the link")],
            [false, t("Anyone")],
          ]}
          value={unlisted}
          onChange={(value) => onChange({ unlisted: value })}
        />
      )}
      <ClockField clock={clock} slow onChange={(chosen) => onChange({ clock: chosen })} />
      {clock >= SLOW_CLOCK && (
        <p class="help">
          {t(
            "A slow match: nobody has to stay. The invitation lasts for days, and each turn comes to the inbox.",
          )}
        </p>
      )}
      {clock >= SLOW_CLOCK &&
        [...new Set(cautions)].map((text) => (
          <p key={text} class="notice">
            {text}
          </p>
        ))}
      <NicknameField />
    </>
  );
}

export function SeatsFields(props: Props) {
  const { game, others, grows, known, rated, onChange, children } = props;
  const last = others.at(-1) ?? "open";
  const resize = (players: number) =>
    onChange({ others: [...others, isNamed(last) ? TYPED : last].slice(0, players - 1) });
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>{t("Players")}</h2>
        <SeatStepper
          noun="player"
          count={others.length + 1}
          fewest={game.min_seats}
          most={game.max_seats}
          onChange={resize}
        />
      </div>
      <div class="grid seat-choices">
        <p class="check">{t("You, and…")}</p>
        {others.map((seat, index) => (
          <SeatField
            key={index}
            seat={seat}
            number={index + 2}
            known={known}
            onChange={(chosen) => onChange({ others: others.with(index, chosen) })}
          />
        ))}
      </div>
      {others.includes("open") && (
        <GrowsSwitch grows={grows} onChange={(value) => onChange({ grows: value })} />
      )}
      {children}
      {!rated && <Terms {...props} />}
    </section>
  );
}
