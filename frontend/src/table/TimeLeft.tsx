import { t } from "../core/language";
import { roughly } from "../core/words";
import { useSecondsLeft } from "./time";

export const TimeLeft = ({ deadline }: { deadline: string }) =>
  t("{time} left", { time: roughly(useSecondsLeft(deadline)) });
