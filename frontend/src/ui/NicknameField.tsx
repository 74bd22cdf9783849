import { t } from "../core/language";
import { useCalls } from "../core/me";
import { page } from "../core/page";
import type { Calls } from "../core/protocol";
import { asUserOrGuest } from "../core/session";
import { useTask } from "./useTask";

/** A guest who gave no nickname is called after the end of their username, which is not worth editing. */
export const chosenNickname = (me: Calls["me"]) =>
  !me || me.nickname.endsWith(` ${me.username.slice(-4).toUpperCase()}`) ? "" : me.nickname;

/** Asks for a nickname, unless the viewer has an account. Its form reads it with `useNicknameForm`. */
export function NicknameField() {
  const { me } = useCalls();
  if (me ? !me.guest : !page.site.guests) return null;
  return (
    <label class="field">
      {t("Your nickname")}
      <input
        name="nickname"
        defaultValue={chosenNickname(me)}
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

/** Adds to `useTask` a form's handler, which runs the task as the viewer or as a guest with that nickname. */
export function useNicknameForm(task: (form: FormData) => Promise<unknown>) {
  const [busy, run] = useTask();
  function submit(event: SubmitEvent) {
    const form = new FormData(event.target as HTMLFormElement);
    const nickname = nicknameIn(event);
    run(() => asUserOrGuest(() => task(form), nickname));
  }
  return { busy, run, submit };
}
