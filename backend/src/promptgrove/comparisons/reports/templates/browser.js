const rows = [...document.querySelectorAll(".pair")];
const [category, outcome, previous, next, place] = [
  "category",
  "outcome",
  "previous",
  "next",
  "place",
].map((id) => document.getElementById(id));
let matching = rows;
let index = 0;

function show(wanted) {
  index = Math.max(0, Math.min(wanted, matching.length - 1));
  for (const row of rows) row.hidden = row !== matching[index];
  place.textContent = matching.length ? `${index + 1} of ${matching.length}` : "No rows match";
  previous.disabled = index === 0;
  next.disabled = index >= matching.length - 1;
}

function filter() {
  matching = rows.filter(
    (row) =>
      (!category.value || row.dataset.category === category.value) &&
      (!outcome.value || row.dataset.outcome === outcome.value),
  );
  show(0);
}

category.addEventListener("change", filter);
outcome.addEventListener("change", filter);
previous.addEventListener("click", () => show(index - 1));
next.addEventListener("click", () => show(index + 1));
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // Also in a filter, where these keys would otherwise change the choice just made.
  event.preventDefault();
  show(index + step);
});
filter();
