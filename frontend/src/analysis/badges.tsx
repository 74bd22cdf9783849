import { t } from "../core/language";
import type { Grade, Method } from "./report";

const MARKS: Record<Grade, string> = { best: "✓", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };
const NAMES: Record<Grade, string> = {
  best: t("Best"),
  good: t("Good"),
  inaccuracy: t("Inaccuracy"),
  mistake: t("Mistake"),
  blunder: t("Blunder"),
};
const TONES: Partial<Record<Grade, string>> = { inaccuracy: "brass", mistake: "danger", blunder: "danger" };

export const TooClose = () => <span class="badge">{t("Too close to call")}</span>;

export const GradeBadge = ({ grade, tooClose }: { grade: Grade; tooClose?: boolean }) =>
  tooClose ? (
    <TooClose />
  ) : (
    <span class={`badge ${TONES[grade] ?? "good"}`}>
      <span aria-hidden="true">{MARKS[grade]}</span>
      {NAMES[grade]}
    </span>
  );

export const MethodBadge = ({ method }: { method: Method }) => (
  <span class="badge">{method.exact ? t("Exact") : t("Estimates")}</span>
);
