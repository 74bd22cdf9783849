// The controls of a night that only its organisers see.

import { useState } from "preact/hooks";
import { useApi } from "../core/api";
import { t, tn } from "../core/language";
import { isOver } from "../core/protocol";
import type { Night, NightRow, OrganisersLink, Participant } from "../core/wire";
import { Checkbox } from "../ui/Choices";
import { Dialog, DialogButton } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { showError } from "../ui/toast";
import { Invite } from "../waiting/Invitation";
import { looksAfter, ManagedControls } from "./Managed";
import { NameForm } from "./NameForm";
import { type Editing, RoundDialog, usualRound } from "./RoundDialog";
import { TermsFields } from "./Terms";
import type { Send } from "./useNight";
import { type NightProps, playersIn, titleOf } from "./words";

interface Props {
  night: Night;
  send: Send;
}

const changePlayer =
  (send: Send, { username }: Participant, change: object) =>
  () =>
    send(`players/${username}/`, change, "PATCH");

export const BigScreenLink = ({ night }: { night: Night }) => (
  <a class="button" href={`/n/${night.id}/screen/`} target="_blank" rel="noopener">
    <Icon name="eye" />
    {t("Big screen")}
  </a>
);

function CallTime({ night, send }: Props) {
  // The dialog remembers the round that it was opened for, so that it cannot end the next round.
  const [asked, setAsked] = useState<number>();
  const close = () => setAsked(undefined);
  const call = (now: boolean) => () => send("time/", { round: asked, now }).then(close);
  const playing = night.seats.filter((table) => !isOver(table)).length;
  return (
    <>
      <p>{tn("{count} table is still playing.", "{count} tables are still playing.", playing)}</p>
      <button type="button" class="button" onClick={() => setAsked(night.round)}>
        {t("Call time")}
      </button>
      {asked === night.round && (
        <Dialog title={t("Call time")} onClose={close}>
          <p>{t("Tables that are still playing end on their standings.")}</p>
          <TaskButton label={t("Give them a minute")} look="primary large" task={call(false)} />
          <TaskButton label={t("End them now")} look="danger" task={call(true)} />
        </Dialog>
      )}
    </>
  );
}

/** Offers the one action that an organiser is likeliest to want next. */
export function NextStep({ night, games, send, editing }: Props & NightProps & { editing: Editing }) {
  const [adding, setAdding] = useState(false);
  const [round, ready, [game]] = [night.round + 1, playersIn(night), games];
  if (night.status === "finished" && !night.may_add_round) return null;
  return (
    <section class="panel row spread next-step" aria-label={t("Running the night")}>
      {night.in_play ? (
        <CallTime night={night} send={send} />
      ) : night.status === "finished" ? (
        <button type="button" class="button wide" onClick={() => setAdding(true)}>
          {t("One more round")}
        </button>
      ) : (
        <>
          <p>{tn("{count} player is in.", "{count} players are in.", ready)}</p>
          {!night.round && <BigScreenLink night={night} />}
          <TaskButton
            label={t("Start round {round}: {game}", {
              round,
              game: titleOf(games, night.rounds[night.round]?.game),
            })}
            look={`large wide ${ready > 1 ? "primary" : ""}`}
            task={() => send("next/", { round })}
          />
        </>
      )}
      {adding && game && (
        <RoundDialog
          {...editing}
          games={games}
          first={usualRound(game, editing.club)}
          onClose={() => setAdding(false)}
        />
      )}
    </section>
  );
}

export function PlayerDialog({ night, send, row, onClose }: Props & { row: NightRow; onClose(): void }) {
  const job = night.organisers.find(({ username }) => username === row.username);
  const organises = !!night.me?.organiser && !night.closed;
  const change = (body: object) => () => changePlayer(send, row, body)().then(onClose);
  return (
    <Dialog title={row.name} onClose={onClose}>
      <ManagedControls {...{ night, send, row, onClose }} />
      {organises && row.state === "in" && night.status !== "finished" && !looksAfter(night, row) && (
        <TaskButton
          label={t("Sit them out")}
          warning={t("They forfeit a match that they are playing, keep their points, and can come back.")}
          task={change({ state: "resting" })}
        />
      )}
      {!organises ? null : job?.founder ? (
        <p>{t("They opened this night.")}</p>
      ) : (
        <>
          {!job && !row.managed_by && (
            <TaskButton label={t("Make them an organiser")} task={change({ organises: true })} />
          )}
          <TaskButton
            label={t("Remove from the night")}
            look="danger"
            warning={t(
              "They forfeit a match that they are playing, leave the standings, and cannot join again.",
            )}
            task={change({ state: "removed" })}
          />
        </>
      )}
    </Dialog>
  );
}

function InviteOrganisers({ night, localLink }: { night: Night; localLink: boolean }) {
  const { data: link, error } = useApi<OrganisersLink>(`nights/${night.id}/organisers/`);
  return link ? (
    <Invite
      code={`/n/${night.id}/qr.svg?organisers`}
      link={link.url}
      localLink={localLink}
      title={t("For organisers only")}
    >
      {t("Whoever scans this can run the night. So can you, from your phone.")}
    </Invite>
  ) : (
    <p class="bad">{error?.message}</p>
  );
}

export function Settings({ night, send, localLink }: Props & { localLink: boolean }) {
  // A new clock alone would also turn the clock on for shared phones.
  const change = (changed: object) => send("", { always_timed: night.always_timed, ...changed }, "PATCH");
  return (
    <>
      <section class="panel stack">
        {!night.name_locked && (
          <NameForm
            label={t("Name")}
            button={t("Save")}
            value={night.name}
            task={(name) => change({ name })}
          />
        )}
        {night.status !== "finished" && (
          <TermsFields terms={night} onChange={(changed) => change(changed).catch(showError)} />
        )}
        {night.status !== "finished" && night.standings.some((row) => row.managed_by) && (
          <Checkbox
            label={t("Use the clock on shared phones too")}
            help={t("While a phone is passed round, there is none unless you want one.")}
            checked={night.always_timed}
            onChange={(on) => change({ always_timed: on }).catch(showError)}
          />
        )}
      </section>
      <section class="panel stack">
        <h2>{t("Organisers")}</h2>
        <ul class="people">
          {night.organisers.map((each) => (
            <li key={each.username}>
              <b>{each.name}</b>
              {!each.founder && (
                <TaskButton
                  label={t("Take the job away")}
                  warning={t("The organisers’ link and its code are replaced too.")}
                  task={changePlayer(send, each, { organises: false })}
                />
              )}
            </li>
          ))}
          {night.removed.map((each) => (
            <li key={each.username}>
              <b>{each.name}</b> <span class="badge danger">{t("removed")}</span>
              <TaskButton label={t("Let them back")} task={changePlayer(send, each, { state: "left" })} />
            </li>
          ))}
        </ul>
        <DialogButton
          heading={t("Share the job")}
          dialog={() => <InviteOrganisers night={night} localLink={localLink} />}
        >
          {t("Share the job")}
        </DialogButton>
        {night.status !== "finished" && (
          <TaskButton
            label={t("End the night")}
            look="danger"
            warning={t(
              "Tables that are still playing end on their standings, and the other rounds are dropped.",
            )}
            task={() => send("finish/")}
          />
        )}
      </section>
    </>
  );
}
