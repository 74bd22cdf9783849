import { usePreference } from "../core/preferences";
import type { GameInfo } from "../core/protocol";
import { listOf } from "../core/words";
import { inWords } from "../core/zone";
import { Emblem, playBot } from "../pages/GameTile";
import { termsOf } from "../table/phrases";
import { Choices } from "../ui/Choices";
import { Icon } from "../ui/Icon";
import { Logo } from "../ui/pieces";
import { useTask } from "../ui/useTask";
import { askQueue, isQueued, type Ticket, useTicket } from "./ticket";

interface Offer {
  game: GameInfo;
  preset: string;
  clock: number;
  rating: number | null;
}

const SIZES: [number, string][] = [
  [4, "Up to four players"],
  [2, "One on one"],
];

const stopwatch = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

function Waiting({ ticket, offers }: { ticket: Ticket; offers: Offer[] }) {
  const [busy, run] = useTask();
  const games = offers.map(({ game }) => game).filter(({ key }) => ticket.games.includes(key));
  const others = games.map(({ key, title }) => `${Math.max(0, (ticket.waiting[key] ?? 1) - 1)} for ${title}`);
  return (
    <section class="panel felt stack queue-waiting">
      <Logo />
      <h2 aria-live="polite">Looking for a table…</h2>
      <p class="figure">{stopwatch(ticket.waited ?? 0)}</p>
      <p>Others waiting: {listOf(others)}.</p>
      {ticket.put_back && <p>Your last pairing fell through, so you are back at the front.</p>}
      <div class="row">
        {games.slice(0, 1).map((game) => (
          <button
            key={game.key}
            type="button"
            class="button primary"
            aria-disabled={busy}
            onClick={() => run(() => playBot(game))}
          >
            <Icon name="bot" />
            Play a bot meanwhile
          </button>
        ))}
        <button
          type="button"
          class="button"
          aria-disabled={busy}
          onClick={() => run(() => askQueue("DELETE"))}
        >
          Leave the queue
        </button>
      </div>
    </section>
  );
}

export function Queue({ offers }: { offers: Offer[] }) {
  const ticket = useTicket(true);
  const [unwanted, setUnwanted] = usePreference<string[]>("unranked", []);
  const [size, setSize] = usePreference("rankedSize", 4);
  const [busy, run] = useTask();
  if (ticket && isQueued(ticket)) return <Waiting ticket={ticket} offers={offers} />;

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
          Back to your ranked match
        </a>
      )}
      <fieldset class="queue-games">
        <legend>
          What will you play? <span class="help">The more you tick, the shorter the wait.</span>
        </legend>
        {offers.map(({ game, rating, ...terms }) => (
          <label key={game.key}>
            <input type="checkbox" checked={games.includes(game.key)} onChange={() => toggle(game.key)} />
            <div class="felt">
              <Emblem game={game.key} />
            </div>
            <span>
              {game.title}
              <span class="help">{termsOf({ ...terms, ranked: false, house_rules: false }, game)}</span>
              <span class="help">
                {ticket?.waiting[game.key] ?? 0} waiting{rating && ` · you are rated ${rating}`}
              </span>
            </span>
          </label>
        ))}
      </fieldset>
      <Choices label="Table" choices={SIZES} value={size} onChange={setSize} />
      {ban && (
        <p class="notice error">
          {ban.reason} You can queue again from {inWords(ban.until)}.
        </p>
      )}
      <button
        type="submit"
        class="button primary large"
        disabled={!games.length || !!ban}
        aria-disabled={busy}
      >
        Find a match
      </button>
    </form>
  );
}
