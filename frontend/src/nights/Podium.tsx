import { t, tn } from "../core/language";
import { number } from "../core/words";
import { Icon } from "../ui/Icon";
import { loserTitle, type NightProps, points, titleOf } from "./words";

const NAMES_A_STEP = 3;

export function Podium({ night }: NightProps) {
  const steps = [1, 2, 3].map((place) => night.standings.filter((row) => row.place === place && row.points));
  const { loser } = night;
  return (
    <section class="night-podium" aria-label={t("The podium")}>
      <ol class="podium-steps">
        {steps.map((rows, index) => {
          const more = rows.length - NAMES_A_STEP;
          return (
            rows[0] && (
              <li key={index} data-place={index + 1}>
                {index === 0 && <Icon name="trophy" />}
                {rows.slice(0, NAMES_A_STEP).map(({ name }) => (
                  <b key={name}>{name}</b>
                ))}
                {more > 0 && <small>{t("and {count} more", { count: more })}</small>}
                <div>
                  <span class="figure">{index + 1}</span>
                  {tn("{points} point", "{points} points", rows[0].points, {
                    points: points(rows[0].points),
                  })}
                </div>
              </li>
            )
          );
        })}
      </ol>
      {loser && (
        <p class="night-loser">
          <small>{loserTitle(loser, night)}</small> <b>{loser.name}</b>
        </p>
      )}
    </section>
  );
}

export function Moments({ night, games, linked }: NightProps & { linked?: boolean }) {
  const Moment = linked ? "a" : "div";
  return (
    <ul class="moments" aria-label={t("Best moments")}>
      {night.moments.map(({ game, label, value, name, match }) => (
        <li key={game + label}>
          <Moment href={linked ? `/m/${match}/replay/` : undefined}>
            <span class="figure">{number(value)}</span>
            <b>{name}</b>
            <small class="muted">
              {label} · {titleOf(games, game)}
            </small>
          </Moment>
        </li>
      ))}
    </ul>
  );
}
