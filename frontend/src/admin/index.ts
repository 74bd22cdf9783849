import "./admin.css";

const tickAll = document.querySelector<HTMLInputElement>("#action-toggle");
tickAll?.addEventListener("change", () => {
  for (const box of document.querySelectorAll<HTMLInputElement>(".action-select"))
    box.checked = tickAll.checked;
});

// A checkbox is small, so a click anywhere in its cell ticks it.
for (const cell of document.querySelectorAll(".action-checkbox, .action-checkbox-column .text span")) {
  const label = Object.assign(document.createElement("label"), { className: "check" });
  label.append(...cell.childNodes);
  cell.append(label);
}

// On Django's own deletion pages, "No, take me back" is a link to nowhere.
document.querySelector(".cancel-link")?.addEventListener("click", (event) => {
  event.preventDefault();
  history.back();
});
