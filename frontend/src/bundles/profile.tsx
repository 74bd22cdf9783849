// The bundle of a player's profile and of the leaderboard.

import { Conduct } from "../chat/Conduct";
import { Company } from "../company/Company";
import "../ranked/ratings.css";
import { mount } from "../mount";
import { RatingChart } from "../ranked/RatingChart";

mount({ company: Company, conduct: Conduct, ratingChart: RatingChart });
