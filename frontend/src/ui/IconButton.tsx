import { t } from "../core/language";
import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  label: string;
  count?: number;
  disabled?: boolean;
  onClick(): void;
}

export const withCount = (label: string, count?: number) =>
  count ? t("{label}, {count} unread", { label, count }) : label;

export function IconButton({ icon, label, count, disabled, onClick }: Props) {
  return (
    <button
      type="button"
      class="button quiet square icon-button"
      title={label}
      aria-label={withCount(label, count)}
      aria-disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
      {count ? <span class="badge brass">{count}</span> : null}
    </button>
  );
}
