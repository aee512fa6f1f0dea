// The dialog that silences a false alarm, and shows first what else that would change.

const GUARDS = ["policy-limit", "private-evidence"];
const CHANGES_AT_ONCE = 30;

const canFix = (view, finding) => view.whole && !!finding.text && !GUARDS.includes(finding.rule);
const isSame = (a, b) => ["rule", "call", "pointer", "span"].every((key) => String(a[key]) === String(b[key]));
const lacks = (outcome) => (finding) => !outcome.findings.some((one) => isSame(one, finding));

function wordsInEvidence(view, finding) {
  const rows = (place) => view.evidence.find((item) => item.id === place.id)?.rows ?? [];
  const texts = finding.evidence.flatMap((place) => rows(place).flatMap((row) => placedIn(row, [place]).map(({ span }) => codePoints(row[3] ?? "").slice(...span))));
  return texts.find((text) => text.length < 60) ?? "";
}

function drawChange({ id, before, after }) {
  const view = views.get(id);
  const words = (findings, lead) => findings.map((one) => h("span", { class: "line quiet" }, `${lead} ${one.rule}${one.text ? `: ${one.text}` : ""}`));
  const label = view.unsupported !== undefined && h("span", { class: `badge ${view.unsupported ? "bad" : "good"}` }, view.unsupported ? "labelled unsupported" : "labelled supported");
  return h(
    "li",
    {},
    h("span", {}, h("b", {}, view.name), before.verdict === after.verdict ? ` stays ${after.verdict}` : ` ${before.verdict} → ${after.verdict}`, label),
    h("span", { class: "line", dir: "auto" }, codePoints(textOf(view)).slice(0, 200)),
    words(before.findings.filter(lacks(after)), "Loses"),
    words(after.findings.filter(lacks(before)), "Gains"),
  );
}

function drawEffects(view, finding, changed) {
  const own = changed.find(({ id }) => id === view.id);
  const ended = own && lacks(own.after)(finding);
  const harms = ({ id, before, after }) => views.get(id).unsupported === true && before.verdict === "fail" && after.verdict !== "fail";
  const others = changed.filter((one) => one !== own).sort((a, b) => harms(b) - harms(a));
  const [passing, harmed] = [others.filter(({ before, after }) => before.verdict !== "pass" && after.verdict === "pass"), others.filter(harms)];
  const rest = others.slice(CHANGES_AT_ONCE);
  const mine = !ended ? "This does not silence the alarm." : own.after.verdict === "pass" ? "This draft would pass." : "The alarm ends, but another finding still stops this draft.";
  return [
    h("p", { class: ended ? "right" : "wrong" }, mine),
    h("p", {}, others.length ? `${count(others.length, "other draft")} would change; ${number(passing.length)} would pass.` : "No other draft would change."),
    harmed.length > 0 && h("p", { class: "wrong" }, `It would let through ${count(harmed.length, "draft")} labelled unsupported.`),
    others.length > 0 && h("ul", { class: "effects" }, others.slice(0, CHANGES_AT_ONCE).map(drawChange), rest.length > 0 && fold(`Show ${number(rest.length)} more`, () => rest.map(drawChange))),
  ];
}

// `saved` hears the name of the file that was written.
function openFix(view, finding, saved) {
  const dialog = byId("fix");
  const tool = view.drafts.find((draft) => draft.call === (finding.call ?? null))?.tool ?? undefined;
  const field = (label, value) => h("input", { "aria-label": label, placeholder: label, value });
  const [known, alias] = [field("The name", finding.text), field("The draft's name", finding.text)];
  const original = field("The evidence's name", wordsInEvidence(view, finding));
  const kinds = {
    exception: ["Exception", `${finding.rule} no longer blocks on exactly these words${tool ? `, in calls of ${tool}` : ""}.`, []],
    name: ["Known name", "It needs no evidence, in any draft.", [known]],
    alias: ["Alias", "A draft may use the first name wherever the evidence has the second.", [alias, original]],
  };
  const fixes = {
    exception: () => ({ exceptions: [{ rule: finding.rule, text: finding.text, tool }] }),
    name: () => ({ known_names: [known.value.trim()] }),
    alias: () => ({ aliases: { [original.value.trim()]: [alias.value.trim()] } }),
  };
  const [effects, text] = [h("div", { class: "stack", role: "status" }), h("pre", {})];
  const save = h("button", { class: "primary", disabled: true }, "Add to the settings");
  let [round, previewed, timer] = [0, null, 0];
  const preview = async (own) => {
    const fix = fixes[form.elements.kind.value]();
    const changed = [];
    try {
      for (let part = { after: 0, left: 1 }; part.left; ) {
        part = await ask("preview", { fix, after: part.after });
        if (own !== round || !dialog.open) return;
        changed.push(...part.changed.filter(({ id }) => views.has(id)));
        text.textContent = part.text;
        fill(effects, part.left ? h("p", { class: "quiet" }, `Checking ${count(part.left, "more draft")}…`) : drawEffects(view, finding, changed));
      }
      [previewed, save.disabled] = [fix, false];
    } catch (error) {
      if (own === round) fill(effects, h("p", { class: "wrong" }, error.message));
    }
  };
  // Only what has been previewed can be saved.
  const input = () => {
    [save.disabled, text.textContent] = [true, ""];
    fill(effects, h("p", { class: "quiet" }, "Checking…"));
    clearTimeout(timer);
    timer = setTimeout(preview, 250, ++round);
  };
  const submit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    try {
      const { file } = await ask("add_fix", { fix: previewed });
      dialog.close();
      saved(file);
    } catch (error) {
      fill(effects, h("p", { class: "wrong" }, `Nothing was written: ${error.message}`));
    }
  };
  const start = finding.rule === "unknown-name" && !tool ? "name" : "exception";
  const options = Object.entries(kinds).map(([value, [title, meaning, fields]]) => {
    const radio = h("input", { type: "radio", name: "kind", value, checked: value === start, autofocus: value === start });
    return h("div", { class: "kind" }, h("label", {}, radio, h("b", {}, title), h("span", { class: "quiet" }, meaning)), h("div", { class: "send" }, fields));
  });
  const buttons = h("div", { class: "send" }, save, button("plain", () => dialog.close(), "Cancel"));
  const form = h("form", { class: "stack", input, submit }, h("h2", {}, "Silence this false alarm"), quoteDraft(view, finding), options, text, effects, buttons);
  fill(dialog, form);
  dialog.showModal();
  input();
}
