import { t } from "../core/language";
import { useCalls } from "../core/me";
import { page } from "../core/page";

/** Asks for a nickname, unless the viewer has an account. Read the value from its form with `nicknameIn`. */
export function NicknameField() {
  const { me } = useCalls();
  if (me ? !me.guest : !page.site.guests) return null;
  return (
    <label class="field">
      {t("Your nickname")}
      <input
        name="nickname"
        defaultValue={me?.nickname}
        maxLength={20}
        autocomplete="nickname"
        placeholder={t("What shall we call you?")}
      />
    </label>
  );
}

export function nicknameIn(event: SubmitEvent): string {
  event.preventDefault();
  return String(new FormData(event.target as HTMLFormElement).get("nickname") ?? "");
}
