import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../core/language";
import type { NightRow } from "../core/wire";
import { animate } from "../ui/motion";
import { points, whereabouts } from "./words";

interface Props {
  rows: NightRow[];
  me?: string;
  /** The night is over, so it no longer matters who is away. */
  final?: boolean;
  opens?(row: NightRow): boolean;
  onOpen?(row: NightRow): void;
}

/** Draws the standings. When they change, the rows slide to their new places. */
export function Standings({ rows, me, final, opens, onOpen }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const tops = useRef(new WeakMap<Element, number>()).current;
  useLayoutEffect(() => {
    const items = [...(list.current?.children ?? [])] as HTMLElement[];
    for (const [item, top] of items.map((each) => [each, each.offsetTop] as const)) {
      const moved = (tops.get(item) ?? top) - top;
      if (moved) animate(item, [{ translate: `0 ${moved}px`, offset: 0 }], { duration: 900 });
      tops.set(item, top);
    }
  }, [rows.map(({ username }) => username).join()]);
  return (
    <ol ref={list} class="standings" aria-label={t("Standings")}>
      {rows.map((row) => {
        const cells = (
          <>
            <span class={`rank figure ${row.points && row.place <= 3 ? "podium" : ""}`}>
              {row.played ? row.place : "–"}
            </span>
            <span class="who">
              <b>{row.name}</b> {row.username === me && <span class="badge">{t("you")}</span>}{" "}
              <small class="muted">{!final && whereabouts(row)}</small>
            </span>
            <small class={row.moved > 0 ? "good" : "bad"}>
              {row.moved !== 0 && `${row.moved > 0 ? "▲" : "▼"}${Math.abs(row.moved)}`}
            </small>
            <span class="figure score">{row.played > 0 && points(row.points)}</span>
          </>
        );
        return (
          <li key={row.username} class={row.username === me ? "me" : ""}>
            {opens?.(row) ? (
              <button type="button" class="piece" aria-haspopup="dialog" onClick={() => onOpen?.(row)}>
                {cells}
              </button>
            ) : (
              <div>{cells}</div>
            )}
          </li>
        );
      })}
    </ol>
  );
}
