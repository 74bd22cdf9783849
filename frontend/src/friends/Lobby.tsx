// A friends' table while it has no game to show: before the first, and for someone who has yet to join.

import { useState } from "preact/hooks";
import { t, tn } from "../core/language";
import { useCalls } from "../core/me";
import { page } from "../core/page";
import { recall } from "../core/preferences";
import type { Frame, Level } from "../core/protocol";
import { asUserOrGuest } from "../core/session";
import { ADD_BY_NAME, AddByName } from "../nights/Managed";
import { ShortCode } from "../nights/ShortCode";
import { whereabouts } from "../nights/words";
import { Avatar } from "../ui/Avatar";
import { DialogButton } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { chosenNickname, NicknameField, useNicknameForm } from "../ui/NicknameField";
import { signInLink } from "../ui/signIn";
import { showError } from "../ui/toast";
import { useTask } from "../ui/useTask";
import { InviteLink, LocalLinkWarning } from "../waiting/Invitation";
import { getReady, NextGame } from "./NextGame";
import { addBot, GameChoices, mayAddBot, RealOrNot } from "./Setup";
import { howToJoin, type Link, RowDialog, TvHelp } from "./TallyPanel";
import { type Acting, isAtTable, type Row, rowsOf } from "./table";

interface Props extends Acting, Link {
  open: Frame | undefined;
  onSetup(): void;
}

const hereNow = ({ table }: Acting) =>
  rowsOf(table)
    .filter((row) => !("state" in row) || row.state !== "left")
    .sort((one, other) => one.chair - other.chair);

function Chairs(props: Props) {
  const { table, open } = props;
  const [opened, setOpened] = useState<Row>();
  const [busy, run] = useTask();
  const seated = isAtTable(table);
  const isReady = (row: Row) => open?.players.some(({ chair, present }) => chair === row.chair && present);
  return (
    <>
      <ul class="lobby-chairs" aria-label={t("At the table")} aria-live="polite">
        {hereNow(props).map((row) => (
          <li key={row.chair}>
            <button
              type="button"
              class="piece"
              disabled={!seated}
              data-speaker={row.name}
              onClick={() => setOpened(row)}
            >
              <Avatar player={row} />
              <b class="one-line">{row.name}</b>
              <small class="muted one-line">{isReady(row) ? t("ready") : whereabouts(row)}</small>
            </button>
          </li>
        ))}
        {seated && (
          <li>
            <DialogButton
              class="piece"
              heading={ADD_BY_NAME}
              dialog={() => <AddByName night={table} club={props.club} />}
            >
              <Avatar player={{ name: "", kind: "open", chair: 0 }} />
              <span class="muted">{ADD_BY_NAME}</span>
            </DialogButton>
          </li>
        )}
        {seated && mayAddBot(props) && (
          <li>
            <button
              type="button"
              class="piece"
              aria-disabled={busy}
              onClick={() => run(() => addBot(props, recall<Level>("level", "easy")))}
            >
              <Avatar player={{ name: "", kind: "open", chair: 0 }} />
              <span class="muted">{t("Add a bot")}</span>
            </button>
          </li>
        )}
      </ul>
      {opened && <RowDialog {...props} chair={opened.chair} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function Joining({ table, send }: Props) {
  const { busy, submit } = useNicknameForm(() => send("join/"));
  const { me } = useCalls();
  if (table.me?.state === "removed")
    return <p class="notice error">{t("The host has removed you from this table.")}</p>;
  return (
    <form class="panel stack" onSubmit={submit}>
      <NicknameField />
      {!page.site.guests && (me?.guest ?? true) ? (
        <a class="button primary large" href={signInLink()}>
          {t("Sign in to play")}
        </a>
      ) : (
        <button type="submit" class="button primary large" aria-disabled={busy}>
          {t("Join the table")}
        </button>
      )}
      {table.seats[0]?.status === "playing" && (
        <p class="help">{t("You watch this game, and are dealt into the next.")}</p>
      )}
      {table.club && !table.club.joined && (
        <p class="help">{t("Joining makes you a member of {club}.", { club: table.club.name })}</p>
      )}
    </form>
  );
}

function Starting(props: Props) {
  const { table, open, onSetup } = props;
  const { busy, submit } = useNicknameForm(() => getReady(props, open));
  // The field stays while it is being typed in, although the name is saved on the way.
  const { me } = useCalls();
  const [unnamed] = useState(!chosenNickname(me));
  function saveName({ target }: Event) {
    const { name, value } = target as HTMLInputElement;
    if (name === "nickname") asUserOrGuest(async () => {}, value).catch(showError);
  }
  return (
    <form class="panel stack" onSubmit={submit} onChange={saveName}>
      {unnamed && <NicknameField />}
      <GameChoices {...props} />
      {table.seats[0]?.status === "playing" ? (
        <p>{t("Setting out the table…")}</p>
      ) : (
        <NextGame {...props} busy={busy} />
      )}
      <RealOrNot {...props} />
      <button type="button" class="button quiet" aria-haspopup="dialog" onClick={onSetup}>
        <Icon name="book" />
        {t("Rules, clock and forfeit")}
      </button>
    </form>
  );
}

function WaysIn({ table, link }: Props) {
  return (
    <div class="lobby-code">
      <img src={`/n/${table.id}/qr.svg`} alt={t("QR code of the invite link")} />
      <div>
        <h2>{t("Invite your friends")}</h2>
        <ShortCode code={table.code} />
        <p class="muted small">{howToJoin(table, link)}</p>
      </div>
    </div>
  );
}

export function Lobby(props: Props) {
  const { table, link, localLink } = props;
  const seated = isAtTable(table);
  return (
    <div class="lobby">
      <section class="baize felt">
        {seated ? (
          <WaysIn {...props} />
        ) : (
          <h2>{tn("{count} at the table", "{count} at the table", hereNow(props).length)}</h2>
        )}
        <Chairs {...props} />
      </section>
      {seated ? <Starting {...props} /> : <Joining {...props} />}
      <div class="panel stack">
        {seated && localLink && <LocalLinkWarning />}
        {seated && <InviteLink link={link} />}
        <TvHelp {...props} />
      </div>
    </div>
  );
}
