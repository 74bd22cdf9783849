import { useEffect, useState } from "preact/hooks";
import { subscribe } from "../core/connection";
import { t, tn } from "../core/language";
import { useMessage } from "../core/messages";
import { usePreference } from "../core/preferences";
import type { GameInfo, Tagged } from "../core/protocol";
import { listOf, stopwatch } from "../core/words";
import { inWords } from "../core/zone";
import { playBot } from "../pages/playBot";
import { termsOf } from "../table/phrases";
import { Choices } from "../ui/Choices";
import { Emblem } from "../ui/Emblem";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/pieces";
import { useTask } from "../ui/useTask";
import { HELD } from "./QueueWatch";
import { askQueue, isQueued, type Ticket, useTicket, useTicketAge } from "./ticket";

interface Offer {
  game: GameInfo;
  preset: string;
  clock: number;
  rating: number | null;
}

const SIZES: [number, string][] = [
  [4, t("Up to four players")],
  [2, t("One on one")],
];

/** Returns how many people wait for each game, from the ticket or the socket, whichever is newer. */
function useWaiting(ticket?: Ticket): Ticket["waiting"] {
  const [heard, setHeard] = useState<{ since?: Ticket; waiting: Ticket["waiting"] }>();
  useEffect(() => subscribe({ type: "watch_queue" }), []);
  useMessage<Tagged & Pick<Ticket, "waiting">>("queue_sizes", ({ waiting }) =>
    setHeard({ since: ticket, waiting }),
  );
  return (heard?.since === ticket ? heard : ticket)?.waiting ?? {};
}

function Waiting({ ticket, offers }: { ticket: Ticket; offers: Offer[] }) {
  const [busy, run] = useTask();
  const age = useTicketAge();
  const games = offers.map(({ game }) => game).filter(({ key }) => ticket.games.includes(key));
  const others = games.map(({ key, title }) =>
    t("{count} for {game}", { count: Math.max(0, (ticket.waiting[key] ?? 1) - 1), game: title }),
  );
  return (
    <section class="panel felt stack queue-waiting">
      <Logo />
      <h2 aria-live="polite">{ticket.held ? HELD : t("Looking for a table…")}</h2>
      <p class="figure">{stopwatch((ticket.waited ?? 0) + age)}</p>
      <p>{t("Others waiting: {counts}.", { counts: listOf(others) })}</p>
      {ticket.put_back && <p>{t("Your last pairing fell through, so you are back at the front.")}</p>}
      <div class="row">
        {games.slice(0, ticket.held ? 0 : 1).map((game) => (
          <button
            key={game.key}
            type="button"
            class="button primary"
            aria-disabled={busy}
            onClick={() => run(() => playBot(game))}
          >
            <Icon name="bot" />
            {t("Play a bot meanwhile")}
          </button>
        ))}
        <button
          type="button"
          class="button"
          aria-disabled={busy}
          onClick={() => run(() => askQueue("DELETE"))}
        >
          {t("Leave the queue")}
        </button>
      </div>
    </section>
  );
}

export function Queue({ offers }: { offers: Offer[] }) {
  const ticket = useTicket();
  const [unwanted, setUnwanted] = usePreference<string[]>("unranked", []);
  const [size, setSize] = usePreference("rankedSize", 4);
  const [busy, run] = useTask();
  const waiting = useWaiting(ticket);
  if (ticket && isQueued(ticket)) return <Waiting ticket={{ ...ticket, waiting }} offers={offers} />;

  const games = offers.map(({ game }) => game.key).filter((key) => !unwanted.includes(key));
  const toggle = (key: string) =>
    setUnwanted(games.includes(key) ? [...unwanted, key] : unwanted.filter((other) => other !== key));
  const ban = ticket?.ban;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    run(() => askQueue("POST", { games, max_players: size }));
  }

  return (
    <form class="panel stack" onSubmit={submit}>
      {ticket?.status === "playing" && (
        <a class="button primary" href={`/m/${ticket.match}/`}>
          {t("Back to your ranked match")}
        </a>
      )}
      <fieldset class="queue-games">
        <legend>
          {t("What will you play?")} <span class="help">{t("The more you tick, the shorter the wait.")}</span>
        </legend>
        {offers.map(({ game, rating, ...terms }) => (
          <label key={game.key}>
            <input type="checkbox" checked={games.includes(game.key)} onChange={() => toggle(game.key)} />
            <div class="felt">
              <Emblem game={game.key} />
            </div>
            <span>
              {game.title}
              <span class="help">{termsOf(terms, game)}</span>
              <span class="help">
                {tn("{count} waiting", "{count} waiting", waiting[game.key] ?? 0)}
                {rating && ` · ${t("you are rated {rating}", { rating: String(rating) })}`}
              </span>
            </span>
          </label>
        ))}
      </fieldset>
      <Choices label={t("Table")} choices={SIZES} value={size} onChange={setSize} />
      {ban && (
        <p class="notice error">
          {ban.reason} {t("You can queue again from {time}.", { time: inWords(ban.until) })}
        </p>
      )}
      <button
        type="submit"
        class="button primary large"
        disabled={!games.length || !!ban}
        aria-disabled={busy}
      >
        {t("Find a match")}
      </button>
    </form>
  );
}
