import { t } from "../core/language";
import type { Followed } from "../core/wire";
import { FRESHNESS, People, useFollowed } from "./People";

/** Lists, on the home page, the followed people who are on the site now. */
export function HereNow({ first }: { first: Followed[] }) {
  const here = useFollowed(FRESHNESS, first)?.filter((person) => person.here);
  if (!here?.length) return null;
  return (
    <section class="panel here-now" aria-label={t("People you follow")}>
      <People people={here} />
    </section>
  );
}
