import { button, h } from "./dom.js";

/** `panels` maps each tab's name to its content. */
export function tabs(label, panels) {
  const names = Object.keys(panels);
  const buttons = names.map((name, n) =>
    button(name, () => open(name), { role: "tab", id: `tab-${n}`, "aria-controls": `panel-${n}` }));
  const bodies = names.map((name, n) =>
    h("div", { class: "stack", role: "tabpanel", id: `panel-${n}`, "aria-labelledby": `tab-${n}` }, panels[name]));

  function open(name) {
    names.forEach((each, n) => {
      buttons[n].setAttribute("aria-selected", String(each === name));
      buttons[n].tabIndex = each === name ? 0 : -1;
      bodies[n].hidden = each !== name;
    });
  }

  function show(name) {
    open(name);
    buttons[names.indexOf(name)].focus();
  }

  function onkeydown({ key, target }) {
    const shown = buttons.filter((each) => !each.hidden);
    const step = { ArrowLeft: shown.length - 1, ArrowRight: 1 }[key];
    if (step) show(names[buttons.indexOf(shown[(shown.indexOf(target) + step) % shown.length])]);
  }

  const hide = (hidden) => names.forEach((name, n) => (buttons[n].hidden = hidden.includes(name)));

  open(names[0]);
  const list = h("div", { role: "tablist", "aria-label": label, onkeydown }, buttons);
  return { element: h("div", { class: "tabs" }, list, bodies), show, hide };
}
