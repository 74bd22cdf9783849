import games from "discovered:games";
import type { GameModule } from "./game";

export function moduleOf(key: string): GameModule {
  const module = games[key];
  if (!module) throw new Error(`The game "${key}" has no folder in frontend/src/games.`);
  return module;
}
