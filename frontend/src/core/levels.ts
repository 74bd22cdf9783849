import type { Level } from "./protocol";

export const LEVELS: [Level, string][] = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];
