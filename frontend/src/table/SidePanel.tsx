// The log and the features' panels: beside the table on a wide screen, and a sheet over it on a phone.

import features from "discovered:features";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MatchProps, PanelProps } from "../core/extension";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { say } from "../core/words";
import { Icon, type IconName } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import { useListener } from "../ui/useListener";
import { useMedia, WIDE } from "../ui/useMedia";
import type { LogEntry } from "./useMatch";

const NEAR_THE_END = 60;

export interface Panel {
  label: string;
  icon: IconName;
  /** A narrow phone has no room for this panel's button. It is then reached by its tab. */
  minor?: boolean;
  /** This is called even while the panel is out of sight. */
  body(state: Omit<PanelProps, keyof MatchProps>): ComponentChildren;
}

export const logPanel = (frame: Pick<Frame, "players">, log: LogEntry[]): Panel => ({
  label: t("Log"),
  icon: "list",
  minor: true,
  body: ({ visible }) => visible && <Log frame={frame} log={log} />,
});

export const featurePanels = (props: MatchProps): Panel[] =>
  Object.values(features)
    .flatMap(({ panel }) => panel ?? [])
    .map(({ label, icon, Body }) => ({ label, icon, body: (state) => <Body {...props} {...state} /> }));

/** On a wide screen, the first panel is open until another is chosen. */
export function useSidePanel(panels: [Panel, ...Panel[]]) {
  const wide = useMedia(WIDE);
  const [chosen, choose] = useState<string | null>(null);
  const [unread, setUnread] = useState<Record<string, number>>({});
  const count = (label: string, value: number) =>
    setUnread((old) => (old[label] === value ? old : { ...old, [label]: value }));
  return { panels, wide, tab: chosen ?? (wide ? panels[0].label : null), choose, unread, count };
}

type Side = ReturnType<typeof useSidePanel>;

export function SideButtons({ side }: { side: Side }) {
  const roomy = useMedia(side.panels.length > 2 ? "(width >= 440px)" : "(width >= 390px)");
  if (side.wide) return null;
  return side.panels.map(
    ({ label, icon, minor }) =>
      (roomy || !minor) && (
        <IconButton
          key={label}
          icon={icon}
          label={label}
          count={side.unread[label]}
          onClick={() => side.choose(side.tab === label ? null : label)}
        />
      ),
  );
}

function Log({ frame, log }: { frame: Pick<Frame, "players">; log: LogEntry[] }) {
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

export function SidePanel({ side }: { side: Side }) {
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
          {side.panels.map(({ label, icon }) => (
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
      {side.panels.map(({ label, body }) => (
        <div key={label} class="side-body" hidden={side.tab !== label}>
          {body({
            visible: side.tab === label,
            setUnread: (value) => side.count(label, value),
            makeWay: () => sheet && side.choose(null),
          })}
        </div>
      ))}
    </aside>
  );
}
