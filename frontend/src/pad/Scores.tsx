// The players of a scorecard with their scores, on a phone and on a TV alike.

import "./pad.css";
import pads from "discovered:pads";
import { t } from "../core/language";
import type { Entering, PadProps } from "../core/pad";
import type { GameInfo, Player } from "../core/protocol";
import type { Scorecard } from "../core/wire";
import { ordinal } from "../core/words";
import { Ending } from "../table/Ending";
import { Avatar } from "../ui/Avatar";
import { type Line, seatsThatLeft } from "./sums";

const playersOf = ({ names, chairs }: Scorecard) =>
  names.map((name, seat) => ({ name, chair: chairs[seat], kind: "guest" }) as Player);

export function padProps(card: Scorecard, lines: Line[]): PadProps {
  const { scores, to_act: toAct, waiting, seq } = lines.at(-1) as Line;
  return { view: card.view, settled: !waiting && seq === card.seq, scores, toAct, names: card.names };
}

interface Props {
  card: Scorecard;
  lines: Line[];
  /** The result, if there is one to show. */
  places: number[] | null;
  /** Without this, the scores are only to be read. */
  entering?: Entering;
  onChoose?(seat: number): void;
}

export function Scores({ card, lines, places, entering, onChoose }: Props) {
  const module = pads[card.game];
  const props = padProps(card, lines);
  const left = seatsThatLeft(lines);
  const seats = playersOf(card).map((player, seat) => ({ player, seat, place: places?.[seat] ?? 0 }));
  const Name = onChoose ? "button" : "span";
  return (
    <ol
      class={`pad-scores ${module && !module.SeatButtons && !places ? "tiles" : "rows"}`}
      aria-label={t("Scores")}
    >
      {seats
        .sort((one, other) => one.place - other.place)
        .map(({ player, seat, place }) => (
          <li key={seat} aria-current={seat === props.toAct} class={left.includes(seat) ? "gone" : ""}>
            {place > 0 && <span class="figure pad-place">{ordinal(place)}</span>}
            <Name class="pad-name" type={onChoose && "button"} onClick={onChoose && (() => onChoose(seat))}>
              <Avatar player={player} />
              <b class="one-line" data-speaker={player.name}>
                {player.name}
              </b>
            </Name>
            {left.includes(seat) ? (
              <small>{t("left")}</small>
            ) : (
              module && <module.Score {...props} seat={seat} />
            )}
            {entering && module?.SeatButtons && !left.includes(seat) && (
              <module.SeatButtons {...entering} seat={seat} />
            )}
          </li>
        ))}
    </ol>
  );
}

export function Verdict({
  card,
  game,
  among,
  forfeit,
}: {
  card: Scorecard;
  game: GameInfo;
  among: boolean;
  forfeit?: string;
}) {
  const label = card.void
    ? t("A moderator has voided this game.")
    : card.places && t("Typed in, and not rated.");
  const frame = {
    places: card.void ? null : card.places,
    players: playersOf(card),
    seat: null,
    first_chair: among ? 0 : null,
    reason_text: label ?? t("The game was called off."),
  };
  return <Ending {...{ frame, game, forfeit }} />;
}
