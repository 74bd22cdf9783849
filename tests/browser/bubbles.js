// Runs in the page. It notes each bubble's text in `bubbles`, and in `covered` whatever a bubble lay on.
() => {
  Object.assign(window, { bubbles: [], covered: [] });
  const seen = new WeakSet();
  let before = new Set();
  function look() {
    const now = new Set();
    for (const bubble of document.querySelectorAll(".bubble")) {
      if (!seen.has(bubble)) bubbles.push(bubble.textContent);
      seen.add(bubble);
      const own = bubble.getBoundingClientRect();
      if (own.left < 0 || own.top < 0 || own.right > innerWidth || own.bottom > innerHeight) covered.push("the edge");
      for (const other of document.querySelectorAll(".stage :is(button, a, .mine, .seat-pieces, .short-code):not([inert] *)")) {
        const box = other.getBoundingClientRect();
        const across = Math.min(own.right, box.right) - Math.max(own.left, box.left);
        const down = Math.min(own.bottom, box.bottom) - Math.max(own.top, box.top);
        if (across > 1 && down > 1) now.add(other);
      }
    }
    // This may run just before the bubble's own turn in a frame, so only a second frame counts.
    for (const other of now) if (before.has(other)) covered.push(other.className);
    before = now;
    requestAnimationFrame(look);
  }
  look();
}
