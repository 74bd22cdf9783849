import "./chat.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MatchProps, PanelProps, ReplayProps } from "../core/extension";
import { rich, t, tn } from "../core/language";
import { me } from "../core/me";
import { page } from "../core/page";
import { isOver } from "../core/protocol";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { signUpLink } from "../ui/signIn";
import { announce, showError } from "../ui/toast";
import { Block, ReportReasons } from "./ReportAndBlock";
import { type Conversation, isNews, type Line, textOf, useChat } from "./useChat";

const isMine = (line: Line) => line.username === me()?.username;

function Lines({ lines, visible = true }: { lines: Line[]; visible?: boolean }) {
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
              <bdi>{textOf(line)}</bdi>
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
          <blockquote>{textOf(reported)}</blockquote>
          <ReportReasons username={reported.username} message={reported.id} done={close} />
          <Block username={reported.username} blocked={false} done={close} />
        </Dialog>
      )}
    </>
  );
}

interface Props extends Omit<PanelProps, keyof MatchProps> {
  chat: Conversation;
  /** The viewer has no seat, so the players do not read their lines yet. */
  spectator?: boolean;
}

/** Draws a button for each phrase or reaction. One tap says it. */
export function OneTap({
  texts,
  look,
  say,
}: {
  texts: string[];
  look: string;
  say(text: string): Promise<void>;
}) {
  return texts.map((text) => (
    <button key={text} type="button" class={`button ${look}`} onClick={() => say(text).catch(showError)}>
      {text}
    </button>
  ));
}

export function Chat({ chat: { talk, lines, say }, spectator, visible, setUnread, makeWay }: Props) {
  const [draft, setDraft] = useState("");
  const latest = lines.at(-1);
  const readUpTo = useRef(0);

  useEffect(() => {
    const unread = lines.filter((line) => line.id > readUpTo.current && isNews(line) && !isMine(line));
    if (latest && unread.includes(latest))
      announce(t("{name} says: {text}", { name: latest.name, text: textOf(latest) }));
    if (visible) readUpTo.current = latest?.id ?? 0;
    setUnread(visible ? 0 : unread.filter(({ text }) => !page.site.reactions.includes(text)).length);
  }, [lines.length, latest?.id, visible]);

  if (!talk)
    return (
      <div class="chat">
        <Lines lines={lines} visible={visible} />
      </div>
    );

  function sayAtOnce(text: string) {
    makeWay();
    return say(text);
  }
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
      <Lines lines={lines} visible={visible} />
      {!lines.length && (
        <p class="help">
          {tn(
            "Say hello. Chat is kept for {count} day.",
            "Say hello. Chat is kept for {count} days.",
            talk.kept_days,
          )}
          {spectator && ` ${t("The players read spectators’ chat only after the match.")}`}
        </p>
      )}
      {talk.silenced ? (
        <p class="notice error small">
          {talk.silenced.detail}{" "}
          {talk.silenced.code !== "chat_closed" && <a href="/standing/">{t("See your standing.")}</a>}
        </p>
      ) : (
        <>
          <div class="reactions">
            <OneTap texts={talk.reactions} look="quiet square" say={sayAtOnce} />
          </div>
          <div class="chat-phrases">
            <OneTap texts={talk.phrases} look="" say={sayAtOnce} />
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

/** The chat is fetched when it is first opened, and at the end, which reveals the spectators' lines. */
export function MatchChat({ frame, game, ...panel }: PanelProps) {
  const opened = useRef(false);
  opened.current ||= panel.visible;
  const chat = useChat(`matches/${frame.id}/`, "later", `${opened.current} ${isOver(frame)}`);
  return <Chat chat={chat} spectator={frame.me === null} {...panel} />;
}

/**
 * Shows what had been said up to the replay's step. The server sends the chat only to those who were there.
 */
export function ChatInReplay({ frame, seq, embedded }: ReplayProps) {
  const lines = useChat(`matches/${frame.id}/`, "now").lines.filter(({ match }) => match === frame.id);
  if (embedded || !lines.length) return null;
  const said = lines.filter((line) => line.seq <= seq);
  return (
    <details class="chat-replay" open>
      <summary>
        {tn("Chat: {said} of {count} line", "Chat: {said} of {count} lines", lines.length, {
          said: said.length,
        })}
      </summary>
      <Lines lines={said} />
    </details>
  );
}
