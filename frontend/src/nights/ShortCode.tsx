import { t } from "../core/language";

export const hostOf = (link: string) => new URL(link).host;

export const inTwoHalves = (code: string) => `${code.slice(0, 3)} ${code.slice(3)}`;

/** Draws a night's code, which a screen reader spells out. */
export const ShortCode = ({ code }: { code: string | null }) =>
  code && (
    <b
      class="short-code"
      role="img"
      aria-label={t("Code: {code}", { code: [...code].join(" ") })}
      translate={false}
    >
      {inTwoHalves(code)}
    </b>
  );
