import { useApi } from "../core/api";
import { me } from "../core/me";
import type { Frame } from "../core/protocol";
import type { SeatedPeople } from "../core/wire";

/** Returns the person at that index of `frame.players`, unless it is a bot or the viewer. */
export function usePerson(frame: Frame, index: number) {
  const person = useApi<SeatedPeople>(me() ? `matches/${frame.id}/people/` : null).data?.results[index];
  const username = person?.username;
  return username && username !== me()?.username ? { ...person, username } : undefined;
}
