// Adding players who have no phone, and what can be done for them afterwards.

import { useState } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import type { Night, NightRow, Participant, PlayersLink } from "../core/wire";
import type { ClubToPlayIn } from "../pages/ruleSets";
import { Icon } from "../ui/Icon";
import { LinkToCopy } from "../ui/LinkToCopy";
import { TaskButton } from "../ui/TaskButton";
import { showError, toast } from "../ui/toast";
import { NameForm } from "./NameForm";
import type { Send } from "./useNight";

const add = ({ id }: Night, name: string) =>
  api<Participant>(`nights/${id}/players/`, "POST", { name }).then((added) =>
    toast(t("{player} has joined", { player: added.name })),
  );

export const ADD_BY_NAME = t("Add by name");

/** The form stays ready for the next name while one is being sent. */
export function AddByName({ night, club }: { night: Night; club: ClubToPlayIn | null }) {
  const here = night.standings.filter(({ state }) => state === "in").map(({ name }) => name);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const field = (event.target as HTMLFormElement).elements.namedItem("name") as HTMLInputElement;
    const name = field.value;
    field.value = "";
    field.focus();
    add(night, name).catch((error) => {
      field.value ||= name;
      showError(error);
    });
  }
  return (
    <>
      <p class="help">
        {t("This is for someone with no phone. You keep their score, or they play on your phone.")}
      </p>
      <form class="renaming" onSubmit={submit}>
        <label class="field">
          {t("Their name")}
          <input name="name" required maxLength={20} autocomplete="off" autocapitalize="words" />
        </label>
        <button type="submit" class="button primary">
          {t("Add")}
        </button>
      </form>
      <div class="row">
        {club?.names
          .filter((name) => !here.includes(name))
          .map((name) => (
            <TaskButton key={name} label={name} task={() => add(night, name)} />
          ))}
      </div>
    </>
  );
}

function HandOver({ row: { username, name } }: { row: NightRow }) {
  const [link, setLink] = useState<PlayersLink>();
  if (!link)
    return (
      <TaskButton
        label={t("Hand the name over")}
        task={() => api<PlayersLink>(`me/players/${username}/link/`, "POST").then(setLink)}
      />
    );
  return (
    <>
      <p>
        {t("Whoever opens this link becomes {name}. It works once, within {days} days.", {
          name,
          days: link.days,
        })}
      </p>
      <img class="pairing-code" src={link.qr} alt={t("QR code of the link")} width="180" height="180" />
      <LinkToCopy link={link.url} label={t("The link")} />
    </>
  );
}

interface Props {
  night: Night;
  send: Send;
  row: NightRow;
  onClose(): void;
}

export const looksAfter = ({ me }: Night, row: NightRow) => !!me && row.managed_by === me.username;

export function ManagedControls({ night, send, row, onClose }: Props) {
  if (!row.managed_by) return null;
  const mine = looksAfter(night, row);
  const going = night.status !== "finished";
  const manager = night.standings.find(({ username }) => username === row.managed_by)?.name;
  // A change of name is not announced to the night, so it is fetched.
  const rename = (name: string) =>
    api(`me/players/${row.username}/`, "PATCH", { name })
      .then(() => send("", undefined, "GET"))
      .then(onClose);
  const act = (path: string) => () => send(path, { player: row.username }).then(onClose);
  return (
    <>
      <p class="help">
        <Icon name="people" />{" "}
        {mine
          ? t("They have no phone, and you look after them.")
          : manager && !row.stranded
            ? t("They have no phone, and {name} looks after them.", { name: manager })
            : t("They have no phone.")}
      </p>
      {going && row.stranded && !mine && (
        <TaskButton
          label={t("Let them play on my phone")}
          look="primary"
          task={() => add(night, row.username).then(onClose)}
        />
      )}
      {going && (mine || night.me?.organiser) && row.state !== "in" && (
        <TaskButton label={t("Deal them in")} look="primary" task={act("join/")} />
      )}
      {going && mine && row.state === "in" && (
        <TaskButton label={t("They sit the next game out")} task={act("rest/")} />
      )}
      {going && mine && row.state !== "left" && (
        <TaskButton
          label={t("They have gone home")}
          warning={t("They forfeit a match that they are playing, keep their points, and can come back.")}
          task={act("leave/")}
        />
      )}
      {mine && (
        <>
          <NameForm label={t("Their name")} button={t("Save")} value={row.name} task={rename} />
          <HandOver row={row} />
        </>
      )}
    </>
  );
}
