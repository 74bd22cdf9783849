/** Opens and closes the masthead's menu on a narrow screen. A popover would need Safari 17. */
export function wireSiteMenu(): void {
  const links = document.getElementById("site-links");
  const button = document.querySelector<HTMLElement>('[aria-controls="site-links"]');
  if (!links || !button) return;

  const isOpen = () => links.classList.contains("open");
  const show = (open: boolean) => {
    links.classList.toggle("open", open);
    button.setAttribute("aria-expanded", String(open));
  };

  button.addEventListener("click", () => {
    show(!isOpen());
    if (isOpen()) links.querySelector("a")?.focus();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    show(false);
    button.focus();
  });
  // iOS sends `click` only to things that look clickable, so that event would not do here.
  document.addEventListener("pointerdown", (event) => {
    if (!event.composedPath().some((target) => target === links || target === button)) show(false);
  });
  addEventListener("pagehide", () => show(false)); // or the back button would find the menu open
}
