// The token is in the fragment, which the browser does not send to this page's server.
const given = new URLSearchParams(location.hash.slice(1));
const token = given.get("token");
const service = document.querySelector("meta[name=tussle-url]").content;
const fight = `${service}/v1/encounters/${encodeURIComponent(given.get("fight"))}`;

const ATTEMPTS = 10;
const byId = (id) => document.getElementById(id);
const complain = (error) => (byId("problem").textContent = error.message);

// Names are other people's text, so they go in as text and never as HTML.
const element = (tag, textContent, more) =>
  Object.assign(document.createElement(tag), { textContent }, more);

const random = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Deadlines are by the service's clock. This is how far it is ahead of this device's.
let ahead = 0;

// Every attempt at a command has the same nonce, so it is played once. The nonce also goes into
// its dice, so that not even the service can foresee them.
async function ask(path, command) {
  const request = { headers: { Authorization: `Bearer ${token}` } };
  if (command) {
    request.method = "POST";
    request.body = JSON.stringify({ ...command, nonce: random() });
    request.headers["Content-Type"] = "application/json";
  }
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const reply = await fetch(fight + path, request).catch(() => null);
    const body = await reply?.json().catch(() => null);
    if (body && reply.ok) {
      ahead = Date.parse(reply.headers.get("Date")) - Date.now();
      return body;
    }
    if (body && ![429, 503].includes(reply.status)) {
      throw Object.assign(new Error(body.detail), { code: body.code });
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
  throw new Error("The service does not answer. Reload the page to try again.");
}

// A click only marks an option, and the button plays it. So a click that comes twice, or that
// was meant for a menu which has just gone, plays nothing.
let marked = null;

function mark(option) {
  marked = option;
  byId("play").disabled = !option;
  byId("play").textContent = option ? `Play: ${option.label}` : "Mark an option";
}

byId("menu").onsubmit = async (event) => {
  event.preventDefault();
  const { command } = marked;
  mark(null);
  byId("menu").reset();
  byId("problem").textContent = "";
  byId("options").disabled = true;
  await ask("/commands", command).catch(complain);
  byId("options").disabled = false;
};

let told = 0;
let deadline = null;
let onTimeOut = "";
let spectator = false;

// A spectator's token may not list options.
async function options() {
  try {
    if (!spectator) return await ask("/options?odds=true");
  } catch (error) {
    if (error.code !== "forbidden") throw error;
    spectator = true;
  }
  return { options: [] };
}

function headline({ status, winner, round, turn, pending, combatants }) {
  const name = (id) => combatants[id]?.name ?? id;
  if (status === "ended") return winner ? `${name(winner)} wins` : "It is over";
  if (status === "paused") return "Paused";
  if (pending) return `Round ${round}: ${name(pending.actor)} must answer`;
  return turn ? `Round ${round}: ${name(turn)}'s turn` : `Round ${round}`;
}

function tick() {
  const seconds = Math.max(0, Math.floor((deadline - Date.now() - ahead) / 1000));
  byId("clock").textContent = deadline ? `${seconds} s left, then ${onTimeOut}` : "";
}

async function draw() {
  const { lines } = await ask(`/timeline?after=${told}`);
  const [state, offer] = await Promise.all([ask(""), options()]);
  for (const line of lines) {
    if (line.role !== "bookkeeping") byId("story").append(element("li", line.text));
    told = line.seq;
  }
  byId("status").textContent = headline(state);
  deadline = state.deadline;
  onTimeOut = state.pending ? `the answer is “${state.pending.default}”` : "the turn passes";
  byId("combatants").replaceChildren(
    ...Object.values(state.combatants).map(({ name, hp, conditions }) =>
      element("li", `${name}: ${[`${hp} HP`, ...conditions].join(", ")}`),
    ),
  );
  mark(null);
  byId("menu").hidden = !offer.options.length;
  byId("options").replaceChildren(
    ...offer.options.map(({ label, odds, command }) => {
      const onchange = () => mark({ label, command: { ...command, expected_version: offer.version } });
      const line = element("label", odds ? `${label} (${Math.round(100 * odds.chance)}%)` : label);
      line.prepend(element("input", "", { type: "radio", name: "option", onchange }));
      return line;
    }),
  );
}

// Events come in bursts. One drawing at a time is enough, and it covers the whole burst.
let drawing = Promise.resolve();

function follow() {
  // EventSource cannot send a header. After a cut, it goes on by itself from the last event.
  const events = new EventSource(`${fight}/events?${new URLSearchParams({ token, after: told })}`);
  events.onmessage = ({ data }) => {
    const { type, seq } = JSON.parse(data);
    if (type === "history_changed") location.reload();
    drawing = drawing.then(() => seq > told && draw()).catch(complain);
  };
  // It gives up on a refusal without saying which. Asking shows why, or waits until it has passed.
  events.onerror = () => {
    if (events.readyState === EventSource.CLOSED) {
      ask("").then(() => setTimeout(follow, 1000), complain);
    }
  };
}

drawing = draw().then(follow, complain);
setInterval(tick, 250);
