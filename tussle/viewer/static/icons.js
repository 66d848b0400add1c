import { h, svg } from "./dom.js";

const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  good: "M12 3l7 3v5c0 5-3 8-7 10-4-2-7-5-7-10V6zM9 12l2 2 4-4",
  bad: "M12 4l9 16H3zM12 10v4M12 17v.1",
  wait: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  play: "M8 5l11 7-11 7z",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }));

const PIPS = [[7, 7], [12, 7], [17, 7], [12, 12], [12, 17]];

export const brand = (href) =>
  h(href ? "a" : "span", { class: "brand", href },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" },
      svg("rect", { width: 24, height: 24, rx: 6 }),
      PIPS.map(([cx, cy]) => svg("circle", { cx, cy, r: 2 }))),
    "Tussle");
