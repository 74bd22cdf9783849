// The bundle of the page that starts a score pad, or a match on one phone.

import { mount } from "../mount";
import { NewPad } from "../pad/NewPad";

mount({ newPad: NewPad });
