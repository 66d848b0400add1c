// The time left for a choice, by the service's clock. A device's own may be minutes off.

import { call } from "./api.js";
import { fill, h } from "./dom.js";
import { words } from "./words.js";

const TICK_MS = 250;
const HURRY_SECONDS = 5;
const JUMP_MS = 2000;

export function countdown(replay, signal) {
  const element = h("p", { role: "timer" });
  let [ahead, asking, lastTick] = [null, false, Date.now()];

  async function compareClocks() {
    asking = true;
    const before = Date.now();
    const reply = await call("viewer/time", { signal }).catch(() => null);
    if (reply) ahead = reply.now - (before + Date.now()) / 2;
    setTimeout(() => (asking = false), reply ? 0 : JUMP_MS);
  }

  function tick() {
    const { deadline } = replay.latest;
    // The device slept, or its clock was set.
    const jumped = Math.abs(Date.now() - lastTick) > JUMP_MS;
    lastTick = Date.now();
    if (!asking && (jumped || (deadline && ahead === null))) compareClocks();
    element.hidden = !deadline || ahead === null;
    if (element.hidden) return;
    const seconds = Math.max(0, Math.ceil((deadline - Date.now() - ahead) / 1000));
    const text = `${span(seconds)} left, then ${onTimeOut(replay)}`;
    element.className = `tag ${seconds <= HURRY_SECONDS ? "bad" : "info"}`;
    if (element.textContent !== text) fill(element, text);
  }

  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  replay.watch(["events"], tick);
  return element;
}

function onTimeOut(replay) {
  const { pending, turn, waitingFor } = replay.latest;
  if (pending) return `${replay.name(pending.actor)} will ${words(pending.default)}`;
  if (waitingFor.length) return "latecomers pass";
  return turn ? `${replay.name(turn)} will pass` : "the round ends";
}

function span(seconds) {
  if (seconds < 60) return `${seconds} s`;
  const [minutes, rest] = [Math.floor(seconds / 60), String(seconds % 60).padStart(2, "0")];
  return minutes < 60 ? `${minutes}:${rest}` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
