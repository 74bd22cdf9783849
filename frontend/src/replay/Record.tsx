import { useApi } from "../core/api";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import type { Verdict } from "../core/wire";
import { Seal } from "../table/Seal";
import { Icon } from "../ui/Icon";

/** The finished match's record, and whether its cards and dice follow from the seed. */
export function Record({ frame }: { frame: Frame }) {
  const { data, error } = useApi<Verdict>(`matches/${frame.id}/check/`);
  return (
    <section class="record" aria-label={t("Record")}>
      {data && (
        <p class={`notice small ${data.ok ? "success" : "error"}`}>
          <b>
            <Icon name={data.ok ? "check" : "warning"} />{" "}
            {data.ok ? t("The record checks out.") : t("The record does not check out.")}
          </b>{" "}
          {data.detail}
        </p>
      )}
      {error && (
        <p class="notice small">
          {t("The record could not be checked.")} {error.message}
        </p>
      )}
      <a class="button" href={`/api/v1/matches/${frame.id}/record/`} download>
        <Icon name="download" />
        {t("Download the record")}
      </a>
      <Seal frame={frame} />
    </section>
  );
}
