import type { Feature } from "../core/extension";
import { Queue } from "./Queue";
import { RatingChange, RatingChart } from "./Ratings";
import "./queue.css";
import "./ratings.css";

export default {
  islands: { queue: Queue, ratingChart: RatingChart },
  slots: { result: RatingChange },
} satisfies Feature;
