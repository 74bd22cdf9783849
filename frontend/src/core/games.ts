// The games that this page has loaded. Each has a bundle of its own, which runs before the page's.

import type { GameModule } from "./game";

export const loadedGames: Record<string, GameModule> = {};

export function moduleOf(key: string): GameModule {
  const module = loadedGames[key];
  if (!module)
    throw new Error(`The game "${key}" has no folder in frontend/src/games, or no tag on this page.`);
  return module;
}
