// The bundle of the ranked queue's page.

import { mount } from "../mount";
import { Queue } from "../ranked/Queue";

mount({ queue: Queue });
