// The queue.

import { mount } from "../mount";
import { Queue } from "../ranked/Queue";

mount({ queue: Queue });
