import { useApi } from "../core/api";
import { t, tn } from "../core/language";
import type { NightListing, Nights } from "../core/wire";
import { inWords } from "../core/zone";
import { StartsIn } from "../table/time";
import { Icon } from "../ui/Icon";

const FRESHNESS = { subject: "nights", fallback: 30000 };
const ON_THE_HOME_PAGE = 3;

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

/** Lists the viewer's own nights and the next tournaments. */
export function NightsAtHome({ first }: { first: Nights }) {
  const any = first.mine.length + first.tournaments.length > 0;
  const { mine, tournaments } = useApi<Nights>(any ? "nights/" : null, FRESHNESS, first).data ?? first;
  const nights = [...mine.slice(0, ON_THE_HOME_PAGE), ...tournaments.slice(0, ON_THE_HOME_PAGE)];
  return nights.length ? (
    <section class="panel my-tables" aria-label={t("Nights and tournaments")}>
      <NightList nights={nights} />
    </section>
  ) : null;
}
