import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { play } from "../ui/sound";
import { useTitleFlag } from "../ui/title";
import { announce } from "../ui/toast";
import { useListener } from "../ui/useListener";

/** Tells someone who is waiting, perhaps in another tab, that a player has come or the match has started. */
export function useArrivals(frame: Frame): void {
  const before = useRef(frame);
  const [news, setNews] = useState<string | null>(null);
  useTitleFlag(news);
  const seen = () => setNews(null);
  useListener("focus", seen);
  useListener("pointerdown", seen);
  useListener("keydown", seen);

  useEffect(() => {
    const earlier = before.current;
    before.current = frame;
    if (earlier.status !== "open" || earlier.me === null || frame.me === null) return;
    const wasHere = (chair: number) => earlier.players.some((each) => each.chair === chair && each.present);
    const newcomer = frame.players.find(
      ({ chair, present }, index) => present && index !== frame.me && !wasHere(chair),
    );
    const started = frame.status === "playing";
    if (!started && !newcomer) return;
    const text = started
      ? t("The match has started")
      : t("{player} has joined", { player: newcomer?.name ?? "" });
    announce(`${text}.`);
    setNews(text);
    play(started ? "turn" : "good");
  }, [frame]);

  // The viewer's turn flags the tab's title by itself.
  useEffect(() => {
    if (frame.prompt !== null || frame.status === "finished") setNews(null);
  }, [frame.prompt, frame.status]);
}
