import { t } from "../core/language";
import type { Frame } from "../core/protocol";

/** The hash that binds the server to its cards and dice, and the seed once it may be told. */
export function Seal({ frame }: { frame: Frame }) {
  if (!frame.commitment) return null;
  return (
    <details class="small">
      <summary>{t("Checkable cards and dice")}</summary>
      <div class="stack">
        <p class="muted">
          {t(
            "Every card and die comes from a secret seed. Its hash is shown from the start and the seed at the end, so anyone can check that nothing was changed during play. That does not show that the operator never looked.",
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
