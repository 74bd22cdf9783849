import { rich, t } from "../core/language";
import type { Frame } from "../core/protocol";
import { Icon } from "../ui/Icon";
import { LinkToCopy } from "../ui/LinkToCopy";

export function Invitation({ frame, link, localLink }: { frame: Frame; link: string; localLink: boolean }) {
  return (
    <section class="panel invitation">
      <img src={`/m/${frame.id}/qr.svg`} alt={t("QR code of the invite link")} width="148" height="148" />
      <div class="stack">
        <h2>{t("Invite your friends")}</h2>
        <p class="muted small">
          {t("Let them scan this, or send the link.")}{" "}
          {frame.private ? t("Nobody else can find this table.") : t("It is also listed on the home page.")}
        </p>
      </div>
      {localLink && (
        <p class="notice error small">
          {rich(
            t(
              "This link and its code work only on this computer. To let others in, start Taproom with <code>--host 0.0.0.0</code> on a machine that is on their network.",
            ),
          )}
        </p>
      )}
      <LinkToCopy link={link} label={t("Invite link")}>
        {"share" in navigator && (
          // Closing the share sheet rejects the promise.
          <button
            type="button"
            class="button square"
            aria-label={t("Share")}
            onClick={() => navigator.share({ url: link }).catch(() => {})}
          >
            <Icon name="share" />
          </button>
        )}
      </LinkToCopy>
    </section>
  );
}
