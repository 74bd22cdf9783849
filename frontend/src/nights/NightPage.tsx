import { useLayoutEffect, useState } from "preact/hooks";
import { ReportButton } from "../chat/ReportAndBlock";
import { useApi } from "../core/api";
import { crowd } from "../core/crowd";
import { t } from "../core/language";
import type { GameInfo } from "../core/protocol";
import type { ClubToPlayIn } from "../pages/ruleSets";
import { LOST } from "../table/matchClient";
import { Choices } from "../ui/Choices";
import { DialogButton } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useHash } from "../ui/useHash";
import { Invite } from "../waiting/Invitation";
import { KeepAwake } from "./KeepAwake";
import { ADD_BY_NAME, AddByName } from "./Managed";
import { NightClock } from "./NightClock";
import { BigScreenLink, NextStep, PlayerDialog, Settings } from "./OrganiserControls";
import { AcceptOrganiserRole, OwnPlace } from "./OwnPlace";
import { Moments, Podium } from "./Podium";
import { Programme } from "./Programme";
import { RealGames } from "./RealGames";
import type { Editing } from "./RoundDialog";
import { hostOf, ShortCode } from "./ShortCode";
import { Standings } from "./Standings";
import { Tables } from "./Tables";
import { useNight } from "./useNight";
import { useOwnTable } from "./useOwnTable";
import { type NightProps, progress } from "./words";

type Tab = "standings" | "tables" | "programme" | "settings";

interface Props extends NightProps {
  club: ClubToPlayIn | null;
  /** Many phones were opening the page when it was drawn. */
  rush: boolean;
  link: string;
  localLink: boolean;
}

/** Draws the page that a night's QR code leads to, for players and organisers alike. */
export function NightPage({ night: first, games: given, club, rush, link, localLink }: Props) {
  const { night, send, join, offline } = useNight(first);
  [crowd.size, crowd.rush] = [night.standings.length, rush];
  const { id, me, status } = night;
  const hash = useHash();
  const [chosen, setTab] = useState<Tab>("standings");
  useLayoutEffect(() => void (hash.text === "tables" && setTab("tables")), [hash]);
  const [opened, setOpened] = useState<string>();
  const organises = !!me?.organiser && !night.closed;
  // Only an organiser's page comes with the games' options.
  const { data } = useApi<{ results: GameInfo[] }>(organises && !first.me?.organiser ? "games/" : null);
  const games = data?.results ?? given;
  if (useOwnTable(night, games)) return null;

  const attends = organises || ["in", "resting", "missed"].includes(me?.state ?? "");
  const finished = status === "finished";
  const tabs: [Tab, string][] = [["standings", t("Standings")]];
  if (night.round) tabs.push(["tables", t("Tables")]);
  tabs.push(["programme", t("Rounds")]);
  if (organises) tabs.push(["settings", t("Settings")]);
  const tab = tabs.some(([key]) => key === chosen) ? chosen : "standings";
  const row = night.standings.find(({ username }) => username === opened);
  const editing: Editing = {
    club,
    save: ({ id, ...round }) => (id ? send(`rounds/${id}/`, round, "PATCH") : send("rounds/", round)),
    drop: ({ id }) => send(`rounds/${id}/`, {}, "DELETE"),
  };
  const shown = { night, games };
  return (
    <div class="night" data-status={status} data-round={night.round}>
      <header class="panel felt">
        <h1>{night.name}</h1>
        <p>
          <span role="status">{progress(shown)}</span> <NightClock night={night} />
        </p>
        {finished && <Podium {...shown} />}
      </header>
      <div class="stack">
        {offline && <p class="notice error">{LOST}</p>}
        <AcceptOrganiserRole night={night} send={send} />
        {organises && <NextStep {...shown} send={send} editing={editing} />}
        {!finished && <OwnPlace night={night} send={send} join={join} />}
        {!finished && me?.state === "in" && <KeepAwake />}
        {finished && night.moments.length > 0 && (
          <section class="panel stack">
            <h2>{t("Best moments")}</h2>
            <Moments {...shown} linked />
          </section>
        )}
      </div>
      <div class="stack night-tabs">
        <Choices label={t("Show")} hideLabel choices={tabs} value={tab} onChange={setTab} />
        {tab === "standings" && (
          <section class="panel stack">
            {night.standings.length ? (
              <Standings
                rows={night.standings}
                me={me?.username}
                final={finished}
                opens={(each) => organises || (attends && !!each.managed_by)}
                onOpen={(each) => setOpened(each.username)}
              />
            ) : (
              <p class="empty">{t("Nobody yet.")}</p>
            )}
            {organises && night.standings.length > 0 && (
              <p class="help">{t("Tap a player to sit them out, remove them or share the job.")}</p>
            )}
            {attends && !finished && !night.starts_at && (
              <DialogButton heading={ADD_BY_NAME} dialog={() => <AddByName night={night} club={club} />}>
                <Icon name="plus" />
                {ADD_BY_NAME}
              </DialogButton>
            )}
            <RealGames {...shown} />
            <p class="help">
              {t(
                "A table’s winner gets 12 points, its last player none, and the others a share. Ties go to more wins, then to who beat whom.",
              )}
            </p>
          </section>
        )}
        {tab === "tables" && <Tables tables={night.seats} linked={night} />}
        {tab === "programme" && (
          <section class="panel stack">
            <Programme
              games={games}
              rounds={night.rounds}
              seated={night.round}
              inPlay={night.in_play}
              editing={organises && !finished ? editing : undefined}
            />
          </section>
        )}
        {tab === "settings" && <Settings night={night} send={send} localLink={localLink} />}
      </div>
      <div class="stack night-links">
        {!finished && (
          <Invite code={`/n/${id}/qr.svg`} link={link} localLink={localLink} title={t("Invite your friends")}>
            {t("One scan is good for the whole night.")}{" "}
            {night.code && t("Or type this code at {site}:", { site: hostOf(link) })}
            <ShortCode code={night.code} />
          </Invite>
        )}
        <div class="row">
          {!(organises && status === "open") && <BigScreenLink night={night} />}
          {night.club?.id && (
            <a class="button" href={`/c/${night.club.id}/`}>
              <Icon name="people" />
              {t("The league")}
            </a>
          )}
          {night.round > 0 && (
            <a class="button" href={`/n/${id}/standings.csv`}>
              <Icon name="download" />
              {t("CSV")}
            </a>
          )}
          {!me?.organiser && !night.starts_at && <ReportButton name={night.name} night={id} />}
        </div>
      </div>
      {row && <PlayerDialog night={night} send={send} row={row} onClose={() => setOpened(undefined)} />}
    </div>
  );
}
