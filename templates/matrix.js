"use strict";
const form = document.getElementById("filter");
const { words, gaps } = form.elements;

// Each table to filter, as blocks of items. An item's text is read once, when it is first needed.
function tableOf(section, items, noun) {
  const blocks = [...document.querySelectorAll(`#${section} .block`)].map((element) => ({
    element,
    items: [...element.querySelectorAll(items)].map((item) => ({ element: item, text: null, shown: true })),
  }));
  return { blocks, noun, total: blocks.reduce((sum, block) => sum + block.items.length, 0) };
}
const tables = [tableOf("clauses", ".grid > tbody", "clauses"), tableOf("cases", "tbody > tr", "cases")];
const groups = [...document.querySelectorAll(".group")];

// A clause number finds that clause and those below it: 5.1 finds 5.1.2 and 5.1a, but not 5.10 or 15.1.
function matcher(word) {
  const number = /^§(\d[\w.]*)$|^(\d+\.\d[\w.]*)$/.exec(word);
  const hasWord = (item) => (item.text ??= item.element.textContent.toLowerCase()).includes(word);
  if (!number) return hasWord;
  const start = new RegExp(`^§${(number[1] ?? number[2]).replace(/\.$/, "").replaceAll(".", "\\.")}(?!\\d)`);
  const isClause = (item) => start.test((item.clause ??= item.element.querySelector("a").textContent));
  return number[1] || document.getElementById(`clause-${word}`) ? isClause : hasWord;
}

function filter() {
  const tests = words.value.toLowerCase().split(/\s+/).filter(Boolean).map(matcher);
  if (gaps.checked) tests.unshift((item) => item.element.classList.contains("gap"));
  const counts = tables.map(({ blocks, noun, total }) => {
    let count = 0;
    for (const block of blocks) {
      const wanted = block.items.map((item) => tests.every((test) => test(item)));
      const shown = wanted.filter(Boolean).length;
      block.element.classList.toggle("out", shown === 0);
      count += shown;
      if (shown === 0) continue;
      block.items.forEach((item, index) => {
        if (item.shown !== wanted[index]) item.element.classList.toggle("out", !(item.shown = wanted[index]));
      });
    }
    return `${count} of ${total} ${noun}`;
  });
  for (const group of groups) group.classList.toggle("out", !group.querySelector(":scope > .block:not(.out)"));
  form.querySelector("output").value = counts.join(", ");
}

// A link must reach its clause even while the filter hides it.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.closest(".out")) return;
  form.reset();
  filter();
  target.scrollIntoView();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("click", (event) => event.target.hash && reveal(event.target.hash));
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((each) => (each.open = true)));
form.hidden = false;
filter();
