"""Where to stand and which way to look, which the options only sample."""

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.duels import opponent_of
from tussle.statemachine.autopilot.playbook import playbook_of
from tussle.statemachine.deciding.decide import objection
from tussle.statemachine.kernel import facing
from tussle.statemachine.kernel.overlay import rules_of


def with_footwork(decision: Decision, command: Command) -> Command:
    state, who, rules = decision.state, decision.who, rules_of(decision.state)
    action = rules.by_name[command.action]
    if footwork := getattr(playbook_of(rules), "footwork", None):
        better = filter(decision.terrain.is_safe, footwork(state, who, command))
        command = next((c for c in better if not objection(state, who, action, c)), command)
    if who.facing and command.to and "face" in action.takes:
        there = replace(who, position=command.to, facing=facing.direction(who.position, command.to))
        enemy = opponent_of(state, there)
        if enemy and facing.is_at_the_back(there, enemy.position):
            return replace(command, face=enemy.position)
    return command
