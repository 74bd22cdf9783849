// The bundle of a player's profile and of the leaderboard.

import { ReportAndBlock } from "../chat/ReportAndBlock";
import { SocialButtons } from "../social/SocialButtons";
import "../ranked/ratings.css";
import { mount } from "../mount";
import { RatingChart } from "../ranked/RatingChart";

mount({ socialButtons: SocialButtons, reportAndBlock: ReportAndBlock, ratingChart: RatingChart });
