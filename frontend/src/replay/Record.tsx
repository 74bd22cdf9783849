import { useApi } from "../core/api";
import type { Frame } from "../core/protocol";
import { Seal } from "../table/Seal";
import { Icon } from "../ui/Icon";

/** The finished match's record, and whether its cards and dice follow from the seed. */
export function Record({ frame }: { frame: Frame }) {
  const { data, error } = useApi<{ ok: boolean; detail: string }>(`matches/${frame.id}/check/`);
  return (
    <section class="record" aria-label="Record">
      {data && (
        <p class={`notice small ${data.ok ? "success" : "error"}`}>
          <b>
            <Icon name={data.ok ? "check" : "warning"} />{" "}
            {data.ok ? "The record checks out." : "The record does not check out."}
          </b>{" "}
          {data.detail}
        </p>
      )}
      {error && <p class="notice small">The record could not be checked. {error.message}</p>}
      <a class="button" href={`/api/v1/matches/${frame.id}/record/`} download>
        <Icon name="download" />
        Download the record
      </a>
      <Seal frame={frame} />
    </section>
  );
}
