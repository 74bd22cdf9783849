// The bundle of the inbox, and of the settings for push and mail.

import { Following } from "../company/Following";
import { t } from "../core/language";
import { Inbox } from "../inbox/Inbox";
import { Push } from "../install/Push";
import { mount } from "../mount";
import { LinkToCopy } from "../ui/LinkToCopy";

const GuestLink = ({ link }: { link: string }) => <LinkToCopy link={link} label={t("Link")} />;

mount({ inbox: Inbox, following: Following, push: Push, linkToCopy: GuestLink });
