import { useEffect, useState } from "preact/hooks";
import { addOns } from "../core/addOns";
import { useApi } from "../core/api";
import { t } from "../core/language";
import { loadBundle } from "../core/prefetch";
import type { GameInfo } from "../core/protocol";
import { Dialog } from "../ui/Dialog";
import type { DialogProps } from "./RoundDialog";

/** Shows a `RoundDialog` on a page that came without it, and with only a short catalogue of the games. */
export function RulesDialog(props: Omit<DialogProps, "games" | "title">) {
  const { data, error } = useApi<{ results: GameInfo[] }>("games/");
  const [failed, setFailed] = useState<boolean>();
  const { RoundDialog } = addOns;
  useEffect(() => {
    if (!RoundDialog)
      loadBundle("rules-dialog").then(
        () => setFailed(false),
        () => setFailed(true),
      );
  }, []);
  if (data && RoundDialog) return <RoundDialog {...props} title={t("Rules")} games={data.results} />;
  return (
    <Dialog title={t("Rules")} onClose={props.onClose}>
      <p>
        {failed
          ? t("The rules could not be fetched. Reload the page, and try again.")
          : (error?.message ?? t("Fetching the rules…"))}
      </p>
    </Dialog>
  );
}
