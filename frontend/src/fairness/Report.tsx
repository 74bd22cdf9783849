import "./fairness.css";
import lucks from "discovered:lucks";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { Icon } from "../ui/Icon";
import { worstOf } from "./findings";
import { Luck } from "./Luck";
import { HEADLINES, MARKS } from "./Outcome";
import type { Check } from "./useCheck";

interface Props {
  frame: Frame;
  check: Check;
}

export function Report({ frame, check: { findings, steps, error } }: Props) {
  if (error) return <p class="notice small">{`${t("The match could not be checked.")} ${error.message}`}</p>;
  if (!findings || !steps) return <p class="muted">{t("Checking the match…")}</p>;
  const worst = worstOf(findings);
  const luck =
    frame.seat === null || worst === "fails" || frame.origin === "position"
      ? undefined
      : lucks[frame.game]?.(steps, frame.seat);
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
