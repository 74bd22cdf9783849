// The moment at the end of a match: who won and, above all, who lost.

import "./ending.css";
import type { ComponentChildren, Ref } from "preact";
import { t } from "../core/language";
import { type GameInfo, isAtFriendsTable, type Frame as WholeFrame } from "../core/protocol";
import { listOf, ordinal } from "../core/words";
import { Avatar } from "../ui/Avatar";
import { Icon } from "../ui/Icon";

/** A scorecard has no frame, and gives only these fields. */
type Frame = Pick<WholeFrame, "places" | "seat" | "players" | "reason_text" | "first_chair">;

interface Ended {
  frame: Frame;
  game: GameInfo;
}

/** Returns the seat that is alone in last place, if there is one. */
export function loserOf({ places }: Frame): number | undefined {
  const last = places?.indexOf(places.length) ?? -1;
  return last < 0 ? undefined : last;
}

/** Returns the loser if they are to be named: in a game that has a title for them, and among friends. */
export const namedLoser = ({ frame, game }: Ended) =>
  game.loser || isAtFriendsTable(frame) ? loserOf(frame) : undefined;

function aboutTheWinner({ places, seat, players }: Frame, loser?: number): string {
  if (!places) return t("No result");
  const winners = players.filter((_, index) => places[index] === 1).map(({ name }) => name);
  const mine = seat === null ? undefined : places[seat];
  if (mine === 1) return winners.length > 1 ? t("You tie for first") : t("You win!");
  if (mine && players.length > 2 && seat !== loser) return t("You came {place}", { place: ordinal(mine) });
  return winners.length > 1
    ? t("{players} tie", { players: listOf(winners) })
    : t("{player} wins", { player: listOf(winners) });
}

function aboutTheLoser(name: string, isYou: boolean, loser: string | null): string {
  if (!loser) return isYou ? t("{name}, you lose!", { name }) : t("{name} loses!", { name });
  return isYou
    ? t("{name}, you’re the {loser}!", { name, loser })
    : t("{name} is the {loser}!", { name, loser });
}

interface Props extends Ended {
  /** What the loser must do, in words that follow their name. */
  forfeit?: string;
  heading?: Ref<HTMLHeadingElement>;
  children?: ComponentChildren;
}

export function Ending({ frame, game, forfeit, heading, children }: Props) {
  const { places, seat } = frame;
  const at = namedLoser({ frame, game });
  const loser = frame.players[at ?? -1];
  const won = places && (seat === null || places[seat] === 1);
  const verdict = aboutTheWinner(frame, at);
  return (
    <header class={`ending felt ${loser ? "lost" : won ? "won" : ""}`}>
      <span class="medal">
        {loser ? <Avatar player={{ ...loser, marked: true }} /> : <Icon name={won ? "trophy" : "flag"} />}
      </span>
      <h2 ref={heading} tabIndex={-1}>
        {loser ? aboutTheLoser(loser.name, at === seat, game.loser) : verdict}
      </h2>
      {loser && forfeit && (
        <p class="forfeit">
          <bdi>{loser.name}</bdi> <bdi>{forfeit}</bdi>
        </p>
      )}
      <p>
        {loser && <b>{verdict}</b>} {!(loser && forfeit) && <span>{frame.reason_text}</span>}
      </p>
      {children}
    </header>
  );
}
