// The end of the evening: its picture, its best moments, and the ways to go on.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../core/api";
import { goTo } from "../core/idempotency";
import { t } from "../core/language";
import type { Club } from "../core/wire";
import { Moments } from "../nights/Podium";
import { loserTitle } from "../nights/words";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { drawSummary } from "./picture";
import { choose } from "./Setup";
import { Tally } from "./Tally";
import { type Acting, isAtTable, rowsOf, type Table } from "./table";

function Picture({ table }: { table: Table }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  // Safari shares only within the tap itself, so the file is made beforehand.
  const [picture, setPicture] = useState<{ file: File; url: string }>();
  useLayoutEffect(() => {
    let url = "";
    if (canvas.current) drawSummary(canvas.current, table);
    canvas.current?.toBlob((blob) => {
      const file = new File(blob ? [blob] : [], "evening.png", { type: "image/png" });
      url = URL.createObjectURL(file);
      setPicture({ file, url });
    });
    return () => URL.revokeObjectURL(url);
  }, [JSON.stringify([table.name, table.loser, rowsOf(table)])]);

  const files = picture && [picture.file];
  const { loser } = table;
  return (
    <>
      <canvas ref={canvas} class="summary-picture">
        <Tally table={table} />
        {loser && <p>{`${loserTitle(loser, table)}: ${loser.name}`}</p>}
      </canvas>
      {files && navigator.canShare?.({ files }) ? (
        // Closing the share sheet rejects the promise.
        <button
          type="button"
          class="button primary large"
          onClick={() => navigator.share({ files }).catch(() => {})}
        >
          <Icon name="share" />
          {t("Share the picture")}
        </button>
      ) : (
        <a class="button primary large" href={picture?.url} download="evening.png">
          <Icon name="download" />
          {t("Save the picture")}
        </a>
      )}
    </>
  );
}

/** A table that was never given a name lends the club its founder's. */
function clubName({ name, friends, standings, me }: Table): string {
  const own = standings.find(({ username }) => username === me?.username)?.name ?? "";
  return friends.named ? name : t("{name} and friends", { name: own });
}

export function Summary(props: Acting) {
  const { table, games } = props;
  const { club, friends } = table;
  const mayAct = isAtTable(table) && !table.closed;
  const found = () =>
    api<Club>(`nights/${table.id}/club/`, "POST", { name: clubName(table) }).then(({ id }) =>
      goTo(`/c/${id}/`),
    );
  return (
    <div class="lobby summary">
      <section class="stack" aria-label={t("Summary")}>
        {table.closed && <p class="notice error">{t("A moderator has closed this table.")}</p>}
        {friends.played ? (
          <Picture table={table} />
        ) : (
          <p class="panel">{t("This evening ended before any game did.")}</p>
        )}
      </section>
      <div class="panel stack">
        {club?.id && (
          <a class="button" href={`/c/${club.id}/`}>
            <Icon name="people" />
            {club.name}
          </a>
        )}
        {mayAct && !club && friends.played > 0 && (
          <>
            <TaskButton label={t("Make this a club")} task={found} />
            <p class="help">{t("A club keeps these results, and adds your next evenings to them.")}</p>
          </>
        )}
        {mayAct && table.may_add_round && (
          <TaskButton label={t("Play on")} task={() => choose(props, friends.next)} />
        )}
        <a class="button quiet" href="/">
          {t("Home")}
        </a>
        {table.moments.length > 0 && <h2>{t("Best moments")}</h2>}
        {table.moments.length > 0 && <Moments night={table} games={games} linked />}
      </div>
    </div>
  );
}
