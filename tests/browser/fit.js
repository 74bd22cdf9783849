// Runs in the page. Returns what does not fit, as sentences, and the sizes of the main piece and of a name.
async () => {
  // The board hears of its new size after the first of these.
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);

  const NEEDED = `
    .status > :is(p, .button, select, .plate), .ticker p:first-child, .seat .plate-name, .seat .plate-note, .seat-note,
    :is(.seat-pieces, .centre, .mine) :is(button, p), .transport :is(button, input),
    .sh-places, .sh-held, .sh-known > *, .sh-notes .badge, .sh-swap > .eyebrow,
    .mia-coaster, .mia-rung, .matchsticks, .mia-words,
    .tt-tray, .tt-spot, .tt-aside, .tt-slate, .tt-score, .tt-last, .tt-track`;
  const IN_RESULT = ".result :is(h2, p, li, .button)";
  const ROOMS = ".seat, .centre, .status, .dock, .baize, .result";
  const SLACK = 2;
  const FINGER = 43.5;

  const problems = [];
  const named = (element) => `<${element.className || element.localName}> "${element.textContent.replace(/\s+/g, " ").slice(0, 24)}"`;
  const all = (selector) => [...document.querySelectorAll(selector)];

  /** Where it would lie if it were not tilted, and for a card in a hand, the edge that must show. */
  function boxOf(element) {
    const drawn = element.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = element;
    const [left, top] = [drawn.x + (drawn.width - width) / 2, drawn.y + (drawn.height - height) / 2];
    return { left, top, right: left + (element.matches(".sh-bunch") ? FINGER : width), bottom: top + height };
  }
  const within = (inner, outer, slack) =>
    Math.max(outer.left - inner.left, outer.top - inner.top, inner.right - outer.right, inner.bottom - outer.bottom) <= slack;
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;
  const nested = (one, other) => one.contains(other) || other.contains(one);
  // A lifted card rises over whatever is above it.
  const lifted = (element) => element.matches(".sh-bunch[aria-pressed=true]");

  const page = document.documentElement;
  const screen = { left: 0, top: 0, right: page.clientWidth, bottom: page.clientHeight };
  // On a phone, a replay's chart and moves follow below the table.
  const height = document.querySelector(".replay .stage")?.offsetHeight ?? page.scrollHeight;
  if (height > screen.bottom || page.scrollWidth > screen.right) problems.push("The page scrolls.");
  for (const element of all(".stage *")) {
    const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
    if (overflows && /auto|scroll/.test(getComputedStyle(element).overflow)) problems.push(`${named(element)} scrolls.`);
  }

  const needed = all(document.querySelector(".result") ? IN_RESULT : NEEDED)
    .filter((element) => element.checkVisibility({ visibilityProperty: true }) && element.offsetWidth && element.offsetHeight)
    .map((element) => [element, boxOf(element)]);
  if (!needed.length) problems.push("Nothing is drawn.");

  for (const [index, [element, box]] of needed.entries()) {
    const report = (problem) => problems.push(`${named(element)} ${problem}.`);
    const room = element.closest(ROOMS);
    if (!within(element.getBoundingClientRect(), screen, 0.5)) report("is off the screen");
    else if (room && !within(box, room.getBoundingClientRect(), SLACK)) report("is outside its room");
    const front = document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
    const solid = getComputedStyle(element).pointerEvents !== "none";
    if (solid && front && !nested(element, front)) report(`is covered by ${named(front.closest("[class]:not(svg)"))}`);
    if (element.matches("button, .button")) {
      if (Math.min(element.offsetWidth, element.offsetHeight) < FINGER) report("is too small to tap");
      const spill = Math.max(element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight);
      if (element.matches(".button") && spill > SLACK) report("is too small for its words");
    }
    for (const words of element.querySelectorAll(":is(.mia-rung > *) > b, .countdown .avatar")) {
      const range = document.createRange();
      range.selectNodeContents(words);
      const holder = words.matches(".avatar") ? words : words.parentElement;
      if (range.getBoundingClientRect().width > holder.offsetWidth + SLACK) report("is too small for its words");
    }
    for (const [other, its] of needed.slice(index + 1)) {
      if (overlap(box, its) && !nested(element, other) && !lifted(element) && !lifted(other)) report(`overlaps ${named(other)}`);
    }
  }

  const widthOf = (selector) => document.querySelector(selector)?.getBoundingClientRect().width;
  return {
    problems,
    piece: widthOf(".sh-pile .sh-spot, .mia-coaster, .tt-tray"),
    name: all(".seat .plate-name").map((each) => Number.parseFloat(getComputedStyle(each).fontSize))[0],
  };
}
