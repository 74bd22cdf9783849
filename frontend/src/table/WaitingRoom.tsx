import "./waiting.css";
import { api } from "../core/api";
import type { MatchProps } from "../core/extension";
import { LEVELS } from "../core/levels";
import { page } from "../core/page";
import { usePreference } from "../core/preferences";
import type { Frame, Level } from "../core/protocol";
import { introduce } from "../core/session";
import { plural } from "../core/words";
import { Avatar } from "../ui/Avatar";
import { Choices } from "../ui/Choices";
import { copyLink } from "../ui/copy";
import { Icon } from "../ui/Icon";
import { NicknameField, nicknameIn } from "../ui/NicknameField";
import { toast } from "../ui/toast";
import { useTask } from "../ui/useTask";
import { TableRules } from "./TableRules";
import { useSecondsLeft } from "./time";

const post = (frame: Frame, verb: string, body?: object) => api(`matches/${frame.id}/${verb}/`, "POST", body);

function Expiry({ deadline }: { deadline: string }) {
  const left = useSecondsLeft(deadline);
  const time = left > 90 ? plural(Math.round(left / 60), "minute") : plural(left, "second");
  return <p class="muted small">The table is held for {time}.</p>;
}

function Invitation({ frame, link }: { frame: Frame; link: string }) {
  return (
    <section class="panel invitation">
      <img src={`/m/${frame.id}/qr.svg`} alt="QR code of the invite link" width="148" height="148" />
      <div class="stack">
        <h2>Invite your friends</h2>
        <p class="muted small">
          Let them scan this, or send the link.{" "}
          {frame.private ? "Nobody else can find this table." : "It is also listed on the home page."}
        </p>
      </div>
      <div class="row">
        <input
          readOnly
          value={link}
          aria-label="Invite link"
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="button primary" onClick={() => copyLink(link)}>
          <Icon name="copy" />
          Copy
        </button>
        {"share" in navigator && (
          // Closing the share sheet rejects the promise.
          <button
            type="button"
            class="button square"
            aria-label="Share"
            onClick={() => navigator.share({ url: link }).catch(() => {})}
          >
            <Icon name="share" />
          </button>
        )}
      </div>
    </section>
  );
}

function HostControls({ frame, game }: MatchProps) {
  const [level, setLevel] = usePreference<Level>("level", "easy");
  const [busy, run] = useTask();
  const present = frame.players.filter((player) => player.present).length;
  const start = (fill: Level | null) => run(() => post(frame, "start", { fill }));
  return (
    <section class="panel stack">
      <h2>Don’t want to wait?</h2>
      {present >= game.min_seats && (
        <button type="button" class="button primary" aria-disabled={busy} onClick={() => start(null)}>
          Start with the {present} who are here
        </button>
      )}
      <Choices label="Bots’ level" hideLabel choices={LEVELS} value={level} onChange={setLevel} />
      <button type="button" class="button" aria-disabled={busy} onClick={() => start(level)}>
        <Icon name="bot" />
        Fill the seats with bots
      </button>
    </section>
  );
}

function JoinForm({ frame }: { frame: Frame }) {
  const [busy, run] = useTask();
  async function join(nickname: string) {
    await introduce(nickname);
    await post(frame, "join");
    location.reload(); // the socket and the page must learn who this now is
  }
  function submit(event: SubmitEvent) {
    const nickname = nicknameIn(event);
    run(() => join(nickname));
  }
  return (
    <form class="panel stack" onSubmit={submit}>
      <h2>There’s a seat for you</h2>
      <NicknameField />
      <button type="submit" class="button primary large" aria-disabled={busy}>
        Take a seat
      </button>
    </form>
  );
}

function SeatedControls({ frame }: { frame: Frame }) {
  const [busy, run] = useTask();
  function rename(event: SubmitEvent) {
    const nickname = nicknameIn(event);
    run(() => introduce(nickname).then(() => toast("Nickname saved.")));
  }
  const leave = () => run(() => post(frame, "resign").then(() => location.assign("/")));
  return (
    <section class="panel stack">
      {!page.hasAccount && (
        <form class="renaming" onSubmit={rename}>
          <NicknameField />
          <button type="submit" class="button" aria-disabled={busy}>
            Save
          </button>
        </form>
      )}
      <button type="button" class="button" onClick={leave}>
        {frame.host ? "Close the table" : "Leave the table"}
      </button>
    </section>
  );
}

export function WaitingRoom({ frame, game, link }: MatchProps & { link: string }) {
  const { players, me } = frame;
  const seated = me !== null && players[me]?.present;
  const vacancy = players.some(({ kind }) => kind === "open");
  const missing = players.filter(({ present }) => !present).length;
  return (
    <div class="waiting">
      <section class="baize felt">
        <h2 aria-live="polite">Waiting for {plural(missing, "more player")}</h2>
        <ul>
          {players.map((player, chair) => (
            <li key={chair} class={player.present ? "" : "muted"}>
              <Avatar player={player} seat={chair} />
              <b>{player.kind === "open" ? "Free seat" : player.name}</b>
              <small>
                {chair === me ? "you" : !player.present && player.kind !== "open" && "on their way"}
              </small>
            </li>
          ))}
        </ul>
        {frame.deadline && <Expiry deadline={frame.deadline} />}
      </section>
      <div class="stack">
        {!seated && (vacancy || me !== null) && <JoinForm frame={frame} />}
        {seated && vacancy && <Invitation frame={frame} link={link} />}
        {frame.host && !frame.ranked && <HostControls frame={frame} game={game} />}
        {seated && <SeatedControls frame={frame} />}
      </div>
      <section class="panel stack">
        <h2>The rules at this table</h2>
        <TableRules frame={frame} game={game} />
      </section>
    </div>
  );
}

export function CalledOff({ frame }: { frame: Frame }) {
  return (
    <div class="waiting closed">
      <section class="panel stack">
        <h2>This table has closed</h2>
        <p>{frame.reason_text}</p>
        <a class="button primary large" href={frame.ranked ? "/ranked/" : `/new/?game=${frame.game}`}>
          {frame.ranked ? "Back to the queue" : "Set up a new table"}
        </a>
      </section>
    </div>
  );
}
