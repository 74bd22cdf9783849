// Links that lead through signing in or up, and back to this page.

const andBack = (path: string) => `${path}?next=${encodeURIComponent(location.pathname + location.search)}`;

export const signInLink = () => andBack("/accounts/login/");
export const signUpLink = () => andBack("/accounts/signup/");

/**
 * Adds this page's `#` part to such links. It may be a secret, so it is not put in `next`. The browser keeps
 * it through the form and the redirect, and never sends it.
 */
export function keepHashThroughSigningIn(): void {
  addEventListener("click", ({ target }) => {
    const link = (target as Element).closest?.<HTMLAnchorElement>('a[href^="/accounts/"][href*="next="]');
    if (link) link.hash = location.hash;
  });
}
