import { api } from "../core/api";
import { goTo } from "../core/idempotency";
import { prefetchFriendsTable } from "../core/prefetch";
import type { GameInfo } from "../core/protocol";
import { asUserOrGuest } from "../core/session";
import type { Night } from "../core/wire";
import { houseRules, ownRules } from "./ruleSets";

/** Opens a table that lasts the evening, and goes there. */
export const playWithFriends = (game: GameInfo) =>
  asUserOrGuest(async () => {
    prefetchFriendsTable();
    const rounds = [{ game: game.key, ...(ownRules(game) ?? houseRules(game)) }];
    const { id } = await api<Night>("nights/", "POST", { one_table: true, rounds });
    goTo(`/n/${id}/`);
  });
