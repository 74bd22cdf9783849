import { useState } from "preact/hooks";
import { t } from "../core/language";
import type { Followed } from "../core/wire";
import { useTask } from "../ui/useTask";
import { FRESHNESS, People, useFollowed } from "./People";
import { unfollow } from "./SocialButtons";

export function Following() {
  const [dropped, setDropped] = useState<string[]>([]);
  const [, run] = useTask();
  const people = useFollowed(FRESHNESS)?.filter(({ username }) => !dropped.includes(username));
  const drop = ({ username }: Followed) =>
    run(() => unfollow(username).then(() => setDropped([...dropped, username])));
  if (!people) return null;
  return (
    <section class="panel stack">
      <h2>{t("People you follow")}</h2>
      {people.length ? (
        <People people={people} onUnfollow={drop} />
      ) : (
        <p class="muted">
          {t("Nobody yet. Follow someone from their profile, or by tapping their name at a table.")}
        </p>
      )}
    </section>
  );
}
