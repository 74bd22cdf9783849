// The bundle of the inbox, and of the settings for push and mail.

import { t } from "../core/language";
import { Push } from "../install/Push";
import { mount } from "../mount";
import { Inbox } from "../notifications/Inbox";
import { Following } from "../social/Following";
import { LinkToCopy } from "../ui/LinkToCopy";

const GuestLink = ({ link }: { link: string }) => <LinkToCopy link={link} label={t("Link")} />;

mount({ inbox: Inbox, following: Following, push: Push, linkToCopy: GuestLink });
