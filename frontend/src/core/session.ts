// Makes a visitor a guest when they first act. The server decides who they are: this page may be days old.

import { ApiError, api, type BecameGuest } from "./api";
import { goTo, isLeaving } from "./idempotency";
import { t } from "./language";
import { me, refresh, setViewer } from "./me";
import { listen, publish } from "./messages";
import { page } from "./page";

/** The username that this page last showed for the viewer. */
let shown = page.calls.me?.username;

export const isShownAs = (username: string | undefined) => username === shown;

export interface SignedOut {
  type: "signed_out";
  choose(asGuest: boolean): void;
}

listen<BecameGuest>("became_guest", ({ username }) => {
  shown = username;
  setViewer({ username, nickname: "", guest: true }, true);
});

async function ensureSignedIn(nickname: string): Promise<void> {
  const known = me();
  if (!known && shown) throw new ApiError(401, "not_authenticated", t("You are no longer signed in."));
  if (known) {
    if (!known.guest || !nickname || nickname === known.nickname) return;
    await api("me/", "PATCH", { nickname }).catch((error) => {
      if (error.code !== "not_a_guest") throw error; // they have signed up in another tab
    });
    return refresh();
  }
  const body = { session: true, ...(nickname && { nickname }) };
  const { username, token } = await api<{ username: string; token: string | null }>("guests/", "POST", body);
  shown = username;
  setViewer({ username, nickname, guest: token !== null });
}

/**
 * Runs the task as the signed-in user. A visitor first becomes a guest, under this nickname if one is given.
 */
export const asUserOrGuest = (task: () => Promise<unknown>, nickname = "") =>
  askingIfSignedOut(() => ensureSignedIn(nickname.trim()).then(task));

let answered: { write: string; answer: unknown } | undefined;

/** Does what `asUserOrGuest` does, for a task that begins with a POST. That request makes the guest too. */
export const postAsUserOrGuest = <Answer>(path: string, body: object, then: (answer: Answer) => unknown) =>
  askingIfSignedOut(async () => {
    const write = JSON.stringify([path, body]);
    // The server cannot tell that a new guest's second tap repeats the visitor's first.
    if (isLeaving() && answered?.write === write) return then(answered.answer as Answer);
    if (me() || shown) await ensureSignedIn("");
    const answer = await api<Answer>(path, "POST", body, me() ? undefined : "guest");
    answered = { write, answer };
    if (!me()) {
      await refresh(); // they have signed in since this page was drawn
      shown = me()?.username;
    }
    await then(answer);
  });

async function askingIfSignedOut(task: () => Promise<unknown>): Promise<void> {
  try {
    await task();
  } catch (error) {
    if (error instanceof ApiError && error.code === "guests_off") return publish({ type: "guests_off" });
    if (!(error instanceof ApiError) || error.code !== "not_authenticated") throw error;
    // Someone who thinks that they are signed in is asked before they are made a guest.
    const asGuest = await new Promise<boolean>((choose) =>
      publish({ type: "signed_out", choose } as SignedOut),
    );
    if (!asGuest) return;
    shown = undefined;
    setViewer(null);
    await askingIfSignedOut(task);
  }
}

export const goToTable = ({ id }: { id: string }) => goTo(`/m/${id}/`);
