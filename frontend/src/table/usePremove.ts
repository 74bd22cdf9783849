import { useEffect, useState } from "preact/hooks";
import type { TableProps } from "../core/game";
import { t } from "../core/language";
import type { Tagged } from "../core/protocol";
import { toast } from "../ui/toast";
import type { Play } from "./usePlay";

/** Holds an action that the player chose while waiting. At their turn it is played, if it is still legal. */
export function usePremove({ module, match, canResign: playing }: Play): TableProps["premove"] {
  const [chosen, choose] = useState<Tagged>();
  const { prompt, legal, view } = match.frame;
  useEffect(() => {
    if (!chosen || match.busy || (playing && prompt === null)) return;
    choose(undefined);
    if (!playing) return;
    if (module.premove?.isAmong(legal, chosen)) match.act(chosen);
    else toast(t("What you chose no longer fits. It is your turn."));
  }, [chosen, prompt, playing, match.busy]);
  if (!playing || prompt !== null || !module.premove?.isOffered(view)) return undefined;
  // The second half of a double tap must not choose the next card.
  return { chosen, choose: (action) => match.busy || choose(action) };
}
