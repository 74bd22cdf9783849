// The bundle of any page that has no island of its own.

import { mount } from "../mount";

mount({});
