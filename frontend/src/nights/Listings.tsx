import { t, tn } from "../core/language";
import type { NightListing } from "../core/wire";
import { inWords } from "../core/zone";
import { StartsIn } from "../table/time";
import { Icon } from "../ui/Icon";

export function NightList({ nights }: { nights: NightListing[] }) {
  return (
    <ul class="listings night-list">
      {nights.map(({ id, name, status, starts_at: start, ...night }) => (
        <li key={id}>
          <a href={`/n/${id}/`}>
            <span class={`rank ${start ? "podium" : ""}`}>
              <Icon name={start ? "trophy" : "people"} />
            </span>
            <div>
              <b>{name}</b>
              <small class="muted">
                {[
                  start ? inWords(start, "short_moment") : inWords(night.created_at, "short_day"),
                  night.weekly && t("Weekly"),
                  night.ranked && t("Rated"),
                  tn("{count} player", "{count} players", night.players),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </small>{" "}
              {status === "playing" && <span class="badge brass">{t("Playing")}</span>}
              {status === "open" && start && (
                <span class="badge brass night-clock">
                  <StartsIn at={start} />
                </span>
              )}
            </div>
            <span class={`button ${night.one_table && status !== "finished" ? "primary" : ""}`}>
              {status === "finished"
                ? t("Result")
                : start && !night.joined
                  ? t("Join")
                  : night.one_table
                    ? t("Go back")
                    : t("Go there")}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
