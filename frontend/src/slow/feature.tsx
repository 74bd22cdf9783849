import "./slow.css";
import type { Feature, MatchProps } from "../core/extension";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import { SLOW_CLOCK } from "../core/protocol";

/** Once the viewer has moved in a slow match, links to the most urgent other match that waits for them. */
function NextTurn({ frame }: MatchProps) {
  const waiting = useCalls().inbox.turns.filter((match) => match !== frame.id);
  if (!waiting.length || frame.clock < SLOW_CLOCK || frame.seat === null || frame.prompt !== null)
    return null;
  return (
    <a class="button primary next-turn" href={`/m/${waiting[0]}/`}>
      {t("Next match")} <span class="badge">{waiting.length}</span>
    </a>
  );
}

export default { slots: { tableActions: NextTurn, result: NextTurn } } satisfies Feature;
