import { useState } from "preact/hooks";
import { api, ask } from "../core/api";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import type { Hint as Advice } from "../core/wire";
import { capitalised, percent, say } from "../core/words";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useTask } from "../ui/useTask";
import { MethodBadge } from "./badges";

export function Hint({ frame }: MatchProps) {
  const { id, prompt, players, seat } = frame;
  const [advice, setAdvice] = useState<Advice>();
  const [openAt, setOpenAt] = useState<number | null>(null);
  const [asking, think] = useTask();
  const [playing, play] = useTask();
  const onlyBots = players.every(({ kind }, index) => index === seat || kind === "bot");
  if (seat === null || !onlyBots || frame.status !== "playing") return null;

  const current = advice?.prompt === prompt ? advice : undefined;
  const close = () => setOpenAt(null);
  function open() {
    setOpenAt(prompt);
    if (!current) think(() => ask<Advice>(`matches/${id}/hint/`).then(setAdvice));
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
      {current && openAt === prompt && (
        <Dialog title={t("Hint")} onClose={close}>
          <p class="row spread">
            <span class="muted">{t("Your chance of winning. Pick one to play it.")}</span>
            <MethodBadge method={current.method} />
          </p>
          <div>
            {current.choices.map(({ action, phrase, win, as_good }, rank) => (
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
                  {as_good && <span class="badge good">{rank ? t("Also sound") : t("Best")}</span>}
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
