import { useState } from "preact/hooks";
import { api } from "../core/api";
import { goTo } from "../core/idempotency";
import { t } from "../core/language";
import { prefetchFriendsTable } from "../core/prefetch";
import type { FoundByCode } from "../core/wire";
import { useTask } from "../ui/useTask";

/** Takes the code that someone has shouted across the table, and goes to their table or night. */
export function CodeForm() {
  const [busy, run] = useTask();
  const [typed, setTyped] = useState("");
  function submit(event: SubmitEvent) {
    event.preventDefault();
    run(async () => {
      const code = typed.replace(/[^\p{L}\p{N}]/gu, ""); // a dot or a slash would change the address
      if (!code) throw new Error(t("Type the code that the table shows."));
      goTo((await api<FoundByCode>(`codes/${encodeURIComponent(code)}/`)).url);
    });
  }
  return (
    <form class="code-form panel" onSubmit={submit}>
      <input
        aria-label={t("A table’s code")}
        placeholder={t("Got a code?")}
        value={typed}
        maxLength={20}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        enterKeyHint="go"
        onFocus={() => prefetchFriendsTable()}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit" class={`button ${typed ? "primary" : ""}`} aria-disabled={busy}>
        {t("Join")}
      </button>
    </form>
  );
}
