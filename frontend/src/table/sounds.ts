import type { GameModule } from "../core/game";
import type { Step } from "../core/protocol";
import { play } from "../ui/sound";

const APART = 0.2;
const MOST = 3;

export function playStep(module: GameModule, step: Step): void {
  const sounds = new Set(step.events.flatMap((event) => module.sound?.(event) ?? []));
  for (const [index, sound] of [...sounds].slice(0, MOST).entries()) play(sound, index * APART);
}
