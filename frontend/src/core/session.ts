import { api } from "./api";
import { page } from "./page";

/** Makes sure that the visitor can sit down: as a new guest if need be, and under this nickname if given. */
export async function introduce(nickname = ""): Promise<void> {
  const wanted = nickname.trim();
  if (!page.username) {
    const guest = await api<{ username: string }>("guests/", "POST", {
      session: true,
      ...(wanted && { nickname: wanted }),
    });
    page.username = guest.username;
  } else if (!page.hasAccount && wanted && wanted !== page.nickname) {
    await api("me/", "PATCH", { nickname: wanted });
  }
  page.nickname = wanted || page.nickname;
}

export const goToTable = ({ id }: { id: string }) => location.assign(`/m/${id}/`);
