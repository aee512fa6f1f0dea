// The page of `trace`: a list of runs, each with its graph and the drafts that it checked.

function drawChanges([source, pairs]) {
  const words = pairs.flatMap(([was, now]) => (was === now ? [now] : [was && h("del", {}, was), now && h("ins", {}, now)]));
  const same = pairs.every(([was, now]) => was === now);
  const text = same ? h("p", { class: "quiet" }, "None.") : h("div", { class: "prose", dir: "auto" }, words);
  return h("section", { class: "stack" }, h("h3", {}, `Changes from step ${source}`), h("div", { class: "card pad changes" }, text));
}

function drawRun(root, run) {
  fill(root, byId(`run-${run.position}`).content.cloneNode(true));
  root.querySelector("time").textContent = moment(run.time);
  const [changes, drawn] = [root.querySelector(".changed"), root.querySelector(".checked")];
  const nodes = [...root.querySelectorAll(".node")];
  const showCheck = (check) => {
    for (const node of nodes) node.setAttribute("aria-pressed", Number(node.dataset.step) === check.step);
    fill(changes, check.changes.map(drawChanges));
    drawCase(drawn, { ...check, name: `Step ${check.step}`, facts: [check.rejected && `rejected, because ${check.rejected}`] });
    const graph = root.querySelector(".scroll");
    const beyond = graph.querySelector("[aria-pressed=true]").getBoundingClientRect().right - graph.getBoundingClientRect().right;
    if (beyond > 0) graph.scrollLeft += beyond + 130;
    remember({ step: `${run.key}.${check.step}` });
  };
  for (const node of nodes) {
    const choose = () => {
      const check = run.checks.find(({ step }) => step === Number(node.dataset.step));
      if (check) return showCheck(check);
      const record = root.querySelector(`details[data-step="${node.dataset.step}"]`);
      record.open = true;
      record.scrollIntoView({ block: "nearest" });
    };
    node.addEventListener("click", choose);
    node.addEventListener("keydown", (event) => event.key === "Enter" && choose());
  }
  const first = run.checks.find(({ step }) => asked.get("step") === `${run.key}.${step}`) ?? run.checks.at(-1);
  if (first) showCheck(first);
}

// A run is listed by how it ended, and by the draft that it began with.
function listed(run) {
  const { report = { findings: [] }, drafts = [] } = run.checks[0] ?? {};
  return { ...run, key: run.run, name: run.id ?? run.run, drafts, report: { ...report, verdict: run.status } };
}

Object.assign(page, { noun: "run", verdicts: ["handoff", "unfinished", "repaired", "passed"], order: "last", groups: {}, draw: drawRun });
page.tags = (run) => [run.status];
show(embeddedViews().map(listed));
