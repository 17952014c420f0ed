// What is wrong with the layout on show: sideways scrolling, text cut off at the side, broken words.
async () => {
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  // These have two dimensions by nature, and scroll inside a frame of their own.
  const GRIDS = ".scrolls-sideways";
  const LONGEST_WORD = 20; // an address or a key may break anywhere
  const faults = new Set();
  const start = (node) => node.textContent.slice(0, 40);

  for (const element of document.querySelectorAll("html, body *")) {
    const { overflowX } = getComputedStyle(element);
    const scrolls = element === document.documentElement || /auto|scroll/.test(overflowX);
    if (scrolls && element.scrollWidth > element.clientWidth + 1 && !element.closest(GRIDS)) {
      faults.add(`scrolls sideways: ${element.className} "${start(element)}"`);
    }
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest(".mono, .expected, style")) continue;
    const { right, width } = parent.getBoundingClientRect();
    if (width <= 1) continue; // for screen readers only
    if (right > innerWidth + 1 && !parent.closest(GRIDS)) faults.add(`cut off: "${start(text)}"`);
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}_]{2,}/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
      if (lines.size > 1 && word.length <= LONGEST_WORD) faults.add(`broken word: ${word}`);
    }
  }
  return [...faults];
}
