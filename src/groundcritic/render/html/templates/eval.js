// The page of `eval`.

const howToApply = (threshold) => [
  "To use it, write ",
  h("code", {}, `threshold = ${threshold}`),
  " in groundcritic.toml, or pass ",
  h("code", {}, `--threshold ${threshold}`),
  " or ",
  h("code", {}, `Critic(threshold=${threshold})`),
  ".",
];

show(embeddedViews());
const scored = state.views.filter((view) => view.report.verdict !== "unchecked");
drawThreshold(byId("threshold"), scored, Number(byId("threshold").dataset.at), howToApply);
for (const link of document.querySelectorAll("[data-group]")) link.addEventListener("click", () => narrow({ group: link.dataset.group }));
