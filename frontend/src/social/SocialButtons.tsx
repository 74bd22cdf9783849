// The buttons that challenge or follow one person.

import { useState } from "preact/hooks";
import { api } from "../core/api";
import type { PlayerMenuProps } from "../core/extension";
import { t } from "../core/language";
import { isOver } from "../core/protocol";
import { asUserOrGuest } from "../core/session";
import { usePerson } from "../table/usePerson";
import { TaskButton } from "../ui/TaskButton";
import { toast } from "../ui/toast";

export const challengeLink = (username: string) => `/new/?challenge=${encodeURIComponent(username)}`;

export const unfollow = (username: string) => api(`follows/${encodeURIComponent(username)}/`, "DELETE");

interface Props {
  username: string;
  followed: boolean;
  /** The challenge opens in a new tab, because the viewer's clock is running on this page. */
  newTab?: boolean;
}

export function SocialButtons({ username, followed: atFirst, newTab }: Props) {
  const [followed, setFollowed] = useState(atFirst);
  async function toggle() {
    await (followed ? unfollow(username) : api("follows/", "POST", { username }));
    setFollowed(!followed);
    if (!followed) toast(t("Followed. The home page shows when they are here."));
  }
  return (
    <div class="row social-buttons">
      <a class="button primary" href={challengeLink(username)} target={newTab ? "_blank" : undefined}>
        {t("Challenge")}
      </a>
      <TaskButton label={followed ? t("Unfollow") : t("Follow")} task={() => asUserOrGuest(toggle)} />
    </div>
  );
}

export function SocialButtonsAtTable({ frame, index }: PlayerMenuProps) {
  const person = usePerson(frame, index);
  return person ? <SocialButtons {...person} newTab={!isOver(frame)} /> : null;
}
