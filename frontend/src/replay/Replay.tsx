import "./replay.css";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Analysis } from "../analysis/Analysis";
import { AT_ONCE } from "../analysis/report";
import { useAnalysis } from "../analysis/useAnalysis";
import { Verdict } from "../analysis/Verdict";
import { api, useApi } from "../core/api";
import { coachPath, type Question } from "../core/editor";
import type { MatchProps } from "../core/extension";
import type { TableProps } from "../core/game";
import { moduleOf } from "../core/games";
import { t } from "../core/language";
import { page } from "../core/page";
import { type Frame, isOver, type ReplayStep } from "../core/protocol";
import { Slot } from "../core/Slot";
import { say } from "../core/words";
import { Board } from "../table/Board";
import { readOnlyTable } from "../table/LiveTable";
import { RECENT_STEPS } from "../table/pacer";
import { whoseTurn } from "../table/phrases";
import { playStep } from "../table/sounds";
import { TopBar } from "../table/TopBar";
import { optionsOf } from "../ui/Choices";
import { copyLink } from "../ui/copy";
import { IconButton } from "../ui/IconButton";
import { LineChart } from "../ui/LineChart";
import { Loading } from "../ui/Loading";
import { TaskButton } from "../ui/TaskButton";
import { announce, showError } from "../ui/toast";
import { useMedia } from "../ui/useMedia";
import { Controls } from "./Controls";
import { MoveList } from "./MoveList";
import { Record } from "./Record";
import { usePlayback } from "./usePlayback";

interface Props extends MatchProps {
  embedded: boolean;
}

interface LoadedSteps {
  steps: ReplayStep[];
  viewer: string;
}

/** Returns the points of view from which the match may be replayed. The first is the default. */
function viewersOf(frame: Frame): Map<string, string> {
  const viewers = new Map<string, string>();
  if (frame.seat !== null) viewers.set(String(frame.seat), "");
  if (isOver(frame)) viewers.set("all", t("All revealed"));
  viewers.set("spectator", t("As a spectator"));
  for (const [seat, { name }] of frame.players.entries()) {
    if (isOver(frame) || seat === frame.seat) viewers.set(String(seat), t("As {player}", { player: name }));
  }
  return viewers;
}

function Viewer({ frame, game, embedded, steps, viewer, choice }: Props & LoadedSteps & { choice: VNode }) {
  const module = moduleOf(game.key);
  const { players } = frame;
  const playback = usePlayback(steps.length, (seq) => module.linger?.(steps[seq - 1] as ReplayStep) ?? 0);
  const { seq, fresh, seek } = playback;
  const past = steps.slice(0, seq);
  const step = steps[seq - 1] as ReplayStep;

  const [atOnce] = useState(() => new URLSearchParams(location.search).has(AT_ONCE));
  const analysis = useAnalysis(frame, atOnce);
  // A short window makes room for the coach only after the viewer has used the analysis.
  const [consulted, setConsulted] = useState(atOnce);
  const wanted = useMedia("(height >= 760px)") || consulted;
  const coached = wanted && (analysis.moments.length > 0 || analysis.job?.status === "working");
  useEffect(() => void (analysis.asking && setConsulted(true)), [analysis.asking]);
  const [analysed, setAnalysed] = useState(frame.seat ?? 0);
  // The verdict on the whole match comes first, until a step is chosen.
  const [whole, setWhole] = useState(!location.hash);
  useEffect(() => () => setWhole(false), [seq]);
  const upcoming = whole ? undefined : analysis.moments[seq];
  const better = upcoming?.decision?.better;

  const stage = useRef<HTMLDivElement>(null);
  const showTable = () => stage.current?.scrollIntoView({ block: "end" });
  useEffect(() => void (coached && scrollY < innerHeight / 2 && showTable()), [coached]);
  function show(at: number) {
    seek(at);
    setWhole(false);
    setConsulted(true);
    requestAnimationFrame(showTable);
  }
  const coaching = { frame, game, analysis, seq, seek, show, seat: analysed, setSeat: setAnalysed };

  const moves = useMemo(
    () => steps.map(({ log }) => say(log.join(" "), players) || t("The match began.")),
    [steps],
  );
  const series = useMemo(() => {
    const rows = steps.map(({ view }) => module.chart.values(view));
    return players.map(({ name, chair }, seat) => ({
      name,
      chair,
      values: rows.map((row) => row[seat] ?? 0),
    }));
  }, [steps]);

  useEffect(() => {
    announce(moves[seq - 1] ?? "");
    if (fresh) playStep(module, step);
  }, [seq]);

  const table: TableProps = {
    ...readOnlyTable({ ...frame, ...step }, game, { recent: past.slice(-RECENT_STEPS), fresh }),
    seat: /^\d$/.test(viewer) ? Number(viewer) : null,
    isYou: () => false,
    over: seq === steps.length && isOver(frame),
    replay: true,
    refuse() {},
    better: better ? { seat: upcoming.seat as number, action: better } : undefined,
  };
  const forfeits = past.flatMap(({ events }) =>
    events.flatMap((event) => (event.type === "forfeited" && "seat" in event ? event.seat : [])),
  );
  const title = t("{game} replay", { game: game.title });
  const copy = () => copyLink(`${page.origin}/m/${frame.id}/replay/?as=${viewer}#${seq}`);
  const askTheCoach = () =>
    api<Question>(`matches/${frame.id}/positions/${seq}/?seat=${table.seat ?? analysed}`).then((question) =>
      location.assign(coachPath(game.key, question, true)),
    );

  return (
    <div class="screen replay" data-seq={seq} data-coached={coached || undefined}>
      <div ref={stage} class="stage wood">
        {embedded ? (
          <h1 class="visually-hidden">{title}</h1>
        ) : (
          <TopBar frame={frame} game={game} title={title}>
            <IconButton icon="link" label={t("Copy a link to this step")} onClick={copy} />
          </TopBar>
        )}
        <Board
          frame={frame}
          module={module}
          table={table}
          log={past}
          forfeits={forfeits}
          headline={whoseTurn(table)}
          advice={
            table.over
              ? (frame.reason_text ?? undefined)
              : better
                ? t("Better: {move}", { move: say(upcoming.decision?.better_phrase ?? "", players) })
                : undefined
          }
          actions={choice}
        />
        {coached && <Verdict {...coaching} whole={whole} />}
        <Controls {...playback} />
      </div>
      <aside class="side" aria-label={t("The course of the match")}>
        {!isOver(frame) && (
          <p class="notice small">{t("This match is still being played, so its secrets stay hidden.")}</p>
        )}
        {isOver(frame) && !embedded && seq < steps.length && (
          <TaskButton label={t("Ask the coach about this position")} task={askTheCoach} />
        )}
        <Analysis {...coaching} />
        <LineChart
          label={module.chart.label}
          series={series}
          at={seq - 1}
          onPick={(index) => seek(index + 1)}
        />
        <MoveList moves={moves} seq={seq} seek={seek} />
        <Slot name="replay" props={{ frame, game, seq, embedded }} />
        {isOver(frame) && <Record frame={frame} />}
      </aside>
    </div>
  );
}

export function Replay(props: Props) {
  const viewers = viewersOf(props.frame);
  const [viewer, setViewer] = useState(() => {
    const asked = new URLSearchParams(location.search).get("as") ?? "";
    return viewers.has(asked) ? asked : ([...viewers.keys()][0] as string);
  });
  const { data, error } = useApi<{ steps: ReplayStep[] }>(`matches/${props.frame.id}/replay/?as=${viewer}`);
  // After a change of viewpoint, the old steps stay on the table until the new ones arrive.
  const footage = useRef<LoadedSteps | null>(null);
  if (data) footage.current = { steps: data.steps, viewer };
  useEffect(() => {
    if (!error || !footage.current) return;
    showError(error);
    setViewer(footage.current.viewer);
  }, [error]);

  if (!footage.current) return <Loading>{error?.message ?? t("Setting out the table…")}</Loading>;

  function choose(value: string) {
    setViewer(value);
    history.replaceState(null, "", `?as=${value}${location.hash}`);
  }
  const choice = (
    <select aria-label={t("Watch as")} value={viewer} onChange={(event) => choose(event.currentTarget.value)}>
      {optionsOf([...viewers])}
    </select>
  );
  return <Viewer {...props} {...footage.current} choice={choice} />;
}
