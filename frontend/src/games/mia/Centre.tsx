import { rich, t, tn } from "../../core/language";
import { brief } from "../../table/names";
import { Coaster } from "./Coaster";
import { Ladder } from "./Ladder";

import { Roll } from "./Roll";
import type { Props, Showdown } from "./types";
import {
  chanceOfReaching,
  costsEveryone,
  cupCameUp,
  rolledTwice,
  rollOf,
  shortly,
  showdownOnShow,
  spoken,
} from "./values";

/** Chooses between the sentence that says "you" and the one that names the player. */
const about = ({ name, isYou }: Props, seat: number, ofThem: string, ofYou: string) =>
  rich(isYou(seat) ? ofYou : ofThem, { player: brief(name(seat)) });

function StandingClaim(props: Props) {
  const { claim, round, turn, must_announce, trail } = props.view;
  const passed = trail.at(-1)?.kind === "pass";
  if (!claim) {
    return (
      <div class="mia-headline">
        <p class="mia-round">{t("Round {round}", { round })}</p>
        {turn !== null && (
          <p>{about(props, turn, t("{player} opens, with any claim"), t("You open, with any claim"))}</p>
        )}
      </div>
    );
  }
  return (
    <div class="mia-headline">
      <p key={claim.value} class={`mia-claim ${props.fresh ? "fresh" : ""}`}>
        <span class="visually-hidden">{t("The claim:")} </span>
        <b>{shortly(claim.value)}</b>
        <Roll value={claim.value} />
      </p>
      <p>
        {must_announce && turn !== null
          ? about(props, turn, t("{player} believed it and rolled"), t("You believed it and rolled"))
          : passed
            ? about(props, claim.answerer, t("<b>{player}</b> passed it on"), t("<b>You</b> passed it on"))
            : about(props, claim.answerer, t("<b>{player}</b> claims this"), t("<b>You</b> claim this"))}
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
        {dice ? (lie ? t("A lie!") : t("No lie!")) : t("Gave in")}
      </p>
      <p>
        {rich(
          dice ? t("Claimed <b>{claim}</b>, found <b>{dice}</b>") : t("Claimed <b>{claim}</b>, not called"),
          { claim: shortly(claim), dice: dice && shortly(rollOf(dice)) },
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
    if (costsEveryone(last))
      return (
        <p class="mia-penalty mia-reveal">
          {about(props, last.answerer, t("All but {player} lose a life"), t("All but you lose a life"))}
        </p>
      );
    return (
      <p class="mia-penalty mia-reveal">
        {left
          ? about(
              props,
              last.loser,
              tn("{player} loses {count} life", "{player} loses {count} lives", last.cost),
              tn("You lose {count} life", "You lose {count} lives", last.cost),
            )
          : about(props, last.loser, t("{player} loses the last life"), t("You lose the last life"))}
      </p>
    );
  }
  const odds = claim && { chance: chanceOfReaching(view, claim.value), claim: shortly(claim.value) };
  return (
    <>
      {odds && (
        <p>
          {rolledTwice(view) && !view.must_announce
            ? t("Blind second roll: {chance} reach {claim}", odds)
            : t("{chance} of rolls reach {claim}", odds)}
        </p>
      )}
      {last?.dice && (
        <p class="mia-last">
          {rich(t("Last cup: {dice} for a claim of {claim}"), {
            dice: (
              <>
                <Roll value={rollOf(last.dice)} />
                <span class="visually-hidden">{spoken(rollOf(last.dice))}</span>
              </>
            ),
            claim: shortly(last.claim),
          })}
        </p>
      )}
    </>
  );
}

export function Centre(props: Props) {
  const showdown = showdownOnShow(props.view);
  const suspense = props.fresh && cupCameUp(props);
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
