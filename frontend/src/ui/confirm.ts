/**
 * Makes a form ask before it is sent, if it has `data-confirm`. So does a form whose pressed button has that,
 * or a box that was just ticked.
 */
export function confirmForms(): void {
  addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    const ticked = form.querySelector<HTMLElement>("[data-confirm]:checked:not([checked])");
    const question = [event.submitter, ticked, form].find((each) => each?.dataset.confirm)?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });
}
