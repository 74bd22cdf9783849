// The keys that read the table out to a screen reader, and the dialog that lists every key.

import { useState } from "preact/hooks";
import type { GameModule, TableProps } from "../core/game";
import { t } from "../core/language";
import { recall } from "../core/preferences";
import { until } from "../core/serverTime";
import { roughly } from "../core/words";
import { Dialog } from "../ui/Dialog";
import { announce } from "../ui/toast";
import { useListener } from "../ui/useListener";
import { Setting } from "./Setting";

interface Props {
  module: GameModule;
  table: TableProps;
  /** Whose turn it is, in words. */
  headline: string;
  deadline: string | null;
}

type Reading = [key: string, action: string, read: () => string];

function readings({ module, table, headline, deadline }: Props): Reading[] {
  const { inWords, score } = module;
  const { seat, view, players } = table;
  const left = () => deadline && t("{time} left", { time: roughly(Math.ceil(until(deadline) / 1000)) });
  const all: (Reading | undefined | false)[] = [
    inWords && ["P", t("Read out the pile, or what else is in the middle"), () => inWords.centre(table)],
    inWords && seat !== null && ["H", t("Read out what you hold"), () => inWords.mine({ ...table, seat })],
    score && [
      "S",
      t("Read out the scores"),
      () => players.map(({ name }, of) => `${name}: ${score(view, of) || t("forfeited")}.`).join(" "),
    ],
    ["C", t("Read out whose turn it is, and the clock"), () => [headline, left()].filter(Boolean).join(", ")],
  ];
  return all.flatMap((each) => (each ? [each] : []));
}

export function Keys(props: Props) {
  const [listed, setListed] = useState(false);
  useListener("keydown", (event) => {
    const typing = (event.target as Element).closest("dialog, input, select, textarea");
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const reading = recall("keys", true) && readings(props).find(([key]) => key === event.key.toUpperCase());
    if (event.key === "?") setListed(true);
    else if (reading) announce(reading[2]());
    else return;
    event.preventDefault();
  });
  if (!listed) return null;
  const keys = [...readings(props), ...(props.module.keys ?? []), ["?", t("Show this list")]];
  return (
    <Dialog title={t("Keys")} onClose={() => setListed(false)}>
      <ul class="keys">
        {keys.map(([key, action]) => (
          <li key={key}>
            <kbd>{key}</kbd> {action}
          </li>
        ))}
      </ul>
      <Setting
        name="keys"
        usually
        label={t("Use the keys that read out")}
        help={t("They speak through your screen reader.")}
      />
    </Dialog>
  );
}
