// A page with no island of its own.

import { mount } from "../mount";

mount({});
