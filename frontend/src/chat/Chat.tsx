import "./chat.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../core/api";
import type { PanelProps, ReplayProps } from "../core/extension";
import { rich, t, tn } from "../core/language";
import { me } from "../core/me";
import { page } from "../core/page";
import { asUserOrGuest } from "../core/session";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { signUpLink } from "../ui/signIn";
import { announce, showError } from "../ui/toast";
import { Block, ReportReasons } from "./ReportAndBlock";
import { type Line, useChat } from "./useChat";

const isMine = (line: Line) => line.username === me()?.username;

function Lines({ match, lines, visible = true }: { match: string; lines: Line[]; visible?: boolean }) {
  const list = useRef<HTMLOListElement>(null);
  const [reported, setReported] = useState<Line>();
  const close = () => setReported(undefined);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [lines.length, visible]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <ol ref={list} class="chat-lines" tabIndex={0} aria-label={t("Chat")}>
        {lines.map((line) => (
          <li key={line.id} class={isMine(line) ? "own" : ""}>
            <p>
              <b>
                <bdi>{line.name}</bdi>
                {line.spectator && ` ${t("(watching)")}`}
              </b>{" "}
              <bdi>{line.text}</bdi>
            </p>
            {!isMine(line) && (
              <IconButton
                icon="flag"
                label={t("Report {name}’s line", { name: line.name })}
                onClick={() => setReported(line)}
              />
            )}
          </li>
        ))}
      </ol>
      {reported && (
        <Dialog title={t("Report {name}", { name: reported.name })} onClose={close}>
          <blockquote>{reported.text}</blockquote>
          <ReportReasons username={reported.username} match={match} message={reported.id} done={close} />
          <Block username={reported.username} blocked={false} done={close} />
        </Dialog>
      )}
    </>
  );
}

export function Chat({ frame, visible, setUnread }: PanelProps) {
  const { talk, add } = useChat(frame.id, frame.status);
  const [draft, setDraft] = useState("");
  const lines = talk?.results ?? [];
  const latest = lines.at(-1);
  const readUpTo = useRef<number | undefined>(undefined);

  useEffect(() => {
    if (!talk) return;
    if (latest && !isMine(latest) && latest.id > (readUpTo.current ?? latest.id)) {
      announce(t("{name} says: {text}", { name: latest.name, text: latest.text }));
    }
    if (visible || readUpTo.current === undefined) readUpTo.current = latest?.id ?? 0;
    setUnread(lines.filter((line) => line.id > (readUpTo.current ?? 0) && !isMine(line)).length);
  }, [!talk, latest?.id, visible]);

  if (!talk) return null;

  const say = (text: string) =>
    asUserOrGuest(() => api<Line>(`matches/${frame.id}/chat/`, "POST", { text }).then(add));
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!draft.trim()) return;
    setDraft("");
    say(draft).catch((error) => {
      setDraft((since) => since || draft);
      showError(error);
    });
  }

  return (
    <div class="chat">
      <Lines match={frame.id} lines={lines} visible={visible} />
      {!lines.length && (
        <p class="help">
          {tn(
            "Say hello. Chat is kept for {count} day.",
            "Say hello. Chat is kept for {count} days.",
            talk.kept_days,
          )}
          {frame.me === null && ` ${t("The players read spectators’ chat only after the match.")}`}
        </p>
      )}
      {talk.silenced ? (
        <p class="notice error small">
          {talk.silenced.detail}{" "}
          {talk.silenced.code !== "chat_closed" && <a href="/standing/">{t("See your standing.")}</a>}
        </p>
      ) : (
        <>
          <div class="chat-phrases">
            {talk.phrases.map((phrase) => (
              <button key={phrase} type="button" class="button" onClick={() => say(phrase).catch(showError)}>
                {phrase}
              </button>
            ))}
          </div>
          {talk.may_type ? (
            <form onSubmit={submit}>
              <input
                aria-label={t("Say something")}
                placeholder={t("Say something")}
                maxLength={talk.max_length}
                enterKeyHint="send"
                value={draft}
                onInput={(event) => setDraft(event.currentTarget.value)}
              />
              <button type="submit" class="button primary">
                {t("Send")}
              </button>
            </form>
          ) : page.site.sign_ups === "closed" ? (
            <p class="help">{t("Typing your own words here takes an account.")}</p>
          ) : (
            <p class="help">{rich(t("To type your own words here, <a>sign up</a>."), {}, signUpLink())}</p>
          )}
        </>
      )}
    </div>
  );
}

/**
 * Shows what had been said up to the replay's step. The server sends the chat only to those who were there.
 */
export function ChatInReplay({ frame, seq, embedded }: ReplayProps) {
  const lines = useChat(frame.id, frame.status).talk?.results ?? [];
  if (embedded || !lines.length) return null;
  const said = lines.filter((line) => line.seq <= seq);
  return (
    <details class="chat-replay" open>
      <summary>
        {tn("Chat: {said} of {count} line", "Chat: {said} of {count} lines", lines.length, {
          said: said.length,
        })}
      </summary>
      <Lines match={frame.id} lines={said} />
    </details>
  );
}
