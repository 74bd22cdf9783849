import "./result.css";
import { useEffect, useRef } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import type { GameModule } from "../core/game";
import { t } from "../core/language";
import { page } from "../core/page";
import type { Frame } from "../core/protocol";
import { Slot } from "../core/Slot";
import { listOf, ordinal } from "../core/words";
import { Alarm, CheckButton } from "../fairness/Report";
import { useCheck } from "../fairness/useCheck";
import { BackToNight } from "../nights/AtTable";
import { QueueNotice } from "../ranked/QueueWatch";
import { Avatar } from "../ui/Avatar";
import { Icon } from "../ui/Icon";
import { RESTORED } from "./phrases";
import { Rematch } from "./Rematch";

const PEOPLE = ["player", "guest", "bot_account"];

function loserOf({ places }: Frame): number | undefined {
  const last = places?.indexOf(places.length) ?? -1;
  return last < 0 ? undefined : last;
}

function verdict({ frame, game }: MatchProps): string {
  const { places, seat, players } = frame;
  if (!places) return t("No result");
  const winners = players.filter((_, index) => places[index] === 1).map(({ name }) => name);
  const mine = seat === null ? undefined : places[seat];
  if (mine === 1) return winners.length > 1 ? t("You tie for first") : t("You win!");
  if (game.loser && seat === loserOf(frame)) return t("You’re the {loser}", { loser: game.loser });
  if (mine && players.length > 2) return t("You came {place}", { place: ordinal(mine) });
  return winners.length > 1
    ? t("{players} tie", { players: listOf(winners) })
    : t("{player} wins", { player: listOf(winners) });
}

export function Result({
  frame,
  game,
  module,
  onClose,
}: MatchProps & { module: GameModule; onClose(): void }) {
  const { places, players, seat } = frame;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!document.activeElement?.closest("input, textarea")) heading.current?.focus({ preventScroll: true });
  }, []);
  const check = useCheck(frame, seat !== null);
  const won = places && (seat === null || places[seat] === 1);
  const order = players
    .map((player, index) => ({ player, index, place: places?.[index] ?? 0 }))
    .sort((one, other) => one.place - other.place);
  const league = frame.origin !== "night" && page.context?.url;
  const noteOn = (index: number) =>
    frame.banned.includes(index)
      ? t("banned")
      : frame.forfeits.includes(index)
        ? t("forfeited")
        : index === loserOf(frame) && game.loser;

  return (
    <div class="result-veil">
      <section class={`result panel ${won ? "won" : ""}`} aria-label={t("Result")}>
        <header class="felt">
          <span class="medal">
            <Icon name={won ? "trophy" : "flag"} />
          </span>
          <h2 ref={heading} tabIndex={-1}>
            {verdict({ frame, game })}
          </h2>
          <p>{frame.reason_text}</p>
          <button type="button" class="button quiet square" aria-label={t("See the table")} onClick={onClose}>
            <Icon name="close" />
          </button>
        </header>
        <div class="stack">
          {places && (
            <ol class="places">
              {order.map(({ player, index, place }) => (
                <li key={index} class={index === seat ? "own" : ""}>
                  <span class="figure">{ordinal(place)}</span>
                  <Avatar player={player} />
                  <b class="one-line">{player.name}</b>
                  {index === seat && <span class="badge">{t("you")}</span>}
                  {noteOn(index) && <span class="badge danger">{noteOn(index)}</span>}
                  <span class="muted small">{module.score?.(frame.view, index)}</span>
                </li>
              ))}
            </ol>
          )}
          {frame.restored && places && <p class="notice small">{RESTORED}</p>}
          <Alarm check={check} />
          <QueueNotice />
          <Slot name="result" props={{ frame, game }} />
          {frame.origin === "night" ? <BackToNight /> : <Rematch frame={frame} />}
          <div class="row">
            <a class="button" href={`/m/${frame.id}/replay/`}>
              {t("Replay")}
            </a>
            {seat !== null && <CheckButton frame={frame} check={check} />}
            {seat !== null && players.some(({ kind }, index) => index !== seat && PEOPLE.includes(kind)) && (
              <a class="button challenge" href={`/new/?game=${frame.game}&after=${frame.id}`}>
                {t("Challenge")}
              </a>
            )}
            <a class="button" href={league || "/"}>
              {league ? t("League") : t("Home")}
            </a>
          </div>
        </div>
      </section>
    </div>
  );
}
