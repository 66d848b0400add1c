"""Plays a fight from nothing but its name, such as `d20/leaps/7`: a game, a style and a seed.

The recorded digests depend on every choice made here, so this must not change. It reads only what
release 0.1.0 showed of a fight, and never leaves a choice to the autopilot.
"""

import json

from tests.versions.games import GAMES, STYLES, SWEEPS
from tests.versions.picker import Picker
from tussle import Fight, Refused

MACHINES = (
    ("standing", "kneeling", "prone"),
    ("alert", "stunned", "unconscious", "apparently_dead", "dead"),
    ("free", "paralyzed", "helpless"),
    ("clear", "burning", "ablaze"),
)
HELD = ("grappled", "grappling", "suffocating", "choked", "locked", "pinned", "held", "entangled")
DOWN = {"unconscious", "apparently_dead", "dead"}
SIGNED = {"author": "mod", "reason": "A ruling."}
OLD_DEFAULTS = {"leave": "always", "secrets": "until_end"}
DULL = {"pass": 0.3, "drop": 0.2, "release": 0.4, "move": 0.6}
MEDDLING = {
    "damage": 3,
    "heal": 3,
    "condition": 4,
    "clear": 2,
    "end_round": 1,
    "grave_wound": 0.5,
    "burn": 0.5,
    "correct": 1,
    "join": 0.7,
    "leave": 0.4,
    "surrender": 0.4,
    "orders": 1,
    "pause": 0.7,
    "note": 0.3,
}


class Driver:
    def __init__(self, name, *, fight_class=Fight):
        game, style, _ = name.split("/")
        self.game, self.style, self.pick = GAMES[game], (STYLES[game] | SWEEPS)[style], Picker(name)
        self.now = 1_700_000_000_000
        self.setup = self._setup()
        self.fight = fight_class(self.setup, id="pinned", seed=name, clock=lambda: self.now)

    def steps(self):
        """Yields its count after each step, which is a command or a few that belong together."""
        count = 0
        if self.style.sweep:
            for command in self.style.sweep(self):
                self._send(**command)
                yield (count := count + 1)
        else:
            while count < self.style.commands and self._look()["status"] != "ended":
                self._step()
                yield (count := count + 1)
        self._send("end")
        self._look()
        self._send("correct", winner=self.pick.one("red", "blue"), **SIGNED)
        self._correct(self._anyone())
        self._note(None)
        yield count + 1

    def _setup(self):
        pick, game, style = self.pick, self.game, self.style
        self.obstacles = pick.one([], [[-1, 0], [-1, 1], [1, -1], [2, -2], [0, -3], [-4, 0]])
        combatants = [self._combatant(n) for n in range(pick.between(*style.crowd))]
        ids = [who["id"] for who in combatants]
        options = {"obstacles": self.obstacles} if self.obstacles else {}
        options |= pick.fields(
            0.25,
            turns="free",
            order=pick.some(ids, len(ids), len(ids)),
            prompt_seconds=pick.one(5, 0.75),
            turn_seconds=pick.one(30, 1.5),
        )
        options |= pick.fields(0.15, end_when="last_team")
        options |= pick.fields(pick.one(*style.house_rules), **game.house_rules(pick))
        return {
            "ruleset": game.ruleset,
            "ruleset_version": game.version,
            "combatants": combatants,
            "options": OLD_DEFAULTS | options | style.options,
        } | pick.fields(0.1, labels={"arena": "pit"}, rolls={"c0.initiative": 3})

    def _combatant(self, n):
        pick, (wide, deep) = self.pick, self.style.field
        return {"id": f"c{n}", "sheet": self.game.sheet(pick) | self.style.sheet} | pick.fields(
            0.9,
            name=f"Fighter {n}",
            team=("red", "blue")[n] if n < 2 else pick.one("red", "blue", "green"),
            position=[pick.between(0, wide), pick.between(0, deep)],
        )

    def _look(self):
        self.state = self.fight.state
        self.everyone = dict(sorted(self.state["combatants"].items()))
        return self.state

    def _send(self, action, **fields):
        """Whether it was accepted. Trying what may be refused pins the limits of the rules."""
        try:
            self.fight.send({"action": action, **fields})
        except Refused:
            return False
        return True

    def _step(self):
        pick, state = self.pick, self.state
        self.now += pick.between(0, 400)
        if state["deadline"] is not None and pick.chance(self.style.lateness):
            self.now = max(self.now, state["deadline"] + pick.one(-1, 0, 900))
        if self.fight.tick():
            return
        if state["pending"] is not None:
            if pick.chance(self.style.meddling / 8):
                pick.one(self._pause, self._orders, self._note)(state["pending"]["actor"])
            else:
                self._answer(state["pending"])
        elif pick.chance(self.style.meddling):
            likes = {move: self.style.likes.get(move, usual) for move, usual in MEDDLING.items()}
            getattr(self, f"_{pick.weighted(likes)}")(self._anyone())
        elif options := self._options():
            command = self._choose(options)
            if not (pick.chance(0.15) and self._improvise(command["actor"])):
                self._act(command)
        elif pick.chance(0.5):
            self._end_round(None)
        else:
            self._revive(self._anyone())

    def _anyone(self):
        present = [id for id, who in self.everyone.items() if who["present"]]
        return self.pick.one(*present or self.everyone)

    def _options(self):
        if self.setup["options"].get("turns") != "free":
            return self.fight.options()
        ready = [id for id, who in self.everyone.items() if who["actions_left"]]
        shuffled = self.pick.some(ready, len(ready), len(ready))
        return next(filter(None, map(self.fight.options, shuffled)), [])

    def _choose(self, options):
        """An action first, so that those with many variants do not crowd out the rest."""
        likes, commands = self.style.likes, [option["command"] for option in options]
        actions = sorted({command["action"] for command in commands})
        action = self.pick.weighted({a: likes.get(a, DULL.get(a, 1)) for a in actions})
        variants = {json.dumps(c, sort_keys=True): c for c in commands if c["action"] == action}
        weights = {key: likes.get(variants[key].get("part"), 1) for key in sorted(variants)}
        return variants[self.pick.weighted(weights)]

    def _act(self, command):
        pick = self.pick
        extras = self._rolls(command["actor"], command.get("target"))
        if pick.chance(0.1):
            extras["situation"] = pick.some(("behind", "unaware"), 1, 2)
        if not (
            (pick.chance(0.35) and self._send(**self._varied(command), **extras))
            or (extras and self._send(**command, **extras))
        ):
            self.fight.send(command)

    def _improvise(self, actor):
        """An action that may not be on offer at all."""
        action = self.pick.one(*self.game.words or ["punch"])
        aim = {"targets": []} if action == "leap_attack" else {"target": self._anyone()}
        return self._send(**self._varied({"action": action, "actor": actor, **aim}))

    def _varied(self, command):
        """The options are only a sample of what may be sent."""
        pick, varied = self.pick, dict(command)
        words = self.game.words.get(command["action"], {})
        fields = sorted({*words, *command} - {"actor", "action"})
        for field in pick.some(fields, 1, 2):
            if field in ("to", "then_to", "onto"):
                x, y = self.everyone[command["actor"]]["position"]
                far = pick.one(1, 2, 3, 7, 14) if field == "to" else pick.one(1, 2, 3)
                varied[field] = [x + pick.between(-far, far), y + pick.between(-far, far)]
            elif field in ("target", "into"):
                varied[field] = self._anyone()
            elif field == "targets":
                others = [id for id in self.everyone if id != command["actor"]]
                varied[field] = pick.some(others, 1, 4)
            elif field in words and pick.chance(0.8):
                varied[field] = pick.one(*words[field])
            else:
                varied.pop(field, None)
        return varied

    def _rolls(self, actor, target):
        """Luck finishes long chains, and even totals reach the ends that dice seldom show."""
        pick, rolls, ids = self.pick, {}, {"actor": actor, "target": target or actor}
        if pick.chance(self.style.luck):
            for role, dice in self.game.luck.items():
                rolls |= {f"{ids[role]}.{use}": pick.between(*ends) for use, ends in dice.items()}
        elif pick.chance(0.25):
            for use, ends in pick.some(self.game.dice.items(), 2, 5):
                totals = [pick.between(*ends) for _ in range(pick.between(1, 2))]
                rolls[f"{pick.one(*ids.values())}.{use}"] = totals
        return {"rolls": rolls} if rolls else {}

    def _answer(self, prompt):
        pick, command = self.pick, self._choose(prompt["options"])
        if pick.chance(0.1):
            command = {"action": command["action"], "actor": command["actor"]}
        if pick.chance(0.3) and (ends := self.game.dice.get("defense")):
            uses = [use for use in ("defense", "deflection") if use in self.game.dice]
            command["rolls"] = {f"{prompt['actor']}.{use}": pick.between(*ends) for use in uses}
        command |= pick.fields(0.05, nonce="salt", expected_version=self.state["version"])
        self.fight.send(command)

    def _damage(self, id, amount=None, **fields):
        pick = self.pick
        how = pick.fields(0.7, **{name: pick.one(*v) for name, v in self.game.wounds.items()})
        amount = pick.between(0, pick.one(6, 14, 32)) if amount is None else amount
        self._send("damage", target=id, amount=amount, **how | fields, **self._rolls(id, id))

    def _burn(self, id):
        self._damage(id, **{"type": "burning"} if self.game.ruleset == "3d6" else {})

    def _grave_wound(self, id):
        """To within a point of a multiple of full health, where the rules of death lie."""
        who, pick = self.everyone[id], self.pick
        hp, full = who["hp"], who["full"]["hp"]
        floor = pick.one(min(hp - 1, 0) // full * full, -full * pick.between(0, 5))
        amount = max(hp + who.get("sdc", 0) - floor + pick.between(-1, 1), 0)
        self._send("damage", target=id, amount=amount, **self._rolls(id, id))

    def _heal(self, id):
        pick, hp = self.pick, self.everyone[id]["hp"]
        amount = pick.one(pick.between(0, 12), max(pick.between(0, 1) - hp, 0), 200)
        self._send(
            "heal", target=id, amount=amount, **pick.fields(0.3, pool=pick.one(*self.game.pools))
        )

    def _revive(self, id):
        self._send("heal", target=id, amount=200)
        for resting in ("alert", "free"):
            self._send("set_condition", target=id, condition=resting)
        if not any(map(_is_up, self.everyone.values())):
            self._join(None)

    def _condition(self, id):
        machine = self.pick.one(*MACHINES)
        for _ in range(self.pick.between(1, 3)):
            condition = self.pick.one(*machine, *machine[:4])
            self._send("set_condition", target=id, condition=condition)

    def _clear(self, id):
        known = [*HELD, *(state for machine in MACHINES for state in machine)]
        has = [condition for condition in known if condition in self.everyone[id]["conditions"]]
        self._send("clear_condition", target=id, condition=self.pick.one(*has or ["prone"]))

    def _end_round(self, _):
        self._send("end_round")

    def _correct(self, id):
        pick = self.pick
        what = pick.fields(
            0.7,
            pools={pool: pick.between(-12, 30) for pool in pick.some(self.game.pools, 1, 2)},
            condition=pick.one(*pick.one(*MACHINES)),
            about=pick.between(1, self.state["version"]),
        )
        self._send("correct", target=id, **what, **SIGNED)

    def _join(self, _):
        self._send("join", combatant=self._combatant(len(self.everyone)))

    def _leave(self, id):
        self._send("leave", **{self.pick.one("actor", "target"): id})

    def _surrender(self, id):
        self._send("surrender", actor=id)

    def _orders(self, id):
        orders = self.pick.some((*self.game.orders, "decline"), 0, 3)
        self._send("standing_orders", actor=id, orders=orders)

    def _pause(self, id):
        """The autopilot is on only while the fight is paused, so it never chooses."""
        self.fight.send({"action": "pause"})
        self.now += self.pick.between(0, 60_000)
        if self.pick.chance(0.5) and self._send("autopilot", actor=id):
            self.fight.act(id, "autopilot", enabled=False)
        if self.pick.chance(0.3):
            self._damage(id)
        self._send("resume")

    def _note(self, _):
        self._send("note", **SIGNED, **self.pick.fields(0.5, about=self.state["version"]))


def _is_up(who):
    return who["present"] and not who["surrendered"] and not DOWN & set(who["conditions"])
