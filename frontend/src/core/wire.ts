// Generated from the OpenAPI schema by `tooling/generate`. Do not edit.

export type Anything =
  | AdvisedChoice
  | AnalysisMethod
  | AnalysisProgress
  | AnalysisReport
  | Announcement
  | AnyAction
  | AssignmentOption
  | Attending
  | BestMoment
  | Blocks
  | BotRow
  | Bout
  | Call
  | Calls
  | Chart
  | ChartTable
  | Chat
  | ChatLine
  | Choice
  | Club
  | ClubLink
  | Clubs
  | Decision
  | Entry
  | Error
  | FirstAnswer
  | Followed
  | Follows
  | FoundByCode
  | Frame
  | FriendsTable
  | GameInfo
  | GamePractice
  | Games
  | Habit
  | HabitShare
  | Habits
  | HeadToHead
  | HeadToHeads
  | Hint
  | HintChoice
  | History
  | Leader
  | Leaders
  | Listing
  | Log
  | LogEntry
  | Loser
  | MatchPractice
  | Me
  | Mistake
  | Mistakes
  | Mix
  | Mixes
  | Moment
  | MoveVerdict
  | NamedRules
  | NewGuest
  | NewReport
  | Night
  | NightListing
  | NightRow
  | NightSeat
  | NightTable
  | Nights
  | Notifications
  | NumberOption
  | OneOfOption
  | Organiser
  | OrganisersLink
  | OwnAppeal
  | OwnSanction
  | OwnSanctions
  | Participant
  | Performance
  | Person
  | PlayedMatch
  | Player
  | PlayersLink
  | PositionAdvice
  | Practice
  | PresetInfo
  | Profile
  | PushSubscription
  | PushSubscriptions
  | Puzzle
  | PuzzleRecord
  | PuzzleVerdict
  | Question
  | QueueBan
  | QueueState
  | RankedGame
  | RankedGames
  | Rating
  | RatingChange
  | RatingChanges
  | RatingCorrection
  | Replay
  | ReplayStep
  | RulesSummary
  | Rung
  | Scorecard
  | ScorecardEntry
  | ScorecardLine
  | ScorecardListing
  | Scorecards
  | SeatedPeople
  | SeatedPerson
  | StandingsRow
  | Tables
  | Tally
  | ToggleOption
  | TurningPoint
  | Variation
  | Verdict
  | Viewer
  | SeenTimeout
  | SeenForfeit
  | SeenEnd
  | RefereeSeen
  | NoView
  | ShitheadView
  | ShitheadRules
  | ShitheadPlayerView
  | ShitheadDemand
  | ShitheadThreat
  | ShitheadSecrets
  | ShitheadSeenDealt
  | ShitheadSeenSwapSealed
  | ShitheadSeenSwapsShown
  | ShitheadSeenTurnedUp
  | ShitheadSeenOpened
  | ShitheadSeenPlayed
  | ShitheadSeenFlipped
  | ShitheadSeenDrew
  | ShitheadSeenPickedUp
  | ShitheadSeenBurnt
  | ShitheadSeenReversed
  | ShitheadSeenThreatened
  | ShitheadSeenThreatLifted
  | ShitheadSeenMissAccepted
  | ShitheadSeenAttackAccepted
  | ShitheadSeenWentOut
  | ShitheadSeenSatOut
  | ShitheadSeenFinished
  | ShitheadSeenDumpAccepted
  | ShitheadSeenTookFaceUp
  | ShitheadSeenLeft
  | ShitheadSeen
  | ShitheadActionSwap
  | ShitheadActionPlay
  | ShitheadActionFlip
  | ShitheadActionPickUp
  | ShitheadActionAccept
  | ShitheadActionForce
  | ShitheadActionJumpIn
  | ShitheadAction
  | ShitheadPosition
  | ShitheadHolding
  | ShitheadFrame
  | MiaView
  | MiaRules
  | MiaClaim
  | MiaMove
  | MiaShowdown
  | MiaExchange
  | MiaSeenRoundOpened
  | MiaSeenRolled
  | MiaSeenAnnounced
  | MiaSeenPassed
  | MiaSeenCalled
  | MiaSeenConceded
  | MiaSeenUncovered
  | MiaSeenLivesLost
  | MiaSeenKnockedOut
  | MiaSeenLeft
  | MiaSeen
  | MiaActionRoll
  | MiaActionAnnounce
  | MiaActionCall
  | MiaActionPass
  | MiaActionConcede
  | MiaAction
  | MiaPosition
  | MiaTurn
  | MiaFrame
  | TenthousandView
  | TenthousandRules
  | TenthousandSelection
  | TenthousandBust
  | TenthousandOffer
  | TenthousandSeenRolledOff
  | TenthousandSeenRolled
  | TenthousandSeenKept
  | TenthousandSeenBanked
  | TenthousandSeenBusted
  | TenthousandSeenTookOver
  | TenthousandSeenLastRoundBegan
  | TenthousandSeenWonOutright
  | TenthousandSeenLeft
  | TenthousandSeen
  | TenthousandActionRoll
  | TenthousandActionKeep
  | TenthousandActionTakeOver
  | TenthousandAction
  | TenthousandPosition
  | TenthousandBanked
  | TenthousandFrame
  | AnyView
  | AnySeen
  | AnyPosition;
export type AnyAction = ShitheadAction | MiaAction | TenthousandAction;
export type ShitheadAction =
  | ShitheadActionSwap
  | ShitheadActionPlay
  | ShitheadActionFlip
  | ShitheadActionPickUp
  | ShitheadActionAccept
  | ShitheadActionForce
  | ShitheadActionJumpIn;
export type MiaAction = MiaActionRoll | MiaActionAnnounce | MiaActionCall | MiaActionPass | MiaActionConcede;
export type TenthousandAction = TenthousandActionRoll | TenthousandActionKeep | TenthousandActionTakeOver;
export type AnyView = ShitheadView | MiaView | TenthousandView | NoView;
/**
 * A claim that followed a roll, and the next player's answer to it. All of it is public.
 *
 * @minItems 6
 */
export type MiaExchange = [unknown, unknown, unknown, unknown, unknown, unknown, ...unknown[]];
export type AnySeen = ShitheadSeen | MiaSeen | TenthousandSeen | RefereeSeen;
export type ShitheadSeen =
  | ShitheadSeenDealt
  | ShitheadSeenSwapSealed
  | ShitheadSeenSwapsShown
  | ShitheadSeenTurnedUp
  | ShitheadSeenOpened
  | ShitheadSeenPlayed
  | ShitheadSeenFlipped
  | ShitheadSeenDrew
  | ShitheadSeenPickedUp
  | ShitheadSeenBurnt
  | ShitheadSeenReversed
  | ShitheadSeenThreatened
  | ShitheadSeenThreatLifted
  | ShitheadSeenMissAccepted
  | ShitheadSeenAttackAccepted
  | ShitheadSeenWentOut
  | ShitheadSeenSatOut
  | ShitheadSeenFinished
  | ShitheadSeenDumpAccepted
  | ShitheadSeenTookFaceUp
  | ShitheadSeenLeft;
export type MiaSeen =
  | MiaSeenRoundOpened
  | MiaSeenRolled
  | MiaSeenAnnounced
  | MiaSeenPassed
  | MiaSeenCalled
  | MiaSeenConceded
  | MiaSeenUncovered
  | MiaSeenLivesLost
  | MiaSeenKnockedOut
  | MiaSeenLeft;
export type TenthousandSeen =
  | TenthousandSeenRolledOff
  | TenthousandSeenRolled
  | TenthousandSeenKept
  | TenthousandSeenBanked
  | TenthousandSeenBusted
  | TenthousandSeenTookOver
  | TenthousandSeenLastRoundBegan
  | TenthousandSeenWonOutright
  | TenthousandSeenLeft;
export type RefereeSeen = SeenTimeout | SeenForfeit | SeenEnd;
export type AnyPosition = ShitheadPosition | MiaPosition | TenthousandPosition;

/**
 * One choice. The first three fields are those of a script's `advise`.
 */
export interface AdvisedChoice {
  action: AnyAction;
  win: number;
  margin: number;
  phrase: string;
  grade: "best" | "blunder" | "good" | "inaccuracy" | "mistake";
  /**
   * It cannot be told from its rival, whatever `grade` says.
   */
  too_close: boolean;
  /**
   * For a fault, why the best choice is better.
   */
  reason: string | null;
}
export interface ShitheadActionSwap {
  type: "swap";
  face_up: string[];
}
export interface ShitheadActionPlay {
  type: "play";
  cards: string[];
}
export interface ShitheadActionFlip {
  type: "flip";
  slot: number;
}
/**
 * Take the pile. `card` is the face-up card to take with it, if the rules ask for one.
 */
export interface ShitheadActionPickUp {
  type: "pickup";
  card?: string | null;
}
export interface ShitheadActionAccept {
  type: "accept";
}
export interface ShitheadActionForce {
  type: "force";
}
/**
 * Lay these cards out of turn.
 */
export interface ShitheadActionJumpIn {
  type: "jump_in";
  cards: string[];
}
export interface MiaActionRoll {
  type: "roll";
}
export interface MiaActionAnnounce {
  type: "announce";
  value: number;
}
export interface MiaActionCall {
  type: "call";
}
export interface MiaActionPass {
  type: "pass";
}
export interface MiaActionConcede {
  type: "concede";
}
/**
 * Start a turn.
 */
export interface TenthousandActionRoll {
  type: "roll";
}
export interface TenthousandActionKeep {
  type: "keep";
  dice: number[];
  then: "bank" | "roll";
}
/**
 * Start a turn from where the last player banked.
 */
export interface TenthousandActionTakeOver {
  type: "take_over";
}
/**
 * How a coach reaches its figures.
 */
export interface AnalysisMethod {
  exact: boolean;
  note: string;
}
export interface AnalysisProgress {
  status: "none" | "working" | "done" | "failed";
  /**
   * From 0 to 1.
   */
  progress: number;
  report: AnalysisReport | null;
  /**
   * While it is working, and if `after` is given: the moments found after that step.
   */
  so_far?: Moment[];
}
export interface AnalysisReport {
  method: AnalysisMethod;
  moments: Moment[];
  players: Performance[];
}
/**
 * The analysis of one step, in the reader's language. In its texts, `{2}` stands for seat 2.
 */
export interface Moment {
  seq: number;
  seat: number | null;
  /**
   * By seat, after the step, with hindsight.
   */
  chances: number[];
  log: string;
  timed_out: boolean;
  forfeit: boolean;
  decision: Decision | null;
  remark: string | null;
  /**
   * `log`, speaking to the caller, if it differs.
   */
  own_log: string | null;
  /**
   * Likewise for `remark`.
   */
  own_remark: string | null;
  /**
   * By seat, `chances` less what was expected before any cards or dice of this step.
   */
  luck: number[] | null;
}
/**
 * A graded action, put into words for one reader.
 */
export interface Decision {
  played: string;
  grade: "best" | "blunder" | "good" | "inaccuracy" | "mistake";
  /**
   * Win chance given away; 0 when the shortfall may be noise.
   */
  cost: number;
  text: string;
  /**
   * It cannot be told from its rival, whatever `grade` says.
   */
  too_close: boolean;
  /**
   * The best choice's lead over the worst.
   */
  stake: number;
  /**
   * What `cost` and `stake` are chances of.
   */
  aim: "not_last" | "win";
  /**
   * For a fault, the best action.
   */
  better: AnyAction | null;
  /**
   * That action in words.
   */
  better_phrase: string | null;
  /**
   * For a fault, why that was better.
   */
  reason: string | null;
  /**
   * The position in a few words.
   */
  situation: string | null;
}
/**
 * How one seat did. An even share of the win, plus `luck`, `skill` and `forfeits`, makes `result`.
 */
export interface Performance {
  /**
   * Null with no decision to grade.
   */
  accuracy: number | null;
  grades: {
    [k: string]: number;
  };
  /**
   * The `seq` of the costliest decision.
   */
  worst: number | null;
  turning_points: TurningPoint[];
  result: number;
  luck: number;
  skill: number;
  forfeits: number;
  /**
   * The costs of their own decisions, added up.
   */
  given_away: number;
  /**
   * How many of `grades` were too close to call.
   */
  too_close: number;
}
export interface TurningPoint {
  seq: number;
  swing: number;
}
export interface Announcement {
  id: string;
  text: string;
  until: string;
}
/**
 * A map that gives some of `keys` one of `choices` each.
 */
export interface AssignmentOption {
  kind: "assignment";
  key: string;
  label: string;
  help: string;
  group: string;
  keywords: string;
  when_slow: string;
  keys: Choice[];
  choices: Choice[];
}
export interface Choice {
  value: string;
  label: string;
}
export interface Attending {
  username: string;
  state: "in" | "left" | "missed" | "removed" | "resting" | "watching";
  organiser: boolean;
}
export interface BestMoment {
  game: string;
  label: string;
  value: number;
  name: string;
  match: string;
}
export interface Blocks {
  results: Person[];
}
export interface Person {
  username: string;
  name: string;
}
export interface BotRow {
  name: string;
  level: "easy" | "hard" | "medium";
  chair: number;
  points: number;
  played: number;
  wins: number;
  losses: number;
}
/**
 * A match that counted for your practice rating.
 */
export interface Bout {
  match: string;
  ended_at: string;
  level: "easy" | "hard" | "medium";
  /**
   * 1 for a win, 0 for a loss, and a half for a tie.
   */
  score: number;
  rating_before: number;
  rating_after: number;
  /**
   * Null until it is analysed, or with nothing to grade.
   */
  accuracy: number | null;
}
/**
 * Something that needs the caller now. A call that has stopped applying is gone.
 */
export interface Call {
  id: string;
  kind:
    | "abandoned"
    | "appeal"
    | "ban"
    | "busy"
    | "called_back"
    | "club"
    | "club_night"
    | "invited"
    | "last_orders"
    | "lifted"
    | "missed"
    | "notice"
    | "queue_ban"
    | "removed"
    | "sanction"
    | "seated"
    | "tournament"
    | "tournament_off"
    | "under_way";
  text: string;
  url: string;
  /**
   * The label of the link to `url`.
   */
  action: string;
  match: string | null;
  /**
   * A clock is running, or others are waiting.
   */
  urgent: boolean;
  /**
   * When it will end by itself.
   */
  until: string | null;
  /**
   * The sanction that putting it away acknowledges.
   */
  acknowledges: number | null;
  dismissed: boolean;
}
export interface Calls {
  /**
   * The server's time.
   */
  now: string;
  me: Viewer | null;
  /**
   * The caller has a ticket: see `GET queue/`.
   */
  queued: boolean;
  results: Call[];
  announcement: Announcement | null;
  inbox: Tally;
  /**
   * It changes when the site's pages do.
   */
  build: string;
}
export interface Viewer {
  username: string;
  nickname: string;
  guest: boolean;
}
export interface Tally {
  unread: number;
  unread_by_match: {
    [k: string]: number;
  };
  /**
   * Slow matches that wait for a move, by deadline.
   */
  turns: string[];
}
/**
 * A strategy in a few small tables, in the reader's language.
 */
export interface Chart {
  title: string;
  lead: string;
  tables: ChartTable[];
  notes: string[];
}
/**
 * The first cell of `heading`, and of each row, is a label.
 */
export interface ChartTable {
  caption: string;
  heading: string[];
  rows: string[][];
}
export interface Chat {
  results: ChatLine[];
  phrases: string[];
  reactions: string[];
  /**
   * At a friends' table, what the loser must do, if anything.
   */
  forfeit: string;
  /**
   * If not, the caller may say only the phrases.
   */
  may_type: boolean;
  /**
   * Why the caller may say nothing at all.
   */
  silenced: Error | null;
  max_length: number;
  kept_days: number;
}
export interface ChatLine {
  id: number;
  username: string;
  /**
   * What the author is called at the table.
   */
  name: string;
  /**
   * Plain text, never markup.
   */
  text: string;
  /**
   * At a friends' table, the latest game that had been dealt.
   */
  match: string | null;
  /**
   * The step that the match had reached.
   */
  seq: number;
  spectator: boolean;
  /**
   * The text is the table's new forfeit. If empty, there is none.
   */
  forfeit: boolean;
  at: string;
}
/**
 * The body of an error response. `code` is for programs, and `detail` is for people.
 */
export interface Error {
  code: string;
  /**
   * What went wrong, in a sentence that you can show to a person.
   */
  detail: string;
  /**
   * With `Prefer: plain-words`, the option at fault.
   */
  field?: string;
}
export interface Club {
  id: string;
  name: string;
  standings: StandingsRow[];
  /**
   * The number of the season that `standings` shows.
   */
  season: number;
  seasons: number;
  /**
   * How many of that season's results were typed in.
   */
  typed_in: number;
  /**
   * The members who have no phone.
   */
  managed: Participant[];
  /**
   * The loser of the latest night or table that had one.
   */
  loser: Loser | null;
  listed: boolean;
  name_locked: boolean;
  owner: Participant;
  members: Participant[];
  /**
   * Removed members. Only the owner sees them.
   */
  removed: Participant[];
  rules: NamedRules[];
  /**
   * Its nights, the latest first. Only members see them.
   */
  nights: NightListing[];
  me: ("member" | "owner" | "removed") | null;
}
export interface StandingsRow {
  username: string;
  name: string;
  points: number;
  played: number;
  place: number;
  /**
   * How often they were alone in first place.
   */
  wins: number;
  /**
   * How often they were alone in last place.
   */
  losses: number;
}
export interface Participant {
  username: string;
  name: string;
}
export interface Loser {
  username: string;
  name: string;
  /**
   * The game's name for its loser. Null for whoever is simply last.
   */
  title: string | null;
}
export interface NamedRules {
  id: number;
  game: string;
  name: string;
  preset: string;
  /**
   * The options that differ from the preset.
   */
  rules: {
    [k: string]: unknown;
  };
  /**
   * A round with real cards or dice, whose results are typed in.
   */
  real: boolean;
}
export interface NightListing {
  id: string;
  name: string;
  status: "finished" | "open" | "playing";
  games: string[];
  players: number;
  created_at: string;
  starts_at: string | null;
  weekly: boolean;
  ranked: boolean;
  joined: boolean;
  one_table: boolean;
}
export interface ClubLink {
  /**
   * Null unless you are a member or the club is listed.
   */
  id: string | null;
  name: string;
  joined: boolean;
}
export interface Clubs {
  mine: ClubLink[];
  listed: ClubLink[];
}
export interface Entry {
  id: number;
  /**
   * Today one of challenge, rematch, declined, called_off, table_ready, pairing, started, your_turn, clock, pause, resuming, result, sanction, lifted, appeal, club_night, tournament, tournament_off, timed_out, notice.
   */
  kind: string;
  match: string | null;
  url: string;
  text: string;
  read: boolean;
  created_at: string;
  /**
   * When the clock or the invitation runs out.
   */
  until: string | null;
}
export interface FirstAnswer {
  /**
   * Null until the caller has answered.
   */
  verdict: PuzzleVerdict | null;
}
export interface PuzzleVerdict {
  correct: boolean;
  best: AnyAction;
  /**
   * That action in words.
   */
  best_phrase: string;
  explanation: string;
  grade: "best" | "blunder" | "good" | "inaccuracy" | "mistake";
  too_close: boolean;
  /**
   * The caller's first answer, which is what counts, was correct.
   */
  solved: boolean;
  /**
   * The caller's days in a row, if they answered a daily puzzle on its day.
   */
  streak: number | null;
  /**
   * How many other players have answered it.
   */
  others_tried: number;
  /**
   * How many of them were right at the first try.
   */
  others_solved: number;
}
export interface Followed {
  username: string;
  name: string;
  guest: boolean;
  bot: boolean;
  here: boolean;
}
export interface Follows {
  results: Followed[];
}
export interface FoundByCode {
  night: string;
  url: string;
}
/**
 * A match at one step, as one viewer may see it.
 */
export interface Frame {
  type: "frame";
  id: string;
  game: string;
  status: "open" | "playing" | "finished" | "aborted";
  /**
   * The number of the latest step. It rises by one with each step.
   */
  seq: number;
  /**
   * Your seat. It is null for a spectator, and before the deal.
   */
  seat: number | null;
  /**
   * The indexes in `players` that share your phone. If any do, ask for a `seat` to see it.
   */
  seats: number[];
  to_act: number[];
  /**
   * The `seq` at which you were asked to act, or null. If you may play out of turn, it is `seq`.
   */
  prompt: number | null;
  /**
   * Some seat might play out of turn now. Who could is secret.
   */
  interruptible: boolean;
  deadline: string | null;
  view: AnyView;
  /**
   * What you saw happen in step `seq`.
   */
  events: AnySeen[];
  /**
   * Your actions, with at least one for each choice.
   */
  legal: AnyAction[];
  places: number[] | null;
  /**
   * The step in words; `{2}` stands for seat 2.
   */
  log: string[];
  /**
   * The text of `log`, addressed to you. It is null if that is the same.
   */
  own_log: string[] | null;
  /**
   * The rules hide the log's earlier steps until the end.
   */
  latest_step_only: boolean;
  players: Player[];
  /**
   * Your index in `players`, or null for a spectator.
   */
  me: number | null;
  host: boolean;
  preset: string;
  /**
   * Seconds for each action, or 0 if there is no clock.
   */
  clock: number;
  /**
   * The running clock was given time back after an outage.
   */
  clock_reset: boolean;
  origin: "table" | "queue" | "challenge" | "night" | "position";
  /**
   * The match's result changes ratings.
   */
  ranked: boolean;
  /**
   * Each seat is reserved, and nobody else can take it.
   */
  seats_reserved: boolean;
  private: boolean;
  forfeits: number[];
  reason: string | null;
  reason_text: string | null;
  /**
   * The SHA-256 hash of the seed.
   */
  commitment: string;
  /**
   * The seed. It is null until the match is over.
   */
  seed: string | null;
  rematch: string | null;
  /**
   * Some option differs from the preset.
   */
  house_rules: boolean;
  /**
   * What the host calls these rules, if anything.
   */
  rules_name: string;
  /**
   * Until the deal, the host's index in `players`.
   */
  hosted_by: number | null;
  /**
   * Until the deal: a seat is added whenever the last is taken.
   */
  grows: boolean;
  /**
   * At a friends' table, the seats follow the chairs from this one on, and are not drawn.
   */
  first_chair: number | null;
  /**
   * Until the deal, indexes in `players` who have left the page.
   */
  away: number[];
  /**
   * The seats that were forfeited by a ban.
   */
  banned: number[];
  /**
   * How many times in a row your clock has run out.
   */
  timeouts: number;
  timeouts_to_forfeit: number;
  /**
   * The match was restored from a backup, so it is not rated.
   */
  restored: boolean;
  /**
   * Indexes in `players` whose `join/` the deal is waiting for.
   */
  held: number[];
  /**
   * The entropy that you sent. It is empty after step 1.
   */
  own_entropy: string;
  /**
   * This changes if your seat is retaken or loses its entropy.
   */
  sitting: string | null;
  /**
   * Each chair's entropy, at the end. Not in format 1.
   */
  entropy: string[] | null;
  /**
   * The seats that want the match paused.
   */
  want_pause: number[];
  /**
   * The seats that have yet to agree to a pause.
   */
  pause_waits_for: number[];
  /**
   * During a pause, the latest time at which play resumes.
   */
  paused_until: string | null;
}
export interface ShitheadView {
  rules: ShitheadRules;
  seat: number | null;
  phase: "over" | "play" | "swap";
  to_act: number[];
  players: ShitheadPlayerView[];
  stock_count: number;
  pile: string[];
  burnt: string[];
  demand: ShitheadDemand | null;
  threat: ShitheadThreat | null;
  direction: number;
  lead_lowest: boolean;
  laid_by: number | null;
  stalemate_in: number;
  secrets: ShitheadSecrets | null;
  any_time: string[];
  attacking: string[];
  cancelling: string[];
  powers: {
    [k: string]:
      | "burn"
      | "dump"
      | "glass"
      | "lower"
      | "miss"
      | "reset"
      | "reset_again"
      | "reverse"
      | "skip"
      | "wild_lower"
      | "wild_reverse";
  };
  barred: string[];
  aside: string[];
  aside_hidden: number;
  drawn: string[];
}
export interface ShitheadRules {
  hand_size: number;
  packs: number | ("fewest" | "per_two_players" | "two_from_four");
  swap: boolean;
  opening: "any" | "flip" | "lowest" | "lowest_face_up" | "lowest_holder";
  powers: {
    [k: string]:
      | "burn"
      | "dump"
      | "glass"
      | "lower"
      | "miss"
      | "reset"
      | "reset_again"
      | "reverse"
      | "skip"
      | "wild_lower"
      | "wild_reverse";
  };
  attack: "kings" | "none" | "queens_and_kings";
  force: boolean;
  four_of_a_kind: "at_once" | "in_a_row";
  pickup: "any_time" | "when_stuck";
  after_pickup: "next" | "previous";
  joker: "burn" | "dump" | "glass" | "none" | "reset";
  burn_on_lower: boolean;
  face_up_pickup: "pile" | "with_card";
  table_cards: number;
  picked_up: "hidden" | "shown";
  jump_in: boolean;
  add_drawn: boolean;
}
export interface ShitheadPlayerView {
  hand: string[] | null;
  hand_count: number;
  known: string[];
  face_up: string[];
  blind: number[];
  owed: number;
  place: number | null;
  sealed: string[] | null;
  left: boolean;
}
/**
 * What the pile asks for: this rank or higher, or with `lower` this rank or lower.
 */
export interface ShitheadDemand {
  rank: string;
  lower: boolean;
}
export interface ShitheadThreat {
  kind: "attack" | "dump" | "miss";
  total: number;
  by: number;
}
/**
 * The cards that no seat sees during play. Only the replay of a finished match shows them.
 */
export interface ShitheadSecrets {
  blind: (string | null)[][];
  stock: string[];
  aside: string[];
}
export interface MiaView {
  rules: MiaRules;
  seat: number | null;
  ladder: number[];
  lives: number[];
  round: number;
  turn: number | null;
  must_announce: boolean;
  claim: MiaClaim | null;
  dice: [number, number] | null;
  trail: MiaMove[];
  last: MiaShowdown | null;
  call_cost: number | null;
  exchanges: MiaExchange[];
}
export interface MiaRules {
  lives: number;
  doubles: "ascending" | "descending";
  claims: "beat" | "match";
  look: boolean;
  passing: boolean;
  concede: boolean;
  next_round: "after_loser" | "before_loser" | "caller" | "loser" | "winner";
  double_stakes: "claim" | "claim_or_dice" | "never" | "true_claim";
  little_mia: "31" | "42" | "none";
  second_roll: boolean;
  uncover: boolean;
  raise_unseen: boolean;
  ends: "first_out" | "last_alive";
}
export interface MiaClaim {
  value: number;
  owner: number;
  answerer: number;
}
/**
 * A public move of this round. A `raise` is an announcement made without a new roll.
 */
export interface MiaMove {
  seat: number;
  kind: "announce" | "pass" | "raise" | "reroll" | "roll";
  value: number | null;
}
/**
 * How a round ended, which is public. After a concession the cup stays shut, and `dice` is None.
 */
export interface MiaShowdown {
  challenger: number;
  answerer: number;
  claim: number;
  dice: [number, number] | null;
  loser: number;
  cost: number;
  uncovered: boolean;
}
export interface TenthousandView {
  rules: TenthousandRules;
  seat: number | null;
  turn: number | null;
  scores: number[];
  last_turns: (number | null)[];
  roll: number[];
  selections: TenthousandSelection[];
  aside: number[][];
  turn_points: number;
  minimum: number;
  last_bust: TenthousandBust | null;
  closer: number | null;
  banking: (
    "falls_short" | "must_roll" | "scores" | "starts_last_round" | "takes_lead" | "too_little" | "wins"
  )[];
  previous: number | null;
  busts: number[];
  offer: TenthousandOffer | null;
  left: number[];
  leader: number | null;
  penalty: number;
  starter: number;
}
export interface TenthousandRules {
  target: number;
  minimum: "every_turn" | "none" | "opening";
  four_twos: boolean;
  last_round: boolean;
  triple_ones: number;
  four_alike: number;
  five_alike: number;
  six_alike: number | "win";
  straight: number;
  three_pairs: number;
  two_triplets: number;
  four_and_pair: number;
  minimum_points: number;
  alike: "adding" | "doubling" | "flat";
  short_straight: number;
  no_score: number;
  hot_dice: "may_bank" | "must_roll";
  three_busts: number;
  take_over: boolean;
  dice_count: number;
  equal_turns: boolean;
}
/**
 * Dice that may be kept, sorted. `name` identifies a set of mixed faces, if one is among them.
 */
export interface TenthousandSelection {
  dice: number[];
  points: number;
  name?: string | null;
}
export interface TenthousandBust {
  seat: number;
  dice: number[];
  lost: number;
  wiped: number | null;
  penalty: number;
}
/**
 * The turn just banked, which the seat to act may take over.
 */
export interface TenthousandOffer {
  points: number;
  dice: number;
  aside: number[][];
}
/**
 * The view before the deal.
 */
export interface NoView {}
export interface ShitheadSeenDealt {
  type: "dealt";
  swap: boolean;
}
export interface ShitheadSeenSwapSealed {
  type: "swap_sealed";
  seat: number;
}
export interface ShitheadSeenSwapsShown {
  type: "swaps_shown";
  face_up: string[][];
}
export interface ShitheadSeenTurnedUp {
  type: "turned_up";
  card: string;
}
export interface ShitheadSeenOpened {
  type: "opened";
  seat: number;
}
export interface ShitheadSeenPlayed {
  type: "played";
  seat: number;
  cards: string[];
  zone: "face_up" | "hand";
  out_of_turn?: boolean;
}
export interface ShitheadSeenFlipped {
  type: "flipped";
  seat: number;
  slot: number | null;
  card: string;
  fits: boolean;
}
export interface ShitheadSeenDrew {
  type: "drew";
  seat: number;
  count: number;
  cards: string[] | null;
}
export interface ShitheadSeenPickedUp {
  type: "picked_up";
  seat: number;
  cards: string[];
}
export interface ShitheadSeenBurnt {
  type: "burnt";
  seat: number;
  cards: string[];
  cause: "four_of_a_kind" | "power";
}
export interface ShitheadSeenReversed {
  type: "reversed";
  direction: number;
}
export interface ShitheadSeenThreatened {
  type: "threatened";
  seat: number;
  kind: "attack" | "dump" | "miss";
  total: number;
}
export interface ShitheadSeenThreatLifted {
  type: "threat_lifted";
  cause: "cancelled" | "lapsed" | "target_left";
}
export interface ShitheadSeenMissAccepted {
  type: "miss_accepted";
  seat: number;
  turns: number;
}
export interface ShitheadSeenAttackAccepted {
  type: "attack_accepted";
  seat: number;
  count: number;
  cards: string[] | null;
  from_pile: string[];
}
export interface ShitheadSeenWentOut {
  type: "went_out";
  seat: number;
  place: number;
}
export interface ShitheadSeenSatOut {
  type: "sat_out";
  seat: number;
}
export interface ShitheadSeenFinished {
  type: "finished";
  ending: "one_left" | "stalemate";
}
export interface ShitheadSeenDumpAccepted {
  type: "dump_accepted";
  seat: number;
  burnt: string[];
}
export interface ShitheadSeenTookFaceUp {
  type: "took_face_up";
  seat: number;
  card: string;
}
export interface ShitheadSeenLeft {
  type: "left";
  seat: number;
}
export interface MiaSeenRoundOpened {
  type: "round_opened";
  seat: number;
}
export interface MiaSeenRolled {
  type: "rolled";
  seat: number;
  looked: boolean;
  dice: [number, number] | null;
  again: boolean;
}
export interface MiaSeenAnnounced {
  type: "announced";
  seat: number;
  value: number;
  matched: boolean;
  as_they_lie: boolean;
}
export interface MiaSeenPassed {
  type: "passed";
  seat: number;
  to: number;
}
export interface MiaSeenCalled {
  type: "called";
  seat: number;
  accused: number;
  claim: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  dice: [number, number];
  loser: number;
}
export interface MiaSeenConceded {
  type: "conceded";
  seat: number;
}
export interface MiaSeenUncovered {
  type: "uncovered";
  seat: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  dice: [number, number];
  true: boolean;
}
export interface MiaSeenLivesLost {
  type: "lives_lost";
  seat: number;
  lost: number;
  left: number;
}
export interface MiaSeenKnockedOut {
  type: "knocked_out";
  seat: number;
  place: number;
}
export interface MiaSeenLeft {
  type: "left";
  seat: number;
  ends_round: boolean;
}
export interface TenthousandSeenRolledOff {
  type: "rolled_off";
  seats: number[];
  dice: number[];
  starter: number | null;
}
export interface TenthousandSeenRolled {
  type: "rolled";
  seat: number;
  dice: number[];
}
export interface TenthousandSeenKept {
  type: "kept";
  seat: number;
  dice: number[];
  points: number;
  hot: boolean;
}
export interface TenthousandSeenBanked {
  type: "banked";
  seat: number;
  points: number;
  score: number;
}
export interface TenthousandSeenBusted {
  type: "busted";
  seat: number;
  lost: number;
  wiped: number | null;
  penalty: number;
  run: number;
}
export interface TenthousandSeenTookOver {
  type: "took_over";
  seat: number;
  points: number;
}
export interface TenthousandSeenLastRoundBegan {
  type: "last_round_began";
  seat: number;
}
export interface TenthousandSeenWonOutright {
  type: "won_outright";
  seat: number;
}
export interface TenthousandSeenLeft {
  type: "left";
  seat: number;
}
export interface SeenTimeout {
  type: "timed_out";
  seat: number;
}
export interface SeenForfeit {
  type: "forfeited";
  seat: number;
  cause: "resigned" | "timeouts";
}
export interface SeenEnd {
  type: "ended";
  places: number[] | null;
  reason: string;
}
/**
 * The public facts about whoever has a place at the table.
 */
export interface Player {
  name: string;
  kind: "bot" | "bot_account" | "gone" | "guest" | "open" | "player";
  level: ("easy" | "hard" | "medium") | null;
  present: boolean;
  /**
   * The place before the deal. The deal gives out seats, and keeps this.
   */
  chair: number;
}
/**
 * What only a night with `one_table` has. The `id` of the `next` game is 0 if it repeats the last.
 */
export interface FriendsTable {
  opened_at: string;
  /**
   * The host has chosen its `name`.
   */
  named: boolean;
  next: NamedRules;
  /**
   * How many games have had a result.
   */
  played: number;
  bots: BotRow[];
  /**
   * The chair of the last loser, who may be a bot.
   */
  marked: number | null;
  /**
   * You had no seat in the last game, or have come back since its deal.
   */
  waiting: boolean;
}
export interface GameInfo {
  key: string;
  title: string;
  also: string[];
  loser: string | null;
  blurb: string;
  min_seats: number;
  max_seats: number;
  options: (ToggleOption | OneOfOption | NumberOption | AssignmentOption)[];
  presets: PresetInfo[];
}
export interface ToggleOption {
  kind: "toggle";
  key: string;
  label: string;
  help: string;
  group: string;
  keywords: string;
  when_slow: string;
}
export interface OneOfOption {
  kind: "one_of";
  key: string;
  label: string;
  help: string;
  group: string;
  keywords: string;
  when_slow: string;
  choices: Choice[];
}
/**
 * A whole number in a range, or one of a few named values.
 */
export interface NumberOption {
  kind: "number";
  key: string;
  label: string;
  help: string;
  group: string;
  keywords: string;
  when_slow: string;
  minimum: number;
  maximum: number;
  step: number;
  choices: Choice[];
}
export interface PresetInfo {
  key: string;
  label: string;
  blurb: string;
  rules: {
    [k: string]: unknown;
  };
  variations: Variation[];
}
/**
 * A traditional change to a preset, offered by name.
 */
export interface Variation {
  key: string;
  label: string;
  rules: {
    [k: string]: unknown;
  };
}
export interface GamePractice {
  game: string;
  /**
   * Null until a match has counted.
   */
  rating: number | null;
  provisional: boolean;
  rungs: Rung[];
  /**
   * Up to 30, the oldest first.
   */
  recent: Bout[];
  /**
   * Null for a game with no puzzles.
   */
  puzzles: PuzzleRecord | null;
  /**
   * The coach gives advice on any position.
   */
  takes_positions: boolean;
  has_chart: boolean;
}
/**
 * A house bot's rating, and your record against that bot.
 */
export interface Rung {
  level: "easy" | "hard" | "medium";
  rating: number;
  won: number;
  lost: number;
  tied: number;
}
export interface PuzzleRecord {
  /**
   * Whether today's was solved; null until it is answered.
   */
  today: boolean | null;
  streak: number;
  solved: number;
  tried: number;
}
export interface Games {
  results: GameInfo[];
}
/**
 * A kind of fault. `earlier` and `lately` count it in the older and the newer half of the matches.
 */
export interface Habit {
  key: string;
  text: string;
  /**
   * The win chance that it gave away in all.
   */
  cost: number;
  overall: HabitShare;
  earlier: HabitShare;
  lately: HabitShare;
  trend: "improving" | "unclear" | "worsening";
}
export interface HabitShare {
  faults: number;
  /**
   * The decisions in which that kind of fault was possible.
   */
  out_of: number;
}
export interface Habits {
  /**
   * Up to three, the costliest first.
   */
  results: Habit[];
  /**
   * How many analysed matches they come from.
   */
  matches: number;
  /**
   * How many recent matches are still to be analysed.
   */
  to_analyse: number;
}
export interface HeadToHead {
  username: string;
  name: string;
  ahead: number;
  level: number;
  behind: number;
}
export interface HeadToHeads {
  results: HeadToHead[];
}
export interface Hint {
  prompt: number;
  method: AnalysisMethod;
  choices: HintChoice[];
  /**
   * What each `win` is the chance of.
   */
  aim: "not_last" | "win";
}
/**
 * One of the actions that a hint offers, with its chance of winning.
 */
export interface HintChoice {
  action: AnyAction;
  phrase: string;
  win: number;
  /**
   * The best choice, or too close to it to tell.
   */
  as_good: boolean;
  /**
   * It cannot be told from its rival, whatever `grade` says.
   */
  too_close: boolean;
}
export interface History {
  results: PlayedMatch[];
  /**
   * From voidings in the time that this page covers.
   */
  corrections: RatingCorrection[];
  has_more: boolean;
}
export interface PlayedMatch {
  id: string;
  game: string;
  ended_at: string;
  ranked: boolean;
  void: boolean;
  place: number;
  players: number;
  /**
   * To the rating.
   */
  change: number | null;
}
export interface RatingCorrection {
  game: string;
  at: string;
  change: number;
}
export interface Leader {
  rank: number;
  username: string;
  rating: number;
  matches: number;
}
export interface Leaders {
  results: Leader[];
}
export interface Listing {
  id: string;
  game: string;
  title: string;
  preset: string;
  status: "open" | "playing" | "finished" | "aborted";
  clock: number;
  ranked: boolean;
  house_rules: boolean;
  players: Player[];
  my_turn: boolean;
  /**
   * The caller's index in `players`.
   */
  me: number | null;
  /**
   * Of the caller's turn.
   */
  deadline: string | null;
  paused: boolean;
  at_friends_table: boolean;
}
export interface Log {
  results: LogEntry[];
}
export interface LogEntry {
  seq: number;
  /**
   * The step in words; `{2}` stands for seat 2.
   */
  log: string[];
  /**
   * The text of `log`, addressed to you. It is null if that is the same.
   */
  own_log: string[] | null;
}
export interface MatchPractice {
  /**
   * For the caller's practice rating, as things stand.
   */
  counts: boolean;
  hinted: boolean;
  /**
   * Once it is over, if it counted.
   */
  bout: Bout | null;
}
export interface Me {
  username: string;
  /**
   * As shown at a table.
   */
  name: string;
  /**
   * Only guests have one.
   */
  nickname: string;
  guest: boolean;
  bot: boolean;
  /**
   * Empty leaves it to `Accept-Language`.
   */
  language: "en-gb" | "de" | "";
  /**
   * Who may challenge the caller.
   */
  challengers: "anyone" | "members" | "followed" | "nobody";
  /**
   * Followers see when the caller is here.
   */
  shows_presence: boolean;
}
export interface Mistake {
  game: string;
  seat: number;
  /**
   * How many are at the table.
   */
  seats: number;
  view: AnyView;
  legal: AnyAction[];
  /**
   * The last few moves in words; `{1}` stands for seat 1.
   */
  lead_up: string[];
  match: string;
  /**
   * The step that was a fault.
   */
  seq: number;
  /**
   * That step's action, in words.
   */
  played: string;
}
export interface Mistakes {
  results: Mistake[];
}
export interface Mix {
  id: number;
  game: string;
  name: string;
  preset: string;
  /**
   * Options that differ from the preset.
   */
  rules: {
    [k: string]: unknown;
  };
}
export interface Mixes {
  results: Mix[];
}
export interface MoveVerdict {
  correct: boolean;
  best: AnyAction;
  /**
   * That action in words.
   */
  best_phrase: string;
  explanation: string;
  grade: "best" | "blunder" | "good" | "inaccuracy" | "mistake";
  too_close: boolean;
}
export interface NewGuest {
  username: string;
  /**
   * Null only for an account.
   */
  token: string | null;
}
export interface NewReport {
  id: number;
  reason: "abuse" | "spam" | "cheating" | "stalling" | "name" | "farming" | "other";
  text: string;
}
export interface Night {
  type: "night";
  id: string;
  name: string;
  status: "finished" | "open" | "playing";
  /**
   * The latest round that was seated, counting from 1, or 0.
   */
  round: number;
  /**
   * That round's matches, or its scorecards if it is real.
   */
  tables: string[];
  my_match: string | null;
  standings: NightRow[];
  /**
   * It leads to the link. Null while the night is idle, and once it is over.
   */
  code: string | null;
  /**
   * The username of whoever was most lately alone in last place.
   */
  last_loser: string | null;
  one_table: boolean;
  friends: FriendsTable | null;
  rounds: NamedRules[];
  table_size: number;
  clock: number;
  /**
   * The clock also runs at a table where a phone is shared.
   */
  always_timed: boolean;
  seating: "mix" | "standings";
  automatic: boolean;
  round_minutes: number | null;
  /**
   * When a tournament starts. Null for any other night.
   */
  starts_at: string | null;
  ranked: boolean;
  /**
   * A moderator has closed the night.
   */
  closed: boolean;
  name_locked: boolean;
  club: ClubLink | null;
  /**
   * How many of the results in `standings` were typed in.
   */
  typed_in: number;
  /**
   * Who is at each of `tables`.
   */
  seats: NightTable[];
  /**
   * One of `tables` is not over.
   */
  in_play: boolean;
  seats_held_until: string | null;
  /**
   * When time is to be called on the round.
   */
  ends_at: string | null;
  /**
   * When the next round is to be seated, with nobody asking.
   */
  next_at: string | null;
  may_add_round: boolean;
  /**
   * The best moments so far. Empty during a round.
   */
  moments: BestMoment[];
  loser: Loser | null;
  organisers: Organiser[];
  /**
   * The night waits for organisers who are away, so a player may take over.
   */
  unattended: boolean;
  /**
   * Removed players. Only an organiser sees them.
   */
  removed: Participant[];
  me: Attending | null;
}
export interface NightRow {
  username: string;
  name: string;
  points: number;
  played: number;
  place: number;
  /**
   * How often they were alone in first place.
   */
  wins: number;
  /**
   * How often they were alone in last place.
   */
  losses: number;
  state: "in" | "left" | "missed" | "removed" | "resting" | "watching";
  /**
   * Between rounds: they are in another match, so a round would not seat them.
   */
  busy: boolean;
  /**
   * Places gained in the current round so far.
   */
  moved: number;
  /**
   * Their place at a friends' table. Null at any other night.
   */
  chair: number | null;
  /**
   * If they have no phone, the username of who looks after them.
   */
  managed_by: string | null;
  /**
   * That person has gone, so they can play only real games.
   */
  stranded: boolean;
}
export interface NightTable {
  /**
   * The id of its match, or in a real round of its scorecard.
   */
  match: string;
  real: boolean;
  number: number;
  status: "open" | "playing" | "finished" | "aborted";
  players: NightSeat[];
}
export interface NightSeat {
  name: string;
  chair: number;
  present: boolean;
  place: number | null;
  points: number | null;
}
export interface Organiser {
  username: string;
  name: string;
  founder: boolean;
}
export interface Nights {
  /**
   * Unfinished tournaments, the soonest first.
   */
  tournaments: NightListing[];
  /**
   * The caller's other unfinished nights.
   */
  mine: NightListing[];
}
export interface Notifications {
  results: Entry[];
}
export interface OrganisersLink {
  key: string;
  url: string;
}
export interface OwnAppeal {
  text: string;
  status: "open" | "granted" | "refused";
  answer: string;
}
export interface OwnSanction {
  id: number;
  kind: "warning" | "mute" | "ranked_bar" | "ban" | "rename" | "report_bar";
  reason: string;
  state: "in_force" | "acknowledged" | "expired" | "lifted";
  created_at: string;
  expires_at: string | null;
  appeal: OwnAppeal | null;
}
export interface OwnSanctions {
  results: OwnSanction[];
}
export interface PlayersLink {
  url: string;
  /**
   * The link's QR code, as a data URI.
   */
  qr: string;
  /**
   * How long the link lasts.
   */
  days: number;
}
export interface PositionAdvice {
  /**
   * The best first.
   */
  advice: AdvisedChoice[];
  exact: boolean;
  /**
   * What each `win` is the chance of.
   */
  aim: "not_last" | "win";
  method: AnalysisMethod;
}
export interface Practice {
  results: GamePractice[];
  /**
   * How many recent matches are being analysed.
   */
  analysing: number;
  /**
   * How many more have no accuracy yet.
   */
  to_analyse: number;
  /**
   * When your day ends, and new daily puzzles come.
   */
  next_puzzles_at: string;
}
export interface Profile {
  username: string;
  bot: boolean;
  /**
   * By game.
   */
  ratings: {
    [k: string]: Rating;
  };
}
export interface Rating {
  rating: number;
  /**
   * Rated ones.
   */
  matches: number;
  provisional: boolean;
}
export interface PushSubscription {
  id: number;
  endpoint: string;
  created_at: string;
}
export interface PushSubscriptions {
  /**
   * The site's public key, for `PushManager.subscribe`.
   */
  key: string;
  results: PushSubscription[];
  /**
   * The endpoint that this browser last gave, or null if push is off in it. If it is not among the results, its service has dropped it.
   */
  this_browser: string | null;
}
/**
 * A puzzle. It reveals nothing about its answer.
 */
export interface Puzzle {
  game: string;
  seat: number;
  /**
   * How many are at the table.
   */
  seats: number;
  view: AnyView;
  legal: AnyAction[];
  /**
   * The last few moves in words; `{1}` stands for seat 1.
   */
  lead_up: string[];
  id: string;
  difficulty: "easy" | "hard" | "medium";
  /**
   * If it is or was a daily puzzle.
   */
  day: string | null;
  /**
   * When that day ends for you, and the next puzzle comes.
   */
  ends_at: string | null;
}
/**
 * A position with its rules, as the route for advice takes them.
 */
export interface Question {
  preset: string;
  /**
   * Every option's value.
   */
  rules: {
    [k: string]: unknown;
  };
  position: AnyPosition;
}
/**
 * Cards that are neither listed nor counted here have left the game, without your seeing them.
 */
export interface ShitheadPosition {
  /**
   * You first, then in the order of play.
   */
  players: ShitheadHolding[];
  /**
   * From the bottom up.
   *
   * @maxItems 216
   */
  pile?: string[];
  stock?: number;
  /**
   * @maxItems 216
   */
  burnt?: string[];
  /**
   * The size of the threat that the top card makes.
   */
  threat?: number;
  /**
   * Who laid the top card, if not the player before you.
   */
  laid_by?: number | null;
  /**
   * Everyone is choosing their face-up cards.
   */
  swap?: boolean;
  /**
   * You must open with your lowest ordinary rank.
   */
  lead_lowest?: boolean;
}
/**
 * One player's cards. A player who has none is out.
 */
export interface ShitheadHolding {
  /**
   * The cards in their hand that you know.
   *
   * @maxItems 216
   */
  hand?: string[];
  /**
   * How many more cards their hand has.
   */
  hidden?: number;
  /**
   * @maxItems 216
   */
  face_up?: string[];
  blind?: number;
  /**
   * Turns that they must sit out.
   */
  owed?: number;
  /**
   * They have forfeited.
   */
  left?: boolean;
}
export interface MiaPosition {
  /**
   * Yours first, then in the order of play.
   */
  lives: number[];
  /**
   * This round so far, ending with the player before you.
   *
   * @maxItems 400
   */
  turns?: MiaTurn[];
  /**
   * How often you have rolled in this turn.
   */
  rolls?: number;
  /**
   * The roll under the cup, such as 54, if you saw it.
   */
  dice?: number | null;
  /**
   * In a record, that roll if you did not see it.
   */
  unseen?: number | null;
}
/**
 * One player's turn in this round. A `raise` is a claim without a new roll, and a `pass` has no claim.
 */
export interface MiaTurn {
  claim?: number | null;
  after?: "pass" | "raise" | "roll" | "second_roll";
}
export interface TenthousandPosition {
  /**
   * Yours first, then in the order of play.
   */
  scores: number[];
  /**
   * What you have kept in this turn, before `roll`.
   */
  turn_points?: number;
  /**
   * None starts a turn.
   */
  roll?: number[];
  /**
   * In a row, by player.
   */
  busts?: number[];
  offer?: TenthousandBanked | null;
  /**
   * With equal turns, who had the first.
   */
  starter?: number | null;
  /**
   * Who began the last round, if they have left.
   */
  closer?: number | null;
  /**
   * The players who have forfeited.
   */
  left?: number[];
}
/**
 * The turn that the last player has just banked, which may be taken over.
 */
export interface TenthousandBanked {
  points: number;
  dice: number;
}
export interface QueueBan {
  reason: string;
  until: string;
}
export interface QueueState {
  /**
   * Once paired, the match to join.
   */
  match: string | null;
  status: "idle" | "waiting" | "paired" | "playing";
  /**
   * The ticket's, or the match's.
   */
  games: string[];
  /**
   * Once paired, the name of the match's game.
   */
  title: string | null;
  max_players: number | null;
  /**
   * Seconds.
   */
  waited: number | null;
  /**
   * At the front, as a pairing fell through.
   */
  put_back: boolean;
  /**
   * Not to be paired until the caller's live match is over.
   */
  held: boolean;
  /**
   * Seconds left; null once joined.
   */
  join_within: number | null;
  /**
   * By game, with the caller.
   */
  waiting: {
    [k: string]: number;
  };
  ban: QueueBan | null;
}
export interface RankedGame {
  game: string;
  preset: string;
  clock: number;
  /**
   * People, not bot accounts.
   */
  waiting: number;
}
export interface RankedGames {
  results: RankedGame[];
}
export interface RatingChange {
  seat: number;
  before: number;
  after: number;
  provisional: boolean;
}
export interface RatingChanges {
  results: RatingChange[];
}
export interface Replay {
  steps: ReplayStep[];
}
export interface ReplayStep {
  seq: number;
  actor: number | null;
  source: "player" | "bot" | "timeout" | "house";
  at: string;
  to_act: number[];
  view: AnyView;
  events: AnySeen[];
  /**
   * The step in words; `{2}` stands for seat 2.
   */
  log: string[];
  /**
   * The text of `log`, addressed to you. It is null if that is the same.
   */
  own_log: string[] | null;
}
/**
 * The value of every option, and a summary of the rules in plain words.
 */
export interface RulesSummary {
  preset: string;
  rules: {
    [k: string]: unknown;
  };
  summary: string[];
}
/**
 * A game with real cards or dice. Its lists are in the order of the seats.
 */
export interface Scorecard {
  id: string;
  game: string;
  /**
   * The number of the latest entry, or 0.
   */
  seq: number;
  status: "open" | "playing" | "finished" | "aborted";
  table: number;
  /**
   * Their usernames.
   */
  players: string[];
  names: string[];
  chairs: number[];
  /**
   * Points in 10,000, lives in Mia, and zeros in a game with no score.
   */
  scores: number[];
  to_act: number | null;
  places: number[] | null;
  /**
   * The seats that left before the end.
   */
  left: number[];
  view: AnyView;
  /**
   * The rules in words. They are left out if `after` is given.
   */
  rules: string[];
  /**
   * A moderator has voided it, so it does not count.
   */
  void: boolean;
  /**
   * In which capacity you may make entries, if at all.
   */
  role: ("organiser" | "player") | null;
  /**
   * Why you may not.
   */
  read_only: string | null;
  /**
   * The entries after `after`. Line 0 is the blank scorecard.
   */
  log: ScorecardLine[];
}
/**
 * An entry, and how the game stood after it.
 */
export interface ScorecardLine {
  seq: number;
  entry: ScorecardEntry;
  key: string;
  /**
   * Who typed it in. Null if time was called.
   */
  by: string | null;
  /**
   * The step in words; `{2}` stands for seat 2.
   */
  log: string[];
  /**
   * For an undo, the `seq` of the entry that it took back.
   */
  undoes: number | null;
  scores: number[];
  to_act: number | null;
}
/**
 * One thing that somebody types into a scorecard. docs/api.md says which fields go together.
 */
export interface ScorecardEntry {
  undo?: boolean;
  places?: number[] | null;
  abandon?: boolean;
  starts?: number | null;
  leaves?: number | null;
  seat?: number | null;
  points?: number | null;
  lives?: number | null;
  dice?: number[] | null;
  keep?: number[] | null;
  rule?: string | null;
}
export interface ScorecardListing {
  id: string;
  url: string;
  game: string;
  table: number;
  status: "open" | "playing" | "finished" | "aborted";
  void: boolean;
  created_at: string;
  /**
   * In the order of their places, once there are any.
   */
  names: string[];
}
export interface Scorecards {
  results: ScorecardListing[];
}
export interface SeatedPeople {
  results: SeatedPerson[];
}
export interface SeatedPerson {
  /**
   * Null for a house bot, or an empty seat.
   */
  username: string | null;
  blocked: boolean;
  followed: boolean;
}
export interface Tables {
  open: Listing[];
  live: Listing[];
  mine: Listing[];
}
export interface Verdict {
  ok: boolean;
  detail: string;
}
/**
 * A frame whose `game` is `shithead`, from the deal on.
 */
export interface ShitheadFrame {
  type: "frame";
  id: string;
  game: "shithead";
  status: "open" | "playing" | "finished" | "aborted";
  /**
   * The number of the latest step. It rises by one with each step.
   */
  seq: number;
  /**
   * Your seat. It is null for a spectator, and before the deal.
   */
  seat: number | null;
  /**
   * The indexes in `players` that share your phone. If any do, ask for a `seat` to see it.
   */
  seats: number[];
  to_act: number[];
  /**
   * The `seq` at which you were asked to act, or null. If you may play out of turn, it is `seq`.
   */
  prompt: number | null;
  /**
   * Some seat might play out of turn now. Who could is secret.
   */
  interruptible: boolean;
  deadline: string | null;
  view: ShitheadView;
  events: (ShitheadSeen | RefereeSeen)[];
  legal: ShitheadAction[];
  places: number[] | null;
  /**
   * The step in words; `{2}` stands for seat 2.
   */
  log: string[];
  /**
   * The text of `log`, addressed to you. It is null if that is the same.
   */
  own_log: string[] | null;
  /**
   * The rules hide the log's earlier steps until the end.
   */
  latest_step_only: boolean;
  players: Player[];
  /**
   * Your index in `players`, or null for a spectator.
   */
  me: number | null;
  host: boolean;
  preset: string;
  /**
   * Seconds for each action, or 0 if there is no clock.
   */
  clock: number;
  /**
   * The running clock was given time back after an outage.
   */
  clock_reset: boolean;
  origin: "table" | "queue" | "challenge" | "night" | "position";
  /**
   * The match's result changes ratings.
   */
  ranked: boolean;
  /**
   * Each seat is reserved, and nobody else can take it.
   */
  seats_reserved: boolean;
  private: boolean;
  forfeits: number[];
  reason: string | null;
  reason_text: string | null;
  /**
   * The SHA-256 hash of the seed.
   */
  commitment: string;
  /**
   * The seed. It is null until the match is over.
   */
  seed: string | null;
  rematch: string | null;
  /**
   * Some option differs from the preset.
   */
  house_rules: boolean;
  /**
   * What the host calls these rules, if anything.
   */
  rules_name: string;
  /**
   * Until the deal, the host's index in `players`.
   */
  hosted_by: number | null;
  /**
   * Until the deal: a seat is added whenever the last is taken.
   */
  grows: boolean;
  /**
   * At a friends' table, the seats follow the chairs from this one on, and are not drawn.
   */
  first_chair: number | null;
  /**
   * Until the deal, indexes in `players` who have left the page.
   */
  away: number[];
  /**
   * The seats that were forfeited by a ban.
   */
  banned: number[];
  /**
   * How many times in a row your clock has run out.
   */
  timeouts: number;
  timeouts_to_forfeit: number;
  /**
   * The match was restored from a backup, so it is not rated.
   */
  restored: boolean;
  /**
   * Indexes in `players` whose `join/` the deal is waiting for.
   */
  held: number[];
  /**
   * The entropy that you sent. It is empty after step 1.
   */
  own_entropy: string;
  /**
   * This changes if your seat is retaken or loses its entropy.
   */
  sitting: string | null;
  /**
   * Each chair's entropy, at the end. Not in format 1.
   */
  entropy: string[] | null;
  /**
   * The seats that want the match paused.
   */
  want_pause: number[];
  /**
   * The seats that have yet to agree to a pause.
   */
  pause_waits_for: number[];
  /**
   * During a pause, the latest time at which play resumes.
   */
  paused_until: string | null;
}
/**
 * A frame whose `game` is `mia`, from the deal on.
 */
export interface MiaFrame {
  type: "frame";
  id: string;
  game: "mia";
  status: "open" | "playing" | "finished" | "aborted";
  /**
   * The number of the latest step. It rises by one with each step.
   */
  seq: number;
  /**
   * Your seat. It is null for a spectator, and before the deal.
   */
  seat: number | null;
  /**
   * The indexes in `players` that share your phone. If any do, ask for a `seat` to see it.
   */
  seats: number[];
  to_act: number[];
  /**
   * The `seq` at which you were asked to act, or null. If you may play out of turn, it is `seq`.
   */
  prompt: number | null;
  /**
   * Some seat might play out of turn now. Who could is secret.
   */
  interruptible: boolean;
  deadline: string | null;
  view: MiaView;
  events: (MiaSeen | RefereeSeen)[];
  legal: MiaAction[];
  places: number[] | null;
  /**
   * The step in words; `{2}` stands for seat 2.
   */
  log: string[];
  /**
   * The text of `log`, addressed to you. It is null if that is the same.
   */
  own_log: string[] | null;
  /**
   * The rules hide the log's earlier steps until the end.
   */
  latest_step_only: boolean;
  players: Player[];
  /**
   * Your index in `players`, or null for a spectator.
   */
  me: number | null;
  host: boolean;
  preset: string;
  /**
   * Seconds for each action, or 0 if there is no clock.
   */
  clock: number;
  /**
   * The running clock was given time back after an outage.
   */
  clock_reset: boolean;
  origin: "table" | "queue" | "challenge" | "night" | "position";
  /**
   * The match's result changes ratings.
   */
  ranked: boolean;
  /**
   * Each seat is reserved, and nobody else can take it.
   */
  seats_reserved: boolean;
  private: boolean;
  forfeits: number[];
  reason: string | null;
  reason_text: string | null;
  /**
   * The SHA-256 hash of the seed.
   */
  commitment: string;
  /**
   * The seed. It is null until the match is over.
   */
  seed: string | null;
  rematch: string | null;
  /**
   * Some option differs from the preset.
   */
  house_rules: boolean;
  /**
   * What the host calls these rules, if anything.
   */
  rules_name: string;
  /**
   * Until the deal, the host's index in `players`.
   */
  hosted_by: number | null;
  /**
   * Until the deal: a seat is added whenever the last is taken.
   */
  grows: boolean;
  /**
   * At a friends' table, the seats follow the chairs from this one on, and are not drawn.
   */
  first_chair: number | null;
  /**
   * Until the deal, indexes in `players` who have left the page.
   */
  away: number[];
  /**
   * The seats that were forfeited by a ban.
   */
  banned: number[];
  /**
   * How many times in a row your clock has run out.
   */
  timeouts: number;
  timeouts_to_forfeit: number;
  /**
   * The match was restored from a backup, so it is not rated.
   */
  restored: boolean;
  /**
   * Indexes in `players` whose `join/` the deal is waiting for.
   */
  held: number[];
  /**
   * The entropy that you sent. It is empty after step 1.
   */
  own_entropy: string;
  /**
   * This changes if your seat is retaken or loses its entropy.
   */
  sitting: string | null;
  /**
   * Each chair's entropy, at the end. Not in format 1.
   */
  entropy: string[] | null;
  /**
   * The seats that want the match paused.
   */
  want_pause: number[];
  /**
   * The seats that have yet to agree to a pause.
   */
  pause_waits_for: number[];
  /**
   * During a pause, the latest time at which play resumes.
   */
  paused_until: string | null;
}
/**
 * A frame whose `game` is `tenthousand`, from the deal on.
 */
export interface TenthousandFrame {
  type: "frame";
  id: string;
  game: "tenthousand";
  status: "open" | "playing" | "finished" | "aborted";
  /**
   * The number of the latest step. It rises by one with each step.
   */
  seq: number;
  /**
   * Your seat. It is null for a spectator, and before the deal.
   */
  seat: number | null;
  /**
   * The indexes in `players` that share your phone. If any do, ask for a `seat` to see it.
   */
  seats: number[];
  to_act: number[];
  /**
   * The `seq` at which you were asked to act, or null. If you may play out of turn, it is `seq`.
   */
  prompt: number | null;
  /**
   * Some seat might play out of turn now. Who could is secret.
   */
  interruptible: boolean;
  deadline: string | null;
  view: TenthousandView;
  events: (TenthousandSeen | RefereeSeen)[];
  legal: TenthousandAction[];
  places: number[] | null;
  /**
   * The step in words; `{2}` stands for seat 2.
   */
  log: string[];
  /**
   * The text of `log`, addressed to you. It is null if that is the same.
   */
  own_log: string[] | null;
  /**
   * The rules hide the log's earlier steps until the end.
   */
  latest_step_only: boolean;
  players: Player[];
  /**
   * Your index in `players`, or null for a spectator.
   */
  me: number | null;
  host: boolean;
  preset: string;
  /**
   * Seconds for each action, or 0 if there is no clock.
   */
  clock: number;
  /**
   * The running clock was given time back after an outage.
   */
  clock_reset: boolean;
  origin: "table" | "queue" | "challenge" | "night" | "position";
  /**
   * The match's result changes ratings.
   */
  ranked: boolean;
  /**
   * Each seat is reserved, and nobody else can take it.
   */
  seats_reserved: boolean;
  private: boolean;
  forfeits: number[];
  reason: string | null;
  reason_text: string | null;
  /**
   * The SHA-256 hash of the seed.
   */
  commitment: string;
  /**
   * The seed. It is null until the match is over.
   */
  seed: string | null;
  rematch: string | null;
  /**
   * Some option differs from the preset.
   */
  house_rules: boolean;
  /**
   * What the host calls these rules, if anything.
   */
  rules_name: string;
  /**
   * Until the deal, the host's index in `players`.
   */
  hosted_by: number | null;
  /**
   * Until the deal: a seat is added whenever the last is taken.
   */
  grows: boolean;
  /**
   * At a friends' table, the seats follow the chairs from this one on, and are not drawn.
   */
  first_chair: number | null;
  /**
   * Until the deal, indexes in `players` who have left the page.
   */
  away: number[];
  /**
   * The seats that were forfeited by a ban.
   */
  banned: number[];
  /**
   * How many times in a row your clock has run out.
   */
  timeouts: number;
  timeouts_to_forfeit: number;
  /**
   * The match was restored from a backup, so it is not rated.
   */
  restored: boolean;
  /**
   * Indexes in `players` whose `join/` the deal is waiting for.
   */
  held: number[];
  /**
   * The entropy that you sent. It is empty after step 1.
   */
  own_entropy: string;
  /**
   * This changes if your seat is retaken or loses its entropy.
   */
  sitting: string | null;
  /**
   * Each chair's entropy, at the end. Not in format 1.
   */
  entropy: string[] | null;
  /**
   * The seats that want the match paused.
   */
  want_pause: number[];
  /**
   * The seats that have yet to agree to a pause.
   */
  pause_waits_for: number[];
  /**
   * During a pause, the latest time at which play resumes.
   */
  paused_until: string | null;
}
