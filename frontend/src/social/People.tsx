import "./social.css";
import { useApi } from "../core/api";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import type { Freshness } from "../core/refetch";
import type { Followed, Follows } from "../core/wire";
import { useBan } from "../notifications/useBanners";
import { IconButton } from "../ui/IconButton";
import { challengeLink } from "./SocialButtons";

export const FRESHNESS = { subject: "follows", fallback: 10000 };

/** Returns the people whom the viewer follows. Those who are on the site now come first. */
export function useFollowed(freshness?: Freshness, first?: Followed[]): Followed[] | undefined {
  const [{ me }, ban] = [useCalls(), useBan()];
  return useApi<Follows>(me && !ban ? "follows/" : null, freshness, first && { results: first }).data
    ?.results;
}

export function People({ people, onUnfollow }: { people: Followed[]; onUnfollow?(person: Followed): void }) {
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
