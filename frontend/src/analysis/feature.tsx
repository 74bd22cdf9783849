import type { Feature, MatchProps } from "../core/extension";
import { t } from "../core/language";
import { Icon } from "../ui/Icon";
import { Hint } from "./Hint";
import { AT_ONCE } from "./report";

const AnalysisLink = ({ frame }: MatchProps) =>
  frame.status === "finished" ? (
    <a class="button quiet" href={`/m/${frame.id}/replay/?${AT_ONCE}`}>
      <Icon name="chart" /> {t("Was it luck or skill?")}
    </a>
  ) : null;

export default { slots: { result: AnalysisLink, tableActions: Hint } } satisfies Feature;
