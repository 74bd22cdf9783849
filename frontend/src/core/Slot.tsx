import features from "discovered:features";
import type { ComponentType } from "preact";
import type { Slots } from "./extension";

/** Draws the components that the features have put in one slot. */
export function Slot<Name extends keyof Slots>({ name, props }: { name: Name; props: Slots[Name] }) {
  return Object.entries(features).map(([key, feature]) => {
    const Filling = feature.slots?.[name] as ComponentType<object> | undefined;
    return Filling && <Filling key={key} {...props} />;
  });
}
