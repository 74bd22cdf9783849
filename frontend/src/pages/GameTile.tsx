import { api } from "../core/api";
import { moduleOf } from "../core/games";
import { t } from "../core/language";
import { recall } from "../core/preferences";
import type { Frame, GameInfo } from "../core/protocol";
import { asSomebody, goToTable } from "../core/session";
import { useTask } from "../ui/useTask";

/** Nobody is kept waiting but a bot, and a newcomer may want to read the rules. */
const UNHURRIED = 300;

export function Emblem({ game }: { game: string }) {
  const module = moduleOf(game);
  return (
    <div class="emblem" aria-hidden="true">
      <module.Emblem />
    </div>
  );
}

export function playBot(game: GameInfo) {
  const bots = Array(game.min_seats - 1).fill(`bot:${recall("level", "easy")}`);
  const table = { game: game.key, seats: ["me", ...bots], clock: UNHURRIED };
  return asSomebody(() => api<Frame>("matches/", "POST", table).then(goToTable));
}

export function PlayNow({ game }: { game: GameInfo }) {
  const [busy, run] = useTask();
  return (
    <div class="play-buttons">
      <button
        type="button"
        class="button primary"
        aria-label={t("Play now: {game}", { game: game.title })}
        aria-disabled={busy}
        onClick={() => run(() => playBot(game))}
      >
        {t("Play now")}
      </button>
      <a
        class="button"
        href={`/new/?game=${game.key}`}
        aria-label={t("With friends: {game}", { game: game.title })}
      >
        {t("With friends")}
      </a>
    </div>
  );
}

export function GameTile({ game }: { game: GameInfo }) {
  return (
    <article class="game-tile panel">
      <div class="felt">
        <Emblem game={game.key} />
      </div>
      <div class="game-words">
        <h2>
          <a href={`/rules/${game.key}/`}>
            {game.title} <small>{t("Rules")}</small>
          </a>
        </h2>
        <p class="muted">{game.blurb}</p>
      </div>
      <PlayNow game={game} />
    </article>
  );
}
