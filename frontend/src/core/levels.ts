import { t } from "./language";
import type { Level } from "./protocol";

export const LEVELS: [Level, string][] = [
  ["easy", t("Easy")],
  ["medium", t("Medium")],
  ["hard", t("Hard")],
];

export const BOT_NAMES: Record<Level, string> = {
  easy: t("Easy bot"),
  medium: t("Medium bot"),
  hard: t("Hard bot"),
};
