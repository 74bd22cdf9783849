import { useApi } from "../core/api";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import type { Verdict } from "../core/wire";
import { Report } from "../fairness/Report";
import { useCheck } from "../fairness/useCheck";
import { Commitment } from "../table/Commitment";
import { Icon } from "../ui/Icon";

/** Offers a finished match's record, with the browser's check of the draws and the server's of the moves. */
export function Record({ frame }: { frame: Frame }) {
  const { data } = useApi<Verdict>(`matches/${frame.id}/check/`);
  return (
    <section class="record" aria-label={t("Record")}>
      <Report frame={frame} check={useCheck(frame)} />
      {data && (
        <p class={`small ${data.ok ? "muted" : "notice error"}`}>
          {t("The server’s own word on the moves:")} {data.detail}
        </p>
      )}
      <a class="button" href={`/api/v1/matches/${frame.id}/record/`} download>
        <Icon name="download" />
        {t("Download the record")}
      </a>
      <Commitment frame={frame} />
    </section>
  );
}
