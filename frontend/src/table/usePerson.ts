import { useApi } from "../core/api";
import { me } from "../core/me";
import type { Frame } from "../core/protocol";
import type { SeatedPeople } from "../core/wire";

/** Who is at that index of `frame.players`, if it is a person other than the viewer. */
export function usePerson(frame: Frame, index: number) {
  const person = useApi<SeatedPeople>(me() ? `matches/${frame.id}/people/` : null).data?.results[index];
  const username = person?.username;
  return username && username !== me()?.username ? { ...person, username } : undefined;
}
