// Runs in the page, and returns its problems as sentences.
async (withAxe) => {
  const problems = [];
  const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < Infinity);
  await Promise.allSettled(ending.map((each) => each.finished));

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) problems.push(`The page scrolls sideways: ${scrollWidth} > ${clientWidth}.`);

  const inSentence = (link) =>
    getComputedStyle(link).display === "inline" && link.parentElement.innerText.trim() !== link.innerText.trim();
  const isBig = ({ width, height }) => width >= 43.5 && height >= 43.5;
  for (const target of document.querySelectorAll("a[href], button, input, select, textarea, summary")) {
    if (!target.checkVisibility({ visibilityProperty: true }) || target.closest("[inert], .visually-hidden")) continue;
    if (target.disabled || (target.matches("a") && inSentence(target))) continue;
    const boxes = [target, ...(target.labels ?? [])].map((each) => each.getBoundingClientRect());
    const [{ width, height, left, right }] = boxes;
    const html = target.outerHTML.slice(0, 120);
    if (!boxes.some(isBig)) problems.push(`A target is ${width.toFixed()} by ${height.toFixed()} px: ${html}`);
    // The table clips what overflows it, so this would not show as scrolling.
    let scroller = target.parentElement;
    while (scroller && !/auto|scroll/.test(getComputedStyle(scroller).overflowX)) scroller = scroller.parentElement;
    if (!scroller && (left < -1 || right > clientWidth + 1)) problems.push(`A target is off the screen: ${html}`);
  }

  for (const element of document.body.querySelectorAll(":not(svg *, button, input, select)")) {
    const { alignContent, display } = getComputedStyle(element);
    if (alignContent !== "normal" && /^(block|list-item)$/.test(display)) {
      problems.push(`Safari 16 ignores align-content on a block: ${element.outerHTML.slice(0, 120)}`);
    }
  }

  for (const cell of document.querySelectorAll("th, td")) {
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const range = document.createRange();
      range.selectNodeContents(texts.currentNode);
      const lines = [...range.getClientRects()].filter(({ width }) => width).length;
      const text = texts.currentNode.data.trim();
      const brokenInWords = lines > text.split(/[\s-]+/).length;
      const shown = !texts.currentNode.parentElement.closest(".visually-hidden");
      if (shown && brokenInWords && text.length < 4 * (lines - 1)) problems.push(`A column squeezes "${text}".`);
    }
  }

  if (withAxe) {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, iframes: false });
    for (const { id, impact, nodes } of violations) {
      if (impact !== "serious" && impact !== "critical") continue;
      for (const node of nodes) problems.push(`axe ${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`);
    }
  }
  return problems;
}
