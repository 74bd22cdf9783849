// The log and the features' panels: beside the table on a wide screen, and a sheet over it on a phone.

import features from "discovered:features";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import { say } from "../core/words";
import { Icon, type IconName } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import { useListener } from "../ui/useListener";
import { useMedia, WIDE } from "../ui/useMedia";
import type { LogEntry } from "./useMatch";

const PANELS = Object.values(features).flatMap(({ panel }) => panel ?? []);
const LOG = t("Log");
const TABS: { label: string; icon: IconName }[] = [{ label: LOG, icon: "list" }, ...PANELS];
const NEAR_THE_END = 60;

export function useSidePanel() {
  const wide = useMedia(WIDE);
  const [chosen, choose] = useState<string | null>(null);
  const [unread, setUnread] = useState<Record<string, number>>({});
  const count = (label: string, value: number) =>
    setUnread((old) => (old[label] === value ? old : { ...old, [label]: value }));
  return { wide, tab: chosen ?? (wide ? LOG : null), choose, unread, count };
}

type Side = ReturnType<typeof useSidePanel>;

export function SideButtons({ side }: { side: Side }) {
  if (side.wide) return null;
  return TABS.map(({ label, icon }) => (
    <IconButton
      key={label}
      icon={icon}
      label={label}
      count={side.unread[label]}
      onClick={() => side.choose(side.tab === label ? null : label)}
    />
  ));
}

function Log({ frame, log }: Pick<MatchProps, "frame"> & { log: LogEntry[] }) {
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [log]);
  function onScroll({ currentTarget: box }: { currentTarget: Element }) {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END;
  }
  if (!log.length) return <p class="empty">{t("Every move will be written here.")}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
    <ol ref={list} class="log" tabIndex={0} aria-label={t("Moves so far")} onScroll={onScroll}>
      {log.map(({ seq, log }) => (
        <li key={seq}>{say(log.join(" "), frame.players)}</li>
      ))}
    </ol>
  );
}

export function SidePanel({ frame, game, log, side }: MatchProps & { log: LogEntry[]; side: Side }) {
  const panel = useRef<HTMLElement>(null);
  const sheet = !side.wide && side.tab !== null;
  useListener("keydown", ({ key }) => key === "Escape" && sheet && side.choose(null));
  useLayoutEffect(() => {
    if (!sheet) return;
    const opener = document.activeElement as HTMLElement | null;
    panel.current?.focus();
    return () => opener?.focus();
  }, [sheet]);

  return (
    <aside
      ref={panel}
      class="side sheet"
      hidden={side.tab === null}
      tabIndex={-1}
      aria-label={t("Log and chat")}
    >
      <div class="side-tabs">
        <div class="tabs">
          {TABS.map(({ label, icon }) => (
            <button
              key={label}
              type="button"
              aria-pressed={side.tab === label}
              onClick={() => side.choose(label)}
            >
              <Icon name={icon} />
              {label}
              {side.unread[label] ? <span class="badge danger">{side.unread[label]}</span> : null}
            </button>
          ))}
        </div>
        {sheet && <IconButton icon="close" label={t("Close")} onClick={() => side.choose(null)} />}
      </div>
      {side.tab === LOG && <Log frame={frame} log={log} />}
      {PANELS.map(({ label, Body }) => (
        <div key={label} class="side-body" hidden={side.tab !== label}>
          <Body
            frame={frame}
            game={game}
            visible={side.tab === label}
            setUnread={(value) => side.count(label, value)}
          />
        </div>
      ))}
    </aside>
  );
}
