import { useState } from "preact/hooks";
import { type ApiError, plainPost } from "../core/api";
import { t } from "../core/language";
import type { GameInfo, RuleSet } from "../core/protocol";
import { RulesFields } from "../pages/RulesFields";
import { nameOf, presetOf } from "../pages/ruleSets";
import { NamedRules, useMixes } from "../pages/SavedRules";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";

interface Props {
  game: GameInfo;
  chosen: RuleSet;
  onChange(chosen: RuleSet): void;
}

function RulesDialog({ game, chosen, onChange, onClose }: Props & { onClose(): void }) {
  const [draft, setDraft] = useState<RuleSet>({ preset: chosen.preset, rules: chosen.rules });
  const [error, setError] = useState<ApiError>();
  const [mixes] = useMixes(game);
  function change({ preset = draft.preset, rules }: { preset?: string; rules: RuleSet["rules"] }) {
    setError(undefined);
    setDraft({ preset, rules });
  }
  async function save() {
    await plainPost(`games/${game.key}/summary/`, draft).catch((refusal) => {
      setError(refusal);
      throw refusal;
    });
    onChange({ ...draft, name: undefined });
    onClose();
  }
  return (
    <Dialog title={t("Rules")} onClose={onClose}>
      <RulesFields
        game={game}
        preset={presetOf(game, draft.preset)}
        rules={draft.rules}
        error={error}
        onChange={change}
        saved={<NamedRules chosen={draft} named={mixes.map(({ id, ...mix }) => mix)} onPick={change} />}
      />
      <TaskButton label={t("Save")} look="primary large round-save" task={save} />
    </Dialog>
  );
}

/** Names the rules, and opens a dialog in which to change them. */
export function RulesButton(props: Props) {
  const [editing, setEditing] = useState(false);
  return (
    <>
      <button type="button" class="button quiet" aria-haspopup="dialog" onClick={() => setEditing(true)}>
        <Icon name="book" />
        {t("Rules: {name}", { name: nameOf(props.game, props.chosen) })}
      </button>
      {editing && <RulesDialog {...props} onClose={() => setEditing(false)} />}
    </>
  );
}
