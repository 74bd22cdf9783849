import { usePreference } from "../core/preferences";
import { Checkbox } from "../ui/Choices";

interface Props {
  name: string;
  label: string;
  help: string;
  /** It is on until the viewer turns it off. */
  usually?: boolean;
}

/** Draws a switch for something that this browser remembers. */
export function Setting({ name, label, help, usually = false }: Props) {
  const [on, set] = usePreference(name, usually);
  return <Checkbox label={label} help={help} checked={on} onChange={set} />;
}
