// The panel that is always one tap away: the tally, the way in for others, and the viewer's own way out.

import { useState } from "preact/hooks";
import { Block, ReportButton } from "../chat/ReportAndBlock";
import { useApi } from "../core/api";
import { t } from "../core/language";
import type { Blocks, NightRow } from "../core/wire";
import { ADD_BY_NAME, AddByName, looksAfter, ManagedControls } from "../nights/Managed";
import { NameForm } from "../nights/NameForm";
import { RealGames } from "../nights/RealGames";
import { hostOf, ShortCode } from "../nights/ShortCode";
import { Dialog, DialogButton } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { Invite } from "../waiting/Invitation";
import { Tally } from "./Tally";
import { type Acting, isAtTable, isSittingOut, type Row, rowsOf, type Table } from "./table";

export interface Link {
  link: string;
  localLink: boolean;
}

export const howToJoin = ({ code }: Table, link: string) =>
  code
    ? t("They scan this, or type the code at {site}.", { site: hostOf(link) })
    : t("Let them scan this, or send the link.");

const Invitation = ({ table, link, localLink }: Link & { table: Table }) => (
  <Invite code={`/n/${table.id}/qr.svg`} link={link} localLink={localLink} title={t("Invite your friends")}>
    {howToJoin(table, link)}
    <ShortCode code={table.code} />
  </Invite>
);

export const TvHelp = ({ table, link }: Pick<Link, "link"> & { table: Table }) => (
  <p class="help">
    {t("Is there a TV? Open {address} on it, and type the code.", { address: `${hostOf(link)}/tv` })}{" "}
    {t("The menu can then make a phone show only its hand.")}{" "}
    <a href={`/n/${table.id}/screen/`}>{t("Use this screen as the TV")}</a>
  </p>
);

function Person({ table, send, row, onClose }: Acting & { row: NightRow; onClose(): void }) {
  const { username, name } = row;
  const blocks = useApi<Blocks>("blocks/").data?.results;
  const mine = looksAfter(table, row);
  const removable =
    table.me?.organiser && !table.organisers.some((each) => each.username === username && each.founder);
  const change = (state: string) => () => send(`players/${username}/`, { state }, "PATCH").then(onClose);
  return (
    <>
      <ManagedControls night={table} {...{ send, row, onClose }} />
      {table.me?.organiser && !mine && row.state === "in" && table.status !== "finished" && (
        <TaskButton
          label={t("Sit them out")}
          warning={t("They forfeit a match that they are playing, keep their points, and can come back.")}
          task={change("resting")}
        />
      )}
      {removable && (
        <TaskButton
          label={t("Remove from the table")}
          look="danger"
          warning={t(
            "They forfeit a match that they are playing, leave the standings, and cannot join again.",
          )}
          task={change("removed")}
        />
      )}
      {blocks && !row.managed_by && (
        <Block username={username} blocked={blocks.some((each) => each.username === username)} />
      )}
      {!mine && <ReportButton name={name} username={username} />}
    </>
  );
}

export function RowDialog({ chair, onClose, ...props }: Acting & { chair: number; onClose(): void }) {
  const { table, send } = props;
  const row = rowsOf(table).find((each) => each.chair === chair);
  if (!row) return null;
  const others = table.friends.bots.filter((bot) => bot.chair !== chair).map(({ level }) => level);
  return (
    <Dialog title={row.name} onClose={onClose}>
      {!("username" in row) ? (
        <TaskButton
          label={t("Send this bot away")}
          task={() => send("", { bots: others }, "PATCH").then(onClose)}
        />
      ) : row.username === table.me?.username ? (
        <OwnPlace {...props} />
      ) : (
        <Person {...props} row={row} onClose={onClose} />
      )}
    </Dialog>
  );
}

function OwnPlace({ table, send }: Acting) {
  const playing = table.my_match && table.seats[0]?.status === "playing";
  const real = table.seats[0]?.real;
  if (table.status === "finished") return <p>{t("This evening is over.")}</p>;
  return (
    <div class="row table-buttons">
      {isSittingOut(table) ? (
        <TaskButton key="back" label={t("Deal me in")} look="primary" task={() => send("join/")} />
      ) : (
        <TaskButton
          key="rest"
          label={playing ? t("Sit the next game out") : t("Sit out")}
          task={() => send("rest/")}
        />
      )}
      <TaskButton
        label={t("Leave the table")}
        warning={
          playing && !real
            ? t("If you are still playing, you forfeit that match. Your points so far stay.")
            : t("Your points stay, and you can come back.")
        }
        task={() => send("leave/")}
      />
    </div>
  );
}

function Hosting({ table, send }: Acting) {
  return (
    <>
      {!table.name_locked && (
        <NameForm
          label={t("The table’s name")}
          button={t("Save")}
          value={table.name}
          task={(name) => send("", { name }, "PATCH")}
        />
      )}
      {table.removed.map(({ username, name }) => (
        <TaskButton
          key={username}
          label={t("Let {name} back", { name })}
          task={() => send(`players/${username}/`, { state: "left" }, "PATCH")}
        />
      ))}
    </>
  );
}

export function TallyPanel({
  forfeit,
  onSetup,
  ...props
}: Acting & Link & { forfeit: string; onSetup(): void }) {
  const { table, send } = props;
  const [opened, setOpened] = useState<Row>();
  const seated = isAtTable(table);
  const active = seated && table.status !== "finished";
  const playing = table.seats[0]?.status === "playing";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
    <section class="stack tally-panel" tabIndex={0} aria-label={t("Tally")}>
      <Tally table={table} onOpen={seated ? setOpened : undefined} />
      <RealGames night={table} games={props.games} />
      {forfeit && <p class="notice small">{t("The loser {forfeit}", { forfeit })}</p>}
      {active && (
        <>
          <div class="row table-buttons">
            <DialogButton
              heading={table.name}
              dialog={() => (
                <>
                  <Invitation {...props} />
                  <TvHelp {...props} />
                </>
              )}
            >
              <Icon name="people" />
              {t("Invite")} <ShortCode code={table.code} />
            </DialogButton>
            <DialogButton heading={ADD_BY_NAME} dialog={() => <AddByName night={table} club={props.club} />}>
              {ADD_BY_NAME}
            </DialogButton>
            <button type="button" class="button" aria-haspopup="dialog" onClick={onSetup}>
              {t("Change the game")}
            </button>
          </div>
          <OwnPlace {...props} />
          {(table.me?.organiser || !playing) && (
            <TaskButton
              label={t("End the evening")}
              warning={
                playing
                  ? t("This game ends on its standings, and everyone sees the summary.")
                  : t("Everyone sees the summary. You can still play on after that.")
              }
              task={() => send("finish/")}
            />
          )}
        </>
      )}
      {seated && table.me?.organiser && !table.closed && <Hosting {...props} />}
      {!table.me?.organiser && <ReportButton name={table.name} night={table.id} />}
      {opened && <RowDialog {...props} chair={opened.chair} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
