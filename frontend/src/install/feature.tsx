import type { Feature } from "../core/extension";
import { t } from "../core/language";
import { LinkToCopy } from "../ui/LinkToCopy";
import { Push } from "./Push";
import { registerWorker } from "./worker";

registerWorker();

const GuestLink = ({ link }: { link: string }) => <LinkToCopy link={link} label={t("Link")} />;

export default { islands: { push: Push, linkToCopy: GuestLink } } satisfies Feature;
