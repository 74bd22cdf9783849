import { useState } from "preact/hooks";
import { t } from "../core/language";
import type { Call } from "../core/protocol";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { useTask } from "../ui/useTask";
import { Banner } from "./Banners";
import { dismiss, isDismissible } from "./useBanners";

/** Shows two lines of the first banner, which is all that a table has room for. A tap shows every banner. */
export function BannerStrip({ calls }: { calls: [Call, ...Call[]] }) {
  const [first] = calls;
  const [open, setOpen] = useState(false);
  const [busy, run] = useTask();
  const text = (
    <span>
      {calls.length > 1 && (
        <span class="badge danger">{t("{number} of {total}", { number: 1, total: calls.length })}</span>
      )}{" "}
      {first.text}
    </span>
  );
  return (
    <div class="banner-strip">
      {first.match ? (
        <a href={first.url}>{text}</a>
      ) : (
        <button type="button" class="piece" aria-haspopup="dialog" onClick={() => setOpen(true)}>
          {text}
        </button>
      )}
      {first.acknowledges ? (
        // Two lines may not hold a sanction's reason, and the player must read that before acknowledging it.
        <button type="button" class="button primary" onClick={() => setOpen(true)}>
          {t("Read")}
        </button>
      ) : (
        isDismissible(first) && (
          <IconButton
            icon="close"
            label={t("Dismiss")}
            disabled={busy}
            onClick={() => run(() => dismiss(first))}
          />
        )
      )}
      {open && (
        <Dialog title={t("For you")} onClose={() => setOpen(false)}>
          {calls.map((call) => (
            <Banner key={call.id} call={call} />
          ))}
        </Dialog>
      )}
    </div>
  );
}
