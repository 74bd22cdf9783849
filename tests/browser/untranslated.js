// Runs in a page in the pseudo-language, which has no plain letters. Returns each text that still has some.
(allowed) => {
  const texts = [document.title];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!parentElement.closest("script, style, noscript, code, kbd, time, [lang]:not(html)")) texts.push(data);
  }
  for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
    for (const element of document.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
  }
  for (const meta of document.querySelectorAll("meta[name=description], meta[property$=title], meta[property$=alt]")) {
    texts.push(meta.content);
  }
  const plain = (text) => /[a-z]{2}/i.test(text.replace(new RegExp(allowed, "g"), ""));
  return [...new Set(texts.map((text) => text.trim()).filter(plain))];
}
