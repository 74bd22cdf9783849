// One phone for several seats. The server sends a seat's view only when asked, and only while it is to act.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { socket } from "../core/connection";
import type { GameModule } from "../core/game";
import type { Frame, Tagged } from "../core/protocol";
import { clearMessages } from "../ui/toast";
import { useListener } from "../ui/useListener";
import { useVisible } from "../ui/useVisible";

export function useSharedPhone(frame: Frame, module: GameModule) {
  const shared = frame.seats.length > 0 && frame.status === "playing";
  const curtained = shared && !module.nothingHidden;
  const [asked, setAsked] = useState<number | null>(null);
  const look = (seat: number | "turn" | null) =>
    socket.send({ type: "look", match: frame.id, seat } as Tagged);

  useEffect(() => {
    if (shared && !curtained && frame.seat === null) look("turn");
  }, [frame]);

  function show(seat: number | null) {
    if (!curtained) return;
    setAsked(seat);
    look(seat);
  }
  // Whoever picks the phone up next may be someone else.
  const visible = useVisible();
  useLayoutEffect(() => void (visible || show(null)), [visible]);
  useListener("pagehide", () => show(null));

  // While offline, the latest frame still holds the hand that was just hidden, so the page must conceal it.
  const concealed = curtained && frame.seat !== null && frame.seat !== asked;
  const curtain = concealed || (curtained && frame.seat === null);
  useLayoutEffect(() => void (curtain && clearMessages()), [curtain]);
  return { curtained, curtain, concealed, show };
}
