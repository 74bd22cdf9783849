import { useListener } from "../../ui/useListener";
import { commit, isChoosing, takeBest, takeFace } from "./choice";
import type { Props } from "./types";

/**
 * Lets single keys play a whole turn. They work only while the focus is on the dice, their buttons or
 * nothing.
 */
export function useShortcuts(props: Props): void {
  useListener("keydown", (event) => {
    if (!props.legal.length) return;
    const { target, key } = event;
    const ours = target === document.body || (target as Element).closest(".tt-tray, .tt-mine");
    if (!ours || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^r$/i.test(key)) commit(props, "roll");
    else if (/^b$/i.test(key)) commit(props, "bank");
    else if (/^t$/i.test(key) && props.view.rules.take_over) commit(props, "take_over");
    else if (/^a$/i.test(key) && isChoosing(props)) takeBest(props);
    else if (/^[1-6]$/.test(key) && isChoosing(props)) takeFace(props, Number(key));
    else return;
    event.preventDefault();
  });
}
