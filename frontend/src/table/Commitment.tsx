import { t } from "../core/language";
import type { Frame } from "../core/protocol";

/** Shows the hash that binds the server to its cards and dice. After the match it also shows the seed. */
export function Commitment({ frame }: { frame: Frame }) {
  if (!frame.commitment) return null;
  return (
    <details class="small">
      <summary>{t("Checkable cards and dice")}</summary>
      <div class="stack">
        <p class="muted">
          {t(
            "Every card and die comes from the server’s secret seed, mixed with a random number from each player’s browser. The seed’s hash is shown from the start and the seed at the end, when your browser checks it all. That does not show that the operator never looked.",
          )}
        </p>
        <p>
          {t("Hash")} <code>{frame.commitment}</code>
        </p>
        {frame.seed && (
          <p>
            {t("Seed")} <code>{frame.seed}</code>
          </p>
        )}
      </div>
    </details>
  );
}
