import { connectTo } from "../core/connection";
import { noteLeavingFor } from "../core/idempotency";
import { page } from "../core/page";
import { recall } from "../core/preferences";
import { prefetchGame } from "../core/prefetch";
import type { Frame, GameInfo, Level, RuleSet } from "../core/protocol";
import { postAsUserOrGuest } from "../core/session";
import { sitDown, sitDownAndGo } from "../fairness/sitting";
import { showInPlace } from "../table/inPlace";
import { hasTipsLeft } from "../table/tipProgress";
import { houseRules, ownRules } from "./ruleSets";

/** The clock, in seconds a move. Only a bot is kept waiting, and a newcomer has tips and rules to read. */
const UNHURRIED = 300;
const WHILE_LEARNING = 900;

/** After this many milliseconds, the table is shown even if it has not been dealt. */
const TO_SIT_DOWN = 3000;

export const preferredBots = () => recall("bots", 1);

interface Choices {
  level?: Level;
  bots?: number;
  rules?: RuleSet;
}

export function playBot(game: GameInfo, choices: Choices = {}) {
  const { level = recall<Level>("level", "easy"), bots: wanted = 1 } = choices;
  const { preset, rules, name } = choices.rules ?? ownRules(game) ?? houseRules(game);
  const players = Math.min(Math.max(wanted + 1, game.min_seats), game.max_seats);
  const bots = Array(players - 1).fill(`bot:${level}`);
  const clock = hasTipsLeft(game.key) ? WHILE_LEARNING : UNHURRIED;
  const table = {
    game: game.key,
    preset,
    rules,
    rules_name: name,
    seats: ["me", ...bots],
    clock,
    private: true,
    hold: true,
  };
  const opening = postAsUserOrGuest<Frame>("matches/", table, async (opened) => {
    if (!page.known) return sitDownAndGo(opened);
    noteLeavingFor(`/m/${opened.id}/`);
    connectTo(`/ws/matches/${opened.id}/`);
    // If sitting down fails or hangs, the table tries again.
    const givingUp = new Promise<Frame>((resolve) => setTimeout(resolve, TO_SIT_DOWN, opened));
    await showInPlace(Promise.race([sitDown(opened).catch(() => opened), givingUp]), game);
  });
  prefetchGame(game.key);
  return opening;
}
