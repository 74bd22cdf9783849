// What base.html tells scripts about the page.

const data = document.documentElement.dataset;

export const page = {
  art: data.art ?? "",
  /** Empty until the visitor has a session, as a guest or with an account. */
  username: data.username ?? "",
  hasAccount: "account" in data,
  nickname: data.nickname ?? "",
  csrfToken: () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? data.csrf ?? "",
};
