import type { Feature } from "../core/extension";
import { RatingChange } from "./Ratings";

export default { slots: { result: RatingChange } } satisfies Feature;
