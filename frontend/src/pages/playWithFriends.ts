import { goTo } from "../core/idempotency";
import { prefetchFriendsTable } from "../core/prefetch";
import type { GameInfo } from "../core/protocol";
import { postAsUserOrGuest } from "../core/session";
import type { Night } from "../core/wire";
import { houseRules, ownRules } from "./ruleSets";

/** Opens a table that lasts the evening, and goes there. */
export function playWithFriends(game: GameInfo): Promise<void> {
  const rounds = [{ game: game.key, ...(ownRules(game) ?? houseRules(game)) }];
  const opening = postAsUserOrGuest<Night>("nights/", { one_table: true, rounds }, ({ id }) =>
    goTo(`/n/${id}/`),
  );
  prefetchFriendsTable();
  return opening;
}
