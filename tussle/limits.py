"""The limits on input. scripts/generate-docs makes docs/limits.md from these lines."""

BODY_BYTES = 1024 * 1024  # A request's body
HEADER_BYTES = 64 * 1024  # A request's line and headers
HEADER_SECONDS = 10  # Time to send a request's headers
BODY_SECONDS = 30  # Time to send a request's body
UNREAD_SECONDS = 30  # Time for which a caller may take nothing of a reply
UNREAD_BYTES = 64 * 1024 * 1024  # Large replies that one worker holds for slow callers
REQUESTS_AT_ONCE = 512  # Commands under way in a worker, and as many others; half for one fight
FILE_BYTES = 8 * 1024 * 1024  # A scenario, sheet or receipt file
FILE_VALUES = 250_000  # Values in a file, with YAML aliases counted in full
NUMBER_LENGTH = 40  # Characters of a number in a file
NESTING = 32  # Depth of a body or a file

COMBATANTS = 1000  # Combatants in an encounter
ID_LENGTH = 128  # Characters of an id
NAME_LENGTH = 200  # Characters of a name, a label's value or a nonce
TEXT_LENGTH = 4000  # Characters of a note
LABELS = 32  # Labels of an encounter; filters of a search
ORDERS = 32  # Standing orders of a combatant
OBSTACLES = 10_000  # Obstacles in an encounter
COORDINATE = 1_000_000  # A coordinate, either way from 0
ROUTE_SQUARES = 20_000  # Squares searched for a way around obstacles
AMOUNT = 1_000_000  # An amount of damage, or a pool
ACTIONS_PER_ROUND = 1000  # A combatant's actions in a round
FREE_ACTIONS = 3  # Times that an action which costs nothing can be taken in a turn
CHANGES = 10  # Times that a player can change a choice, orders or autopilot between two actions
DEFERRED = 100  # Commands that wait for an exchange to end
UNDO = 3  # Times in a row that `undo` can be sent
SHEET_SKILLS = 1000  # Skills on a sheet, unless its ruleset allows fewer
SHEET_ITEMS = 200  # Weapons, or pieces of armour, unless the ruleset allows fewer
KNOCKBACK_YARDS = 1000  # Knockback: more is cut to this
SECONDS = 30 * 24 * 3600  # A prompt's or a turn's time
TOKEN_SECONDS = 3650 * 24 * 3600  # A token's life
AGE_SECONDS = 3650 * 24 * 3600  # An age in a retention setting

CONTENT_BYTES = 512 * 1024  # A fight's content, as JSON
CONTENT_STATUSES = 200  # Statuses in a fight's content
CONTENT_ACTIONS = 200  # Actions in a fight's content
CONTENT_STEPS = 32  # Steps in one list
CONTENT_CHAIN = 32  # Statuses that `again` and `after` link into one machine
STEPS_PER_COMMAND = 10_000  # Steps of content, and their dice, in a command of version 2
SUPPLIES = 200  # Kinds of supply that a combatant has
META_BYTES = 2048  # A combatant's `meta`, as JSON

DICE = 1000  # Dice in an expression
DIE_SIDES = 1000  # Sides of a die
DICE_FACTOR = 1000  # The multiplier of dice, as in 1d4x10
ODDS_TOTAL = 400  # Highest total of dice for which odds are given
SCRIPTED_ROLLS = 4000  # Scripted rolls on a command

UNATTENDED_COMMANDS = 2000  # Unsent commands in a row, and as many again for each 100 combatants
SKIPPED_TURNS = 5000  # Turns skipped in a row; then nobody has the turn
MISSED_TURNS = 20  # One combatant's untaken turns that its statuses count as a round ends
LISTED_OPTIONS = 50_000  # Options listed for several combatants at once
LISTED_ODDS = 10_000  # Options listed with odds for several combatants at once
FORK_EVENTS = 250_000  # Events that a fork copies
SIMULATED_FIGHTS = 10_000_000  # Fights in a simulation
SIMULATED_ROUNDS = 10_000  # Rounds in a simulated fight
START_DISTANCE = 1000  # Squares between the sides of a matchup
WORKERS = 256  # Worker processes

BUNDLE_BYTES = 1024 * 1024 * 1024  # A bundle
BUNDLE_COMMAND_BYTES = 8 * 1024 * 1024  # One command's events in a bundle
BUNDLE_EVENT_BYTES = 4 * 1024 * 1024  # One event in a bundle
BUNDLE_ENVELOPE_BYTES = 1024 * 1024  # What a bundle has besides its events
STANDALONE_BUNDLE_BYTES = 32 * 1024 * 1024  # A bundle that is made into a page
REPORT_LISTED = 1000  # Items listed in a report; the rest are counted

PAGE_EVENTS = 10_000  # Events in a page: more is cut to this
PAGE_FIGHTS = 500  # Fights in a page of a search: more is cut to this
DELIVERIES = 1000  # Deliveries in one read or acknowledgement
GROUPS = 256  # Consumer groups
WEBHOOKS = 32  # Webhooks
URL_LENGTH = 2000  # Characters of a webhook's URL
WEBHOOK_RETRIES = 100  # Retries of a webhook's delivery
WEBHOOK_SECONDS = 60  # A webhook's time limit for one attempt
PAGE_BYTES = 16 * 1024 * 1024  # Size at which a page of one fight's events stops
WAIT_SECONDS = 60  # A long poll: more is cut to this
KEY_LENGTH = 255  # Characters of an idempotency key
