// The list of cases, with its filters and tabs. What is chosen is kept in the address, so a reload loses nothing.

const LISTED_AT_ONCE = 100;
const FILTERS = ["search", "rule", "tool", "group", "sort"];
const RANKS = { fail: 2, handoff: 2, unchecked: 1, unfinished: 1 };
const REPLY = "(reply)";

const badness = ({ report }) => 2 * (RANKS[report.verdict] ?? 0) + (report.risk ?? 0);
// Scattered, and the same after a reload.
const lot = ({ position }) => Math.imul(Math.imul(position + 1, 0x9e3779b1) >>> 7 ^ position, 0x85ebca6b);
const ORDERS = {
  worst: (a, b) => badness(b) - badness(a),
  best: (a, b) => badness(a) - badness(b),
  first: (a, b) => a.position - b.position,
  last: (a, b) => b.position - a.position,
  random: (a, b) => lot(a) - lot(b),
  id: (a, b) => a.name.localeCompare(b.name, "en", { numeric: true }),
};
const MISTAKES = {
  "False alarms": (view) => view.unsupported === false && view.report.verdict === "fail",
  Misses: (view) => view.unsupported === true && view.report.verdict === "pass",
};

const asked = new URLSearchParams(location.hash.slice(1));
const state = { views: [], shown: [], current: -1 };
// What a page may replace before it calls `show`.
const page = {
  noun: "case",
  verdicts: ["fail", "unchecked", "pass"],
  order: "worst",
  groups: MISTAKES,
  tags: (view) => [MISTAKES["False alarms"](view) && "false alarm", MISTAKES.Misses(view) && "miss"],
  draw: (root, view) => drawCase(root, view, { first: wantedFinding(view) }),
};

const textOf = (view) =>
  view.drafts.flatMap((draft) => [draft.tool, ...draft.rows.map((row) => row[3])]).filter(Boolean).join(" ");
const rulesOf = (view) => [...new Set(view.report.findings.map((finding) => finding.rule))];
const toolsOf = (view) => [...new Set(view.drafts.map((draft) => draft.tool ?? REPLY))];
const wantedFinding = (view) => view.report.findings.find((finding) => finding.rule === asked.get("rule"));

function remember(choices) {
  for (const [name, value] of Object.entries(choices)) value ? asked.set(name, value) : asked.delete(name);
  history.replaceState(null, "", `#${asked}`);
}

function showTab(name) {
  const tabs = [...document.querySelectorAll(".tabs button")];
  const chosen = tabs.find((tab) => tab.value === name) ?? tabs[0];
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab === chosen);
    byId(`tab-${tab.value}`).hidden = tab !== chosen;
  }
  remember({ tab: chosen !== tabs[0] && name });
}

// Goes to the list, narrowed by these filters alone.
function narrow(filters) {
  remember({ search: "", rule: "", tool: "", group: "", verdict: "", case: "", ...filters });
  showTab("cases");
  filter();
}

function open(position) {
  const list = byId("list");
  while (list.querySelectorAll(".entry").length <= position) listMore();
  list.querySelectorAll(".entry").forEach((entry, index) => {
    entry.setAttribute("aria-current", index === position);
    entry.tabIndex = index === position ? 0 : -1;
  });
  state.current = position;
  page.draw(byId("case"), state.shown[position]);
  reveal(list, list.children[position]);
  remember({ case: state.shown[position].key });
}

function move(by) {
  if (state.shown.length) open(Math.max(0, Math.min(state.shown.length - 1, state.current + by)));
}

// Where the list stands above the case, as on a phone, or the page is scrolled past the case's top.
function bringUp() {
  const { top } = byId("case").getBoundingClientRect();
  if (top < 0 || top > byId("list").getBoundingClientRect().bottom) byId("case").scrollIntoView();
}

function drawEntry(view, position) {
  const { verdict, risk, findings } = view.report;
  const words = findings.find((finding) => finding.text)?.text ?? textOf(view);
  const click = () => {
    open(position);
    bringUp();
  };
  return h(
    "button",
    { class: "entry", type: "button", tabindex: position === state.current ? 0 : -1, "aria-current": String(position === state.current), click },
    h("span", { class: `dot ${verdict}`, role: "img", "aria-label": verdict }),
    h("span", {}, h("b", {}, view.name), page.tags(view).map((tag) => tag && h("span", { class: "badge" }, tag))),
    h("span", { class: `risk ${verdict}`, title: "Risk" }, risk?.toFixed(2)),
    h("span", { class: "quiet line", dir: "auto" }, codePoints(words).slice(0, 120) || (view.drafts.length ? "(empty)" : "(not read)")),
    findings.length > 0 && h("span", { class: "line rules" }, rulesOf(view).join(", ")),
  );
}

function listMore() {
  const list = byId("list");
  list.querySelector(".fold")?.remove();
  const start = list.children.length;
  const next = state.shown.slice(start, start + LISTED_AT_ONCE);
  list.append(...next.map((view, index) => drawEntry(view, start + index)));
  const left = state.shown.length - list.children.length;
  if (left) list.append(h("button", { class: "fold", type: "button", tabindex: -1, click: listMore }, count(left, `more ${page.noun}`)));
}

function drawChip(verdict, views) {
  const total = views.filter((view) => !verdict || view.report.verdict === verdict).length;
  const click = () => {
    remember({ verdict, case: "" });
    filter();
    byId("verdicts").querySelector("[aria-pressed=true]").focus();
  };
  const on = verdict === (asked.get("verdict") ?? "");
  const hidden = !on && !!verdict && !state.views.some((view) => view.report.verdict === verdict);
  const attributes = { type: "button", value: verdict, "aria-pressed": String(on), hidden, click };
  return h("button", attributes, verdict && h("span", { class: `dot ${verdict}` }), `${verdict || "all"} `, h("b", {}, number(total)));
}

function filter() {
  for (const name of FILTERS) byId(name).value = asked.get(name) ?? "";
  byId("sort").value ||= page.order;
  const [search, rule, tool, group, sort] = FILTERS.map((name) => byId(name).value);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (view) => {
    view.words ??= [view.name, view.report.id, textOf(view), ...view.report.findings.map((one) => one.message)].join(" ").toLowerCase();
    return words.every((word) => view.words.includes(word));
  };
  const matching = state.views.filter(
    (view) =>
      (!rule || rulesOf(view).includes(rule)) &&
      (!tool || toolsOf(view).includes(tool)) &&
      (!group || page.groups[group](view)) &&
      (!words.length || has(view)),
  );
  fill(byId("verdicts"), ["", ...page.verdicts].map((verdict) => drawChip(verdict, matching)));
  const verdict = asked.get("verdict");
  state.shown = matching.filter((view) => !verdict || view.report.verdict === verdict).sort(ORDERS[sort]);
  state.current = -1;
  byId("shown").textContent = count(state.shown.length, page.noun);
  fill(byId("list"));
  if (state.shown.length) return open(Math.max(0, state.shown.findIndex((view) => view.key === asked.get("case"))));
  page.clear?.();
  fill(byId("case"), h("p", { class: "quiet pad" }, `No ${page.noun} matches.`));
}

function offer(name, all, counts) {
  const select = byId(name);
  const options = counts.map(([value, uses]) => h("option", { value }, `${value} (${number(uses)})`));
  fill(select, h("option", { value: "" }, all), options);
  select.value = asked.get(name) ?? "";
  if (select.selectedIndex < 0) select.selectedIndex = 0;
  select.hidden = counts.every(([, uses]) => uses === 0 || (name === "tool" && uses === state.views.length));
}

function offerFilters() {
  const tally = (of) => [...Map.groupBy(state.views.flatMap(of), String)].map(([name, uses]) => [name, uses.length]).sort((a, b) => b[1] - a[1]);
  offer("rule", "All rules", tally(rulesOf));
  offer("tool", "All tools", tally(toolsOf));
  offer("group", "Any label", Object.entries(page.groups).map(([name, holds]) => [name, state.views.filter(holds).length]));
}

function show(views) {
  const seen = new Map();
  views.forEach((view, position) => {
    const name = view.name ?? view.report.id ?? `Case ${position + 1}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    Object.assign(view, { name, position, key: view.key ?? (seen.get(name) > 1 ? `${name} (${seen.get(name)})` : name) });
  });
  state.views = views;
  offerFilters();
  // A filter in the address that this page has no use for must not hide everything.
  for (const name of ["rule", "tool", "group"]) remember({ [name]: byId(name).value });
  byId("cases").hidden = !views.length;
  byId("cases").classList.toggle("single", views.length === 1);
  showTab(asked.get("tab"));
  filter();
}

function moveInList(event) {
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity };
  if (!(event.key in steps)) return;
  event.preventDefault();
  move(steps[event.key]);
  byId("list").children[state.current]?.focus();
}

// Single keys, while the list's tab is up and nothing is being typed.
const KEYS = { j: () => move(1), k: () => move(-1), "/": () => byId("search").focus() };

function pressKey(event) {
  const typing = event.target.matches("input, textarea, select") || document.querySelector("dialog[open]");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !byId("cases").checkVisibility()) return;
  if (!(event.key in KEYS) || (event.repeat && !"jk".includes(event.key))) return;
  event.preventDefault();
  KEYS[event.key]();
}

const embeddedViews = () => JSON.parse(byId("views").textContent);

if (byId("cases")) {
  let pointed = false;
  for (const name of FILTERS) {
    byId(name).addEventListener("input", ({ target }) => {
      remember({ [name]: target.value, case: "" });
      filter();
      // After a choice with the mouse, the next key is for the case, and must not pick another option.
      if (pointed && target.matches("select")) target.blur();
    });
  }
  addEventListener("pointerdown", () => (pointed = true));
  addEventListener("keydown", () => (pointed = false));
  byId("search").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    byId("list").children[state.current]?.focus();
  });
  for (const tab of document.querySelectorAll(".tabs button")) tab.addEventListener("click", () => showTab(tab.value));
  byId("list").addEventListener("keydown", moveInList);
  byId("list").addEventListener("scroll", ({ target }) => {
    if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) listMore();
  });
  addEventListener("keydown", pressKey);
  addEventListener("hashchange", () => location.reload());
}
