import "./fairness.css";
import { moduleOf } from "../core/games";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { Icon, type IconName } from "../ui/Icon";
import { type Outcome, worstOf } from "./audit";
import { Luck } from "./Luck";
import type { Check } from "./useCheck";

interface Props {
  frame: Frame;
  check: Check;
}

const MARKS: Record<Outcome, [icon: IconName, meaning: string]> = {
  holds: ["check", t("Holds:")],
  open: ["minus", t("Not proven:")],
  fails: ["warning", t("Wrong:")],
};

const HEADLINES: Record<Outcome, string> = {
  holds: t("Your browser checked this match, and it holds."),
  open: t("Your browser found nothing wrong, but could not check everything."),
  fails: t("Your browser found that this match was not dealt as promised."),
};

export function Report({ frame, check: { findings, steps, error } }: Props) {
  if (error) return <p class="notice small">{`${t("The match could not be checked.")} ${error.message}`}</p>;
  if (!findings || !steps) return <p class="muted">{t("Checking the match…")}</p>;
  const worst = worstOf(findings);
  const luck =
    frame.seat === null || worst === "fails"
      ? undefined
      : moduleOf(frame.game).chance?.luck(steps, frame.seat);
  return (
    <>
      <div class={`notice small fairness ${{ holds: "success", open: "", fails: "error" }[worst]}`}>
        <b>{HEADLINES[worst]}</b>
        <ul class="findings">
          {findings.map(({ outcome, text }) => (
            <li key={text} class={outcome}>
              <Icon name={MARKS[outcome][0]} label={MARKS[outcome][1]} />
              {text}
            </li>
          ))}
        </ul>
        <p class="muted">
          {t(
            "No check can show that whoever runs this site never looked at hidden cards or dice, or that these pages are honest.",
          )}
        </p>
      </div>
      {luck && <Luck {...luck} />}
    </>
  );
}

/** Draws the check's outcome as an icon, with its meaning for screen readers. */
export function OutcomeIcon({ check: { findings } }: Pick<Props, "check">) {
  const worst = findings && worstOf(findings);
  return (
    <span class="fairness-outcome" data-outcome={worst} title={worst && HEADLINES[worst]}>
      <Icon name={worst && worst !== "open" ? MARKS[worst][0] : "chart"} label={worst && HEADLINES[worst]} />
    </span>
  );
}

export const Alarm = ({ check: { findings } }: Pick<Props, "check">) =>
  findings && worstOf(findings) === "fails" ? (
    <p class="notice small error" role="alert">
      {HEADLINES.fails}
    </p>
  ) : null;
