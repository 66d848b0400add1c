"""Why a caller may not send a command."""

from tussle.messages import Phrase

NOT_YOUR_COMBATANT = Phrase("not_your_combatant", "This token commands only {combatants:text}.")
GAME_MASTERS_FIELD = Phrase(
    "game_masters_field", "Only the game master may send `rolls` or `situation`."
)
GAME_MASTERS_COMMAND = Phrase(
    "game_masters_command", "`{action:text}` is the game master's command."
)
PROMPT_UNNAMED = Phrase(
    "prompt_unnamed",
    "Prompts have a time limit in this fight, so an answer must name its `prompt`.",
)
NOT_FOR_MODERATORS = Phrase("not_for_moderators", "A moderator may send only `note` and `correct`.")
