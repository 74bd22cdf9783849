import { language, t } from "../core/language";
import { page } from "../core/page";
import { DialogButton } from "./Dialog";
import { Icon } from "./Icon";

function submit({ currentTarget: { form } }: { currentTarget: HTMLButtonElement }) {
  const token = form?.elements.namedItem("csrfmiddlewaretoken") as HTMLInputElement;
  token.value = page.csrfToken(); // another tab may have signed in since this was drawn
}

/** The server stores the choice, and sends the browser back to this page. */
const languageForm = () => (
  <form class="stack" method="post" action={`/language/${location.hash}`}>
    <input type="hidden" name="csrfmiddlewaretoken" />
    {Object.entries(page.site.languages).map(([code, name]) => (
      <button
        key={code}
        type="submit"
        name="language"
        value={code}
        lang={code}
        class={`button ${code === language.toLowerCase() ? "primary" : ""}`}
        aria-current={code === language.toLowerCase()}
        onClick={submit}
      >
        {name}
      </button>
    ))}
    <button type="submit" class="button quiet" onClick={submit}>
      {t("Use the browser’s language")}
    </button>
  </form>
);

export function LanguageSwitch() {
  if (Object.keys(page.site.languages).length < 2) return null;
  return (
    <DialogButton class="button quiet" heading={t("Language")} dialog={languageForm}>
      <Icon name="globe" />
      {t("Language")}
    </DialogButton>
  );
}
