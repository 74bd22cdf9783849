import "./social.css";
import { useState } from "preact/hooks";
import { useApi } from "../core/api";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import type { Freshness } from "../core/refetch";
import type { Followed, Follows } from "../core/wire";
import { useBan } from "../notifications/useBanners";
import { IconButton } from "../ui/IconButton";
import { useTask } from "../ui/useTask";
import { challengeLink, unfollow } from "./SocialButtons";

const FRESHNESS = { subject: "follows", fallback: 10000 };

/** Returns the people whom the viewer follows. Those who are on the site now come first. */
export function useFollowed(freshness?: Freshness): Followed[] | undefined {
  const [{ me }, ban] = [useCalls(), useBan()];
  return useApi<Follows>(me && !ban ? "follows/" : null, freshness).data?.results;
}

function People({ people, onUnfollow }: { people: Followed[]; onUnfollow?(person: Followed): void }) {
  return (
    <ul class="people">
      {people.map((person) => (
        <li key={person.username}>
          <b>{person.guest ? person.name : <a href={`/players/${person.username}/`}>{person.name}</a>}</b>
          {person.here && <span class="badge here">{t("Here now")}</span>}
          <a
            class={`button ${person.here ? "primary" : ""}`}
            href={challengeLink(person.username)}
            aria-label={t("Challenge {name}", { name: person.name })}
          >
            {t("Challenge")}
          </a>
          {onUnfollow && (
            <IconButton
              icon="close"
              label={t("Unfollow {name}", { name: person.name })}
              onClick={() => onUnfollow(person)}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

/** Lists, on the home page, the followed people who are on the site now. */
export function HereNow() {
  const here = useFollowed(FRESHNESS)?.filter((person) => person.here);
  if (!here?.length) return null;
  return (
    <section class="panel here-now" aria-label={t("People you follow")}>
      <People people={here} />
    </section>
  );
}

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
