import { page } from "../core/page";

/** Asks guests only. Read it from its form with `nicknameIn`. */
export function NicknameField() {
  if (page.hasAccount) return null;
  return (
    <label class="field">
      Your nickname
      <input
        name="nickname"
        defaultValue={page.nickname}
        maxLength={20}
        autocomplete="nickname"
        placeholder="What shall we call you?"
      />
    </label>
  );
}

export function nicknameIn(event: SubmitEvent): string {
  event.preventDefault();
  return String(new FormData(event.target as HTMLFormElement).get("nickname") ?? "");
}
