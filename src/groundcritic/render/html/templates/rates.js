// Stop rates by rule and tool, and the mistakes at each threshold.

const Z = 1.959964;
const STEPS = 100;

// Wilson's 95% interval.
function interval(hits, total) {
  const middle = (hits + Z ** 2 / 2) / (total + Z ** 2);
  const half = (Z * Math.sqrt((hits * (total - hits)) / total + Z ** 2 / 4)) / (total + Z ** 2);
  return [Math.max(0, middle - half), Math.min(1, middle + half)];
}

function drawRate(title, hits, total, of, tone = "") {
  return h(
    "div",
    { class: `card pad rate ${tone}` },
    h("span", { class: "quiet small" }, title),
    h("b", { class: "figure" }, total ? percent(hits / total) : "–"),
    h("span", { class: "small" }, `${number(hits)} of ${number(total)} ${of}`),
    total > 0 && h("span", { class: "quiet small" }, interval(hits, total).map(percent).join(" to ")),
  );
}

// Each row is a name, the views that could have been stopped, and a test for the findings that count.
function drawStops(title, filterName, rows) {
  const stoppedBy = (report, view, counts) => report.findings.some((finding) => finding.blocking && counts(finding, view));
  const figures = rows.map(([name, views, counts]) => {
    const stopped = views.filter((view) => stoppedBy(view.report, view, counts));
    const judged = stopped.map((view) => page.wasWrong?.(view, counts) ?? (view.unsupported === undefined ? null : !view.unsupported));
    const today = views.filter((view) => stoppedBy(view.today ?? view.report, view, counts)).length;
    return { name, total: views.length, stopped: stopped.length, today, judged: judged.filter((one) => one !== null) };
  });
  const changed = figures.some((row) => row.today !== row.stopped);
  const labelled = figures.some((row) => row.judged.length);
  const highest = Math.max(...figures.map((row) => row.stopped / row.total));
  const drawOne = ({ name, total, stopped, today, judged }) => {
    const bar = h("span", { class: "bar" });
    bar.style.setProperty("--share", stopped / total / highest || 0);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, button("link", () => narrow({ [filterName]: name, verdict: stopped ? "fail" : "" }), name)),
      h("td", { class: "interval" }, percent(stopped / total), bar, h("small", {}, `${number(stopped)} of ${number(total)}`)),
      changed && h("td", {}, percent(today / total)),
      labelled && h("td", {}, judged.length ? `${judged.filter(Boolean).length} of ${judged.length}` : "–"),
    );
  };
  const heads = [filterName === "rule" ? "Rule" : "Tool", "Stopped", changed && "Today", labelled && "Wrong, of labelled"];
  const table = h(
    "table",
    { class: "stops" },
    h("thead", {}, h("tr", {}, heads.map((head) => head && h("th", { scope: "col" }, head)))),
    h("tbody", {}, figures.sort((a, b) => b.stopped - a.stopped || b.total - a.total).map(drawOne)),
  );
  const body = rows.length ? table : h("p", { class: "pad quiet" }, "Nothing was stopped.");
  return h("section", { class: "stack" }, h("h3", {}, title), h("div", { class: "card scroll", role: "region", "aria-label": title }, body));
}

function drawRates(root, views) {
  const blocking = (report) => (report?.findings ?? []).filter((one) => one.blocking).map((one) => one.rule);
  const rules = new Set(views.flatMap((view) => [...blocking(view.report), ...blocking(view.today)]));
  const tools = Map.groupBy(views.flatMap((view) => toolsOf(view).map((tool) => [tool, view])), ([tool]) => tool);
  const toolOf = (finding, view) => {
    const draft = view.drafts.find((one) => one.call === (finding.call ?? null)) ?? view.drafts[0];
    return draft.tool ?? REPLY;
  };
  const total = (verdict, report) => views.filter((view) => report(view).verdict === verdict).length;
  const [stopped, today] = [total("fail", (view) => view.report), total("fail", (view) => view.today ?? view.report)];
  const unchecked = total("unchecked", (view) => view.report);
  const of = `${page.noun}s`;
  const byTool = [...tools].map(([tool, pairs]) => [tool, pairs.map(([, view]) => view), (one, view) => toolOf(one, view) === tool]);
  fill(
    root,
    h(
      "div",
      { class: "tiles" },
      drawRate("Stopped", stopped, views.length, of),
      views.some((view) => view.today) && drawRate("Stopped with today's settings", today, views.length, of),
      drawRate("Could not be checked", unchecked, views.length, of),
    ),
    h(
      "div",
      { class: "plots" },
      drawStops("By rule", "rule", [...rules].map((rule) => [rule, views, (finding) => finding.rule === rule])),
      [...tools.keys()].some((tool) => tool !== REPLY) && drawStops("By tool", "tool", byTool),
    ),
  );
}

function drawCurves(sides) {
  const steps = Array.from({ length: STEPS }, (_, index) => (index + 1) / STEPS);
  const path = (points) => `M${points.map(([threshold, share]) => `${threshold} ${1 - share}`).join("L")}`;
  const curves = sides.filter(({ total }) => total).flatMap(({ tone, total, wrong }) => {
    const counts = steps.map((threshold) => [threshold, wrong(threshold)]);
    const edge = (end) => counts.map(([threshold, hits]) => [threshold, interval(hits, total)[end]]);
    return [
      h("path", { class: `band ${tone}`, d: path([...edge(0), ...edge(1).reverse()]) }),
      h("path", { class: `curve ${tone}`, d: path(counts.map(([threshold, hits]) => [threshold, hits / total])) }),
    ];
  });
  const grid = h("path", { class: "grid", d: [0, 0.25, 0.5, 0.75, 1].map((y) => `M0 ${y}H1`).join("") });
  return h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": "False alarms and misses at each threshold" }, grid, curves);
}

// A view fails at each threshold up to its `level`. `apply` draws how to keep a threshold.
function drawThreshold(root, views, inUse, apply, start = inUse) {
  const known = views.filter((view) => view.level !== undefined);
  const levels = (unsupported) => known.filter((view) => view.unsupported === unsupported).map((view) => view.level);
  const [good, bad] = [levels(false), levels(true)];
  const sides = [
    { title: "False alarms", of: "supported drafts", tone: "alarms", total: good.length, wrong: (at) => good.filter((level) => level >= at).length },
    { title: "Misses", of: "unsupported drafts", tone: "misses", total: bad.length, wrong: (at) => bad.filter((level) => level < at).length },
  ];
  const [tiles, footer] = [h("div", { class: "tiles", role: "status" }), h("div", { class: "apply" })];
  const input = ({ target }) => target.value && target.checkValidity() && set(target.valueAsNumber, target);
  const slider = h("input", { type: "range", min: 0, max: 1, step: 0.01, "aria-label": "Threshold", input });
  const box = h("input", { type: "number", min: 0, max: 1, step: "any", "aria-label": "Threshold, as a number", input });
  const axis = h("span", { class: "axis quiet" }, ["100%", "50%", "0"].map((tick) => h("span", {}, tick)));
  const chart = h("div", { class: "chart" }, axis, drawCurves(sides), h("span", { class: "cursor" }));
  const set = (threshold, source) => {
    for (const control of [slider, box]) if (control !== source) control.value = threshold;
    chart.style.setProperty("--at", threshold);
    const stopped = known.filter((view) => view.level >= threshold).length;
    const rates = sides.map(({ title, of, tone, total, wrong }) => drawRate(title, wrong(threshold), total, of, tone));
    const alarms = sides[0].wrong(threshold);
    const wrong = drawRate("Wrong stops", alarms, alarms + bad.length - sides[1].wrong(threshold), "labelled stops");
    fill(tiles, rates, wrong, drawRate("Stopped", stopped, known.length, "drafts, labelled or not"));
    fill(footer, apply(threshold));
    root.dataset.at = threshold;
  };
  const fixed = good.filter((level) => level > 1).length;
  fill(
    root,
    h(
      "div",
      { class: "card pad stack" },
      h("div", { class: "heading" }, h("h2", {}, "Threshold"), box, h("span", { class: "quiet" }, `In use: ${inUse}. A draft fails when its risk reaches it.`)),
      chart,
      slider,
      h("div", { class: "ends quiet small" }, h("span", {}, "0: stops more"), h("span", {}, "1: stops less")),
      tiles,
      footer,
      h(
        "p",
        { class: "quiet small" },
        "Bands and ranges are Wilson's 95% intervals, which take the labelled drafts as a fair sample of independent ones. ",
        fixed > 0 && `No threshold removes ${count(fixed, "false alarm")} decided in code.`,
      ),
    ),
  );
  set(start);
}
