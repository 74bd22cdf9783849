// The check's outcome in brief. A table shows only this, so it does not load the whole report.

import "./outcome.css";
import { t } from "../core/language";
import { Icon, type IconName } from "../ui/Icon";
import { type Outcome, worstOf } from "./findings";
import type { Check } from "./useCheck";

export const MARKS: Record<Outcome, [icon: IconName, meaning: string]> = {
  holds: ["check", t("Holds:")],
  open: ["minus", t("Not proven:")],
  fails: ["warning", t("Wrong:")],
};

export const HEADLINES: Record<Outcome, string> = {
  holds: t("Your browser checked this match, and it holds."),
  open: t("Your browser found nothing wrong, but could not check everything."),
  fails: t("Your browser found that this match was not dealt as promised."),
};

/** Draws the check's outcome as an icon, with its meaning for screen readers. */
export function OutcomeIcon({ check: { findings } }: { check: Check }) {
  const worst = findings && worstOf(findings);
  return (
    <span class="fairness-outcome" data-outcome={worst} title={worst && HEADLINES[worst]}>
      <Icon name={worst && worst !== "open" ? MARKS[worst][0] : "chart"} label={worst && HEADLINES[worst]} />
    </span>
  );
}

export const Alarm = ({ check: { findings } }: { check: Check }) =>
  findings && worstOf(findings) === "fails" ? (
    <p class="notice small error" role="alert">
      {HEADLINES.fails}
    </p>
  ) : null;
