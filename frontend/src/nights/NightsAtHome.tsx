import { useApi } from "../core/api";
import { t } from "../core/language";
import type { Nights } from "../core/wire";
import { NightList } from "./Listings";

const FRESHNESS = { subject: "nights", fallback: 30000 };
const ON_THE_HOME_PAGE = 3;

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
