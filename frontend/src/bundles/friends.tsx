// The bundle of a friends' table.

import { FriendsPage } from "../friends/FriendsPage";
import { mount } from "../mount";
import "../board";
import "../nights/nights.css";

mount({ friends: FriendsPage });
