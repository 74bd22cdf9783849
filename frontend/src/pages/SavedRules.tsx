// Named rules: the host's, a link's and the player's own.

import { useState } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import type { GameInfo, RuleSet } from "../core/protocol";
import { useRefetch } from "../core/refetch";
import { asUserOrGuest } from "../core/session";
import type { Club, Mix } from "../core/wire";
import { copyLink } from "../ui/copy";
import { Dialog, DialogButton } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { toast } from "../ui/toast";
import { useTask } from "../ui/useTask";
import { linkTo, MAX_NAME } from "./ruleLinks";
import { type ClubToPlayIn, type Named, rulesOfClub, sameRules, tidied } from "./ruleSets";

/** Returns the player's saved rules for a game, and a function that fetches them again. */
export function useMixes(game: GameInfo): [Named[], () => void] {
  const [mixes, setMixes] = useState<Mix[]>([]);
  const [changes, setChanges] = useState(0);
  const username = useCalls().me?.username;
  const load = () => api<{ results: Mix[] }>("mixes/").then(({ results }) => setMixes(results));
  useRefetch(username ? load : null, { on: [] }, `${username} ${changes}`);
  const own = mixes
    .filter((mix) => username && mix.game === game.key)
    .map((mix) => ({ ...tidied(game, mix), id: mix.id }));
  return [own, () => setChanges((count) => count + 1)];
}

interface Props {
  game: GameInfo;
  chosen: RuleSet;
  named: Named[];
  /** If this is given, the rules are saved for the club and not for the player. */
  club?: ClubToPlayIn;
  onSaved?(club?: Club): void;
}

export function NamedRules({
  chosen,
  named,
  onSaved,
  onPick,
}: Omit<Props, "game"> & { onPick(set: RuleSet): void }) {
  const [doomed, setDoomed] = useState<Named>();
  async function remove() {
    await api(`mixes/${doomed?.id}/`, "DELETE");
    setDoomed(undefined);
    onSaved?.();
  }
  if (!named.length) return null;
  return (
    <fieldset class="named-rules">
      <legend class="eyebrow">{t("Saved rules")}</legend>
      {named.map((set) => (
        <div key={`${set.source} ${set.name}`}>
          <button
            type="button"
            class="button"
            aria-pressed={sameRules(set, chosen)}
            onClick={() => onPick(set)}
          >
            <span>{set.name}</span> {set.source && <small>{set.source}</small>}
          </button>
          {set.id && (
            <button
              type="button"
              class="button quiet square"
              aria-label={t("Delete “{name}”", { name: set.name ?? "" })}
              onClick={() => setDoomed(set)}
            >
              <Icon name="close" />
            </button>
          )}
        </div>
      ))}
      {doomed && (
        <Dialog
          title={t("Delete “{name}”?", { name: doomed.name ?? "" })}
          onClose={() => setDoomed(undefined)}
        >
          <p>{t("Links that you have shared go on working.")}</p>
          <TaskButton label={t("Yes, delete")} look="danger" task={remove} />
        </Dialog>
      )}
    </fieldset>
  );
}

function Naming({ game, chosen, named, club, onSaved, onClose }: Props & { onClose(): void }) {
  const [busy, run] = useTask();
  const [typed, setTyped] = useState(chosen.name ?? "");
  const name = typed.trim().replace(/\s+/g, " ");
  const replaces = (club ? rulesOfClub(game, club) : named.filter(({ id }) => id)).some(
    (set) => set.name?.toLowerCase() === name.toLowerCase(),
  );
  async function save() {
    const saved = await api<Club>(club ? `clubs/${club.id}/rules/` : "mixes/", "POST", {
      game: game.key,
      ...chosen,
      name,
    });
    onClose();
    onSaved?.(club && saved);
    toast(t("Saved as “{name}”.", { name }));
  }
  const submit = () =>
    name ? run(() => asUserOrGuest(save)) : toast(t("Give these rules a name first."), "error");
  // This field lies inside the table's form, which Enter must not submit.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    submit();
  }
  return (
    <>
      <label class="field">
        {t("Name")}
        <input
          value={typed}
          maxLength={MAX_NAME}
          autofocus
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </label>
      <button type="button" class="button primary" aria-disabled={busy} onClick={submit}>
        {replaces ? t("Replace the rules of that name") : t("Save")}
      </button>
    </>
  );
}

export function SaveAndShare(props: Props) {
  const label = props.club ? t("Save for the club") : t("Save these rules");
  return (
    <div class="row rules-actions">
      <DialogButton heading={label} dialog={(close) => <Naming {...props} onClose={close} />}>
        <Icon name="plus" />
        {label}
      </DialogButton>
      <button type="button" class="button" onClick={() => copyLink(linkTo(props.game, props.chosen))}>
        <Icon name="link" />
        {t("Copy a link to them")}
      </button>
    </div>
  );
}
