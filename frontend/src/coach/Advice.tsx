import { useEffect, useRef } from "preact/hooks";
import { GradeBadge, MethodBadge } from "../analysis/badges";
import { t, tn } from "../core/language";
import type { AdvisedChoice, PositionAdvice } from "../core/wire";
import { capitalised, percent } from "../core/words";

const SHOWN = 5;

function Choices({ choices }: { choices: AdvisedChoice[] }) {
  return (
    <ul class="advice-choices">
      {choices.map(({ phrase, win, grade, too_close, reason }) => (
        <li key={phrase}>
          <p class="row spread">
            <b>{capitalised(phrase)}</b> <span class="figure">{percent(win, 1)}</span>
          </p>
          <p>
            <GradeBadge grade={grade} tooClose={too_close && grade !== "best"} /> {reason}
          </p>
        </li>
      ))}
    </ul>
  );
}

/** Lists the coach's choices, the best first, and brings them into view. */
export function Advice({ advice, aim, method }: PositionAdvice) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView({ block: "start" });
  }, [advice]);
  const rest = advice.slice(SHOWN);
  return (
    <>
      <header class="row spread advice-heading">
        <h2 ref={heading} tabIndex={-1}>
          {aim === "win" ? t("Your chance of winning") : t("Your chance of not being last")}
        </h2>
        <MethodBadge method={method} />
      </header>
      <Choices choices={advice.slice(0, SHOWN)} />
      {rest.length > 0 && (
        <details>
          <summary>{tn("{count} more choice", "{count} more choices", rest.length)}</summary>
          <Choices choices={rest} />
        </details>
      )}
      <p class="small muted">{method.note}</p>
    </>
  );
}
