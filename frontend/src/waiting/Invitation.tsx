import "./invitation.css";
import type { ComponentChildren } from "preact";
import { rich, t } from "../core/language";
import type { Frame } from "../core/protocol";
import { Icon } from "../ui/Icon";
import { LinkToCopy } from "../ui/LinkToCopy";

export const LocalLinkWarning = () => (
  <p class="notice error small">
    {rich(
      t(
        "This link and its code work only on this computer. To let others in, start Taproom with <code>--host 0.0.0.0</code> on a machine that is on their network.",
      ),
    )}
  </p>
);

interface Props {
  link: string;
  localLink: boolean;
}

export const InviteLink = ({ link }: { link: string }) => (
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
);

/** Draws an invitation's link and its QR code. `code` is the address of the code's picture. */
export function Invite({
  code,
  link,
  localLink,
  title,
  children,
}: Props & { code: string; title: string; children: ComponentChildren }) {
  return (
    <section class="panel invitation">
      <img src={code} alt={t("QR code of the invite link")} width="148" height="148" />
      <div class="stack">
        <h2>{title}</h2>
        <p class="muted small">{children}</p>
      </div>
      {localLink && <LocalLinkWarning />}
      <InviteLink link={link} />
    </section>
  );
}

export const Invitation = ({ frame, ...props }: Props & { frame: Frame }) => (
  <Invite {...props} code={`/m/${frame.id}/qr.svg`} title={t("Invite your friends")}>
    {t("Let them scan this, or send the link.")}{" "}
    {frame.private ? t("Nobody else can find this table.") : t("It is also listed on the home page.")}
  </Invite>
);
