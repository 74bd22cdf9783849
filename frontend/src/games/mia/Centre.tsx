import { brief } from "../../table/names";
import { Coaster } from "./Coaster";
import { Ladder } from "./Ladder";
import { livesInWords } from "./Lives";
import { Roll } from "./Roll";
import type { Props, Showdown } from "./types";
import { chanceOfReaching, happened, rollOf, showdownOnShow, spoken } from "./values";

/** "You answer" or "Heron answers". */
const does = ({ name, seat, replay }: Props, who: number, verb: string) =>
  `${brief(name(who))} ${verb}${who === seat && !replay ? "" : "s"}`;

function StandingClaim(props: Props) {
  const { claim, round, turn, must_announce } = props.view;
  if (!claim) {
    return (
      <div class="mia-headline">
        <p class="mia-round">Round {round}</p>
        {turn !== null && <p>{does(props, turn, "open")}, with any claim</p>}
      </div>
    );
  }
  return (
    <div class="mia-headline">
      <p key={claim.value} class={`mia-claim ${props.fresh ? "fresh" : ""}`}>
        <span class="visually-hidden">The claim is </span>
        <b>{spoken(claim.value)}</b>
        <Roll value={claim.value} />
      </p>
      <p>
        {must_announce && turn !== null ? (
          `${brief(props.name(turn))} believed it and rolled`
        ) : (
          <>
            <b>{does(props, claim.answerer, "answer")}</b> for it
          </>
        )}
      </p>
    </div>
  );
}

function Verdict(props: Props & { showdown: Showdown }) {
  const { dice, claim, loser, answerer } = props.showdown;
  const lie = loser === answerer;
  return (
    <div class="mia-headline mia-reveal">
      <p class={`mia-stamp ${dice ? (lie ? "lie" : "true") : ""}`}>
        {dice ? (lie ? "A lie!" : "No lie!") : "Gave in"}
      </p>
      <p>
        Claimed <b>{spoken(claim)}</b>,{" "}
        {dice ? (
          <>
            found <b>{spoken(rollOf(dice))}</b>
          </>
        ) : (
          "not called"
        )}
      </p>
    </div>
  );
}

function Footnote(props: Props) {
  const { view } = props;
  const { last, claim } = view;
  if (last && showdownOnShow(view)) {
    const left = view.lives[last.loser];
    return (
      <p class="mia-penalty mia-reveal">
        {does(props, last.loser, "lose")} {left ? livesInWords(last.cost) : "the last life"}
      </p>
    );
  }
  return (
    <>
      {claim && (
        <p>
          {chanceOfReaching(view, claim.value)}% of rolls reach {spoken(claim.value)}
        </p>
      )}
      {last?.dice && (
        <p class="mia-last">
          Last cup: <Roll value={rollOf(last.dice)} />
          <span class="visually-hidden">{spoken(rollOf(last.dice))}</span> for a claim of {spoken(last.claim)}
        </p>
      )}
    </>
  );
}

export function Centre(props: Props) {
  const showdown = showdownOnShow(props.view);
  const suspense = props.fresh && happened(props, "called");
  return (
    <div class={`mia-centre ${suspense ? "mia-suspense" : ""}`}>
      {showdown ? <Verdict {...props} showdown={showdown} /> : <StandingClaim {...props} />}
      <Coaster {...props} />
      <div class="mia-footnote">
        <Footnote {...props} />
      </div>
      {props.seat === null && <Ladder {...props} />}
    </div>
  );
}
