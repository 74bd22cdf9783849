// The banners above an ordinary page, and the dialogs that interrupt any page. A table has `BannerStrip`.

import "./banners.css";
import { useEffect, useState } from "preact/hooks";
import { t } from "../core/language";
import { useMessage } from "../core/messages";
import { page } from "../core/page";
import type { Call } from "../core/protocol";
import type { SignedOut } from "../core/session";
import { GoToSeat } from "../nights/goToTable";
import { Pairing, QueueNotice } from "../ranked/QueueWatch";
import { Dialog } from "../ui/Dialog";
import { signInLink, signUpLink } from "../ui/signIn";
import { TaskButton } from "../ui/TaskButton";
import { toast } from "../ui/toast";
import { dismiss, isDismissible, isNew, useBan, useBanners } from "./useBanners";

const PENALTIES = ["ban", "sanction", "queue_ban"];

/** The page /standing/ already shows everything that had happened when it was drawn. */
const isSaidOnThisPage = (call: Call) =>
  location.pathname === "/standing/" && call.url === location.pathname && !isNew(call);

export function Banner({ call }: { call: Call }) {
  return (
    <div class={`notice row banner ${PENALTIES.includes(call.kind) ? "error" : ""}`}>
      <p>{call.text}</p>
      <div class="row">
        {call.url && !(call.kind === "notice" && call.url === location.pathname) && (
          <a class={`button ${call.match ? "primary" : ""}`} href={call.url}>
            {call.action}
          </a>
        )}
        {isDismissible(call) && (
          <TaskButton
            label={call.acknowledges ? t("I understand") : t("Dismiss")}
            look={call.acknowledges ? "primary" : "quiet"}
            task={() => dismiss(call)}
          />
        )}
      </div>
    </div>
  );
}

function SignedOutDialog() {
  const [asked, setAsked] = useState<SignedOut>();
  useMessage<SignedOut>("signed_out", setAsked);
  if (!asked) return null;
  const choose = (asGuest: boolean) => {
    setAsked(undefined);
    asked.choose(asGuest);
  };
  return (
    <Dialog title={t("You are signed out")} onClose={() => choose(false)}>
      <p>
        {t("You have been signed out since this page was opened, in another tab or by a change of password.")}
      </p>
      <a class="button primary large" href={signInLink()}>
        {t("Sign in")}
      </a>
      {page.site.guests && (
        <button type="button" class="button" onClick={() => choose(true)}>
          {t("Carry on as a guest")}
        </button>
      )}
    </Dialog>
  );
}

function AccountsOnlyDialog() {
  const [open, setOpen] = useState(false);
  useMessage("guests_off", () => setOpen(true));
  if (!open) return null;
  return (
    <Dialog title={t("Sign in to play")} onClose={() => setOpen(false)}>
      <p>{t("This site does not take guests.")}</p>
      <a class="button primary large" href={signInLink()}>
        {t("Sign in")}
      </a>
      {page.site.sign_ups !== "closed" && (
        <a class="button" href={signUpLink()}>
          {page.site.sign_ups === "open" ? t("Sign up") : t("Sign up with an invitation")}
        </a>
      )}
    </Dialog>
  );
}

/** Shows, as dialogs, the things that cannot wait. */
export const Interruptions = () => (
  <>
    <Pairing />
    <GoToSeat />
    <SignedOutDialog />
    <AccountsOnlyDialog />
  </>
);

export function Banners() {
  const calls = useBanners();
  useEffect(() => {
    const read = calls.filter((call) => isSaidOnThisPage(call) && !PENALTIES.includes(call.kind));
    for (const call of read) dismiss(call).catch(() => {});
  }, []);
  return (
    <>
      <div class="banners" role="status">
        {calls.map((call) => !isSaidOnThisPage(call) && <Banner key={call.id} call={call} />)}
        <QueueNotice />
      </div>
      <Interruptions />
    </>
  );
}

/** Shows one of Django's messages as a toast, on a page that has no room for a notice. */
export function Message({ text, tone }: { text: string; tone: string }) {
  useEffect(() => toast(text, tone === "error" ? "error" : "info"), []);
  return null;
}

/** Shows the viewer's ban on the result screen, which covers the table's banners. */
export function BanNotice() {
  const ban = useBan();
  return ban ? (
    <p class="notice error small">
      {ban.text} <a href={ban.url}>{ban.action}</a>
    </p>
  ) : null;
}
