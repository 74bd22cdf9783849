import "./entry.css";
import { useState } from "preact/hooks";
import { api, plainPost } from "../core/api";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import type { Hint as Advice, MatchPractice } from "../core/wire";
import { capitalised, percent, say } from "../core/words";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useTask } from "../ui/useTask";
import { MethodBadge, TooClose } from "./badges";

/** A choice whose chance of winning is within this of the best counts as equally good. */
const AS_GOOD = 0.01;

export function Hint({ frame }: MatchProps) {
  const { id, prompt, players, seat } = frame;
  const [advice, setAdvice] = useState<Advice>();
  const [openAt, setOpenAt] = useState<number | null>(null);
  const [warned, setWarned] = useState(false);
  const [asking, think] = useTask();
  const [agreeing, agree] = useTask();
  const [playing, play] = useTask();
  const onlyBots = players.every(({ kind }, index) => index === seat || kind === "bot");
  if (seat === null || frame.seats.length > 0 || !onlyBots || frame.status !== "playing") return null;

  const current = advice?.prompt === prompt ? advice : undefined;
  const close = () => setOpenAt(null);
  const fetchAdvice = () => plainPost<Advice>(`matches/${id}/hint/`).then(setAdvice);
  async function askUnlessItCounts() {
    const counts = !advice && (await api<MatchPractice>(`matches/${id}/practice/`)).counts;
    setWarned(counts);
    if (!counts) await fetchAdvice();
  }
  function open() {
    setOpenAt(prompt);
    if (!current) think(askUnlessItCounts);
  }

  return (
    <>
      <button
        type="button"
        class="button quiet"
        disabled={prompt === null || frame.legal.length < 2}
        aria-busy={asking}
        onClick={open}
      >
        <Icon name="hint" /> {asking && !current ? t("Thinking…") : t("Hint")}
      </button>
      {warned && !advice && openAt === prompt && (
        <Dialog title={t("Take a hint?")} onClose={close}>
          <p>{t("With a hint, this match will not count for your practice rating.")}</p>
          <button
            type="button"
            class="button primary"
            aria-disabled={agreeing}
            onClick={() => agree(fetchAdvice)}
          >
            {agreeing ? t("Thinking…") : t("Show the hint")}
          </button>
        </Dialog>
      )}
      {current && openAt === prompt && (
        <Dialog title={t("Hint")} onClose={close}>
          <p class="row spread">
            <span class="muted">
              {current.aim === "win"
                ? t("Your chance of winning. Pick one to play it.")
                : t("Your chance of not being last. Pick one to play it.")}
            </span>
            <MethodBadge method={current.method} />
          </p>
          <div>
            {current.choices.map(({ action, phrase, win, too_close }, rank) => (
              <button
                key={rank}
                type="button"
                class="analysis-entry"
                disabled={playing}
                onClick={() =>
                  play(() => api(`matches/${id}/actions/`, "POST", { prompt, action }).then(close))
                }
              >
                <span>
                  {capitalised(say(phrase, players))}{" "}
                  {too_close ? (
                    <TooClose />
                  ) : (
                    (current.choices[0]?.win ?? 0) - win < AS_GOOD && (
                      <span class="badge good">{rank ? t("Also sound") : t("Best")}</span>
                    )
                  )}
                </span>
                <b>{percent(win, 1)}</b>
              </button>
            ))}
          </div>
          <p class="small muted">{current.method.note}</p>
        </Dialog>
      )}
    </>
  );
}
