import { t } from "../core/language";
import type { GameInfo } from "../core/protocol";
import { Emblem } from "../ui/Emblem";
import { useTask } from "../ui/useTask";
import { playBot, preferredBots } from "./playBot";
import { playWithFriends } from "./playWithFriends";
import { houseRules, nameOf, ownRules, sameRules, tidied } from "./ruleSets";

/** Names the rules that "Play now" deals, unless they are the plain game. */
function Dealt({ game }: { game: GameInfo }) {
  const own = ownRules(game);
  const dealt = own ?? houseRules(game);
  if (sameRules(dealt, tidied(game, {}))) return null;
  const name = { name: nameOf(game, dealt) };
  return (
    <p class="dealt small muted">
      {own ? t("Your last rules: {name}", name) : t("Played here: {name}", name)}
    </p>
  );
}

export function PlayNow({ game }: { game: GameInfo }) {
  const [busy, run] = useTask();
  return (
    <div class="play-buttons">
      <Dealt game={game} />
      <button
        type="button"
        class="button primary"
        aria-label={t("Play now: {game}", { game: game.title })}
        aria-disabled={busy}
        onClick={() => run(() => playBot(game, { bots: preferredBots() }))}
      >
        {t("Play now")}
      </button>
      <button
        type="button"
        class="button"
        aria-label={t("With friends: {game}", { game: game.title })}
        aria-disabled={busy}
        onClick={() => run(() => playWithFriends(game))}
      >
        {t("With friends")}
      </button>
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
