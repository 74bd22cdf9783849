import { t } from "../core/language";
import type { Night } from "../core/wire";
import { LocalLinkWarning } from "../waiting/Invitation";
import { hostOf, ShortCode } from "./ShortCode";

interface Props {
  night: Night;
  link: string;
  localLink: boolean;
  /** It has the middle of the screen, and so room to say more. */
  large: boolean;
}

/** Draws a big screen's two ways in: the QR code and the short code. */
export const BigCode = ({ night, link, localLink, large }: Props) => (
  <figure class="big-code">
    <img src={`/n/${night.id}/qr.svg`} alt={t("QR code of the invite link")} />
    <figcaption>
      <h2>{t("Scan to join")}</h2>
      {large && (
        <p class="big-link">
          {night.code ? t("or type this at {site}", { site: hostOf(link) }) : link.replace(/^https?:../, "")}
        </p>
      )}
      <ShortCode code={night.code} />
      {large && localLink && <LocalLinkWarning />}
    </figcaption>
  </figure>
);
