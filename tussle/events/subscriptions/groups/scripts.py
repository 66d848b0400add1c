"""What a consumer group does in one partition, each step atomic.

A feed entry that the group wants is *open* from when the group comes to it until it is acknowledged
or dead. Each fight's open entries stand in a line of their own, and `due` says when a line may next
be served. So a step costs the same however much is waiting.

A group's keys: `group` is its place in the feed, and `lost` what Redis lost of its deliveries.
`open` has each open entry's attempts and the end of its lease or pause. `lines` has them by fight,
and `held` those that are with a consumer or paused. `oldest` has the fights by their first open
entry. `dead` lists the dead letters, and `kept` has copies of their events.
"""

from tussle.events.store.keys import Partition
from tussle.events.store.retention import holders_key
from tussle.events.store.transport.servers import Script

SCAN = 250
"""Commands wait while a script runs, so it goes through about this many feed entries at most."""

GONE, BEHIND = -1, -2
NEVER = 2**40

_OWN_KEYS = (b"group", b"dead", b"lost", b"kept", b"open", b"lines", b"held", b"due", b"oldest")


def keys_of(partition: Partition, instance: bytes) -> tuple[bytes, ...]:
    """The first two are also the channels that tell of news for the group."""
    own = (b"%s%s:%s" % (partition.root, kind, instance) for kind in _OWN_KEYS)
    return partition.feed, *own, holders_key(partition)


_PRELUDE = """
local call = redis.call
local feed, state, dead, lost, kept, open, lines, held, due, oldest, holders = unpack(KEYS)
local holder, place, time = ARGV[1], call('GET', state), call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local changed_fights = {}

local function offset(id) return tonumber(string.match(id, '%d+')) end
local function edge(command, from, to)
  local entry = call(command, feed, from, to, 'COUNT', '1')[1]
  return entry and entry[1] or '0-1'
end
local function marker() return edge('XRANGE', '-', '+') end
local function newest() return edge('XREVRANGE', '+', '-') end
-- A script that deletes first may write in a full Redis, which only a group that reads on can free.
local function begin_writing() call('ZREM', holders, '') end

local function line(fight) return #fight .. ':' .. fight .. ':' end
local function in_line(entry)
  return line(entry.fight) .. string.rep('0', 16 - string.find(entry.id, '-', 1, true)) .. entry.id
end
local function ids_in(key, fight, count, after)
  local from, to = '(' .. (after or line(fight)), '(' .. line(fight) .. '~'
  local ids = call('ZRANGEBYLEX', key, from, to, 'LIMIT', 0, count)
  for n, member in ipairs(ids) do ids[n] = string.match(member, '^0*(.*)', #line(fight) + 1) end
  return ids
end
local function load(id)
  local record = call('HGET', open, id)
  if not record then return nil end
  local first, size, attempts, till, fight = string.match(record, '^(%d+) (%d+) (%d+) (%d+) (.*)')
  attempts, till = tonumber(attempts), tonumber(till)
  return {id = id, first = first, size = size, attempts = attempts, till = till, fight = fight}
end
-- `till` is when a consumer's time or a pause ends, and 0 for an entry that only waits its turn.
local function save(entry)
  local record = string.format('%s %s %d %d ', entry.first, entry.size, entry.attempts, entry.till)
  if call('HSET', open, entry.id, record .. entry.fight) == 1 then
    call('ZADD', lines, 0, in_line(entry))
    call('HINCRBY', open, 'events', entry.size)
  end
  if entry.till > 0 then call('ZADD', held, 0, in_line(entry))
  else call('ZREM', held, in_line(entry)) end
  changed_fights[entry.fight] = true
end
local function close(entry)
  call('HDEL', open, entry.id)
  call('HINCRBY', open, 'events', '-' .. entry.size)
  call('ZREM', lines, in_line(entry))
  call('ZREM', held, in_line(entry))
  call('HDEL', kept, entry.id)
  changed_fights[entry.fight] = true
end
local function from_feed(entry)
  local fields = entry[2]
  return {id = entry[1], fight = fields[2], first = fields[4], size = fields[6], attempts = 0,
    till = 0}
end
-- Every script that writes ends with this. It also tells trimming how far it may go.
local function reschedule()
  for fight in pairs(changed_fights) do
    local head, at = ids_in(lines, fight, 1)[1], now
    if head then
      for _, id in ipairs(ids_in(held, fight, -1)) do at = math.max(at, load(id).till) end
      call('ZADD', due, at, fight)
      call('ZADD', oldest, offset(head), fight)
    else
      call('ZREM', due, fight)
      call('ZREM', oldest, fight)
    end
  end
  changed_fights = {}
  local first_open = call('ZRANGE', oldest, 0, 0, 'WITHSCORES')[2]
  call('ZADD', holders, first_open and first_open - 1 or offset(place), holder)
end
local function numbers(text)
  local found = {}
  for each in string.gmatch(text, '%d+') do found[#found + 1] = tonumber(each) end
  return found
end
local function wake_readers()
  if call('EXISTS', due) == 1 then redis.pcall('SPUBLISH', state, '') end
end
-- A delivery that is neither in the feed nor trimmed from it was lost with Redis's newest writes.
-- Each one raises the flag only once, so that it stays down when it has been lowered.
local function is_lost(id)
  if call('XRANGE', feed, id, id)[1] or offset(id) < offset(marker()) then return false end
  if call('HSETNX', lost, id, '') == 1 then call('HSET', lost, 'flag', '') end
  return true
end
-- Only releases up to 0.2.0 trimmed past a group.
local function is_behind()
  return offset(place) < offset(marker()) or call('HEXISTS', lost, 'trimmed') == 1
end
"""

# Releases up to 0.2.0 kept the open entries in a consumer group of Redis's own.
_EXISTING = f"""{_PRELUDE}
if not place then return {GONE} end
if not call('ZSCORE', holders, holder) then
  begin_writing()
  local group = string.match(holder, ':(.*)')
  for _, each in ipairs(call('XPENDING', feed, group, '-', '+', 10000)) do
    if offset(each[1]) > offset(marker()) then
      local entry = from_feed(call('XRANGE', feed, each[1], each[1])[1])
      entry.attempts = each[4]
      save(entry)
    else
      call('HSET', lost, 'trimmed', '')
    end
  end
  call('XGROUP', 'DESTROY', feed, group)
  call('HSET', lost, 'unkept', '')
  reschedule()
end
"""

CREATE = Script(f"""{_PRELUDE}
if place then return 0 end
place = ARGV[2] == 'end' and newest() or marker()
call('SET', state, place)
reschedule()
return 0
""")

DESTROY = Script(f"""{_EXISTING}
call('UNLINK', state, dead, lost, kept, open, lines, held, due, oldest)
call('ZREM', holders, holder)
redis.pcall('SPUBLISH', state, '')
return 0
""")

# Returns those of the entries, which were once delivered, that Redis has lost since.
FIND_LOST = Script(f"""{_EXISTING}
local found = {{}}
for n = 2, #ARGV do if is_lost(ARGV[n]) then found[#found + 1] = ARGV[n] end end
return found
""")

_ATTEMPTS = f"""{_EXISTING}
local max_attempts, pauses = tonumber(ARGV[2]), numbers(ARGV[3])
local function pause_after(entry)
  return entry.attempts < max_attempts and pauses[math.min(entry.attempts, #pauses)] or 0
end
"""

_READING = f"""{_ATTEMPTS}
if is_behind() then return {BEHIND} end
local function is_last(entry) return entry.attempts > 0 and entry.attempts == max_attempts - 1 end
-- Whether there may be something to take, whether a last attempt is next, and the milliseconds
-- until the next line is due.
local function outlook()
  local unread = offset(place) < offset(newest()) and 1 or 0
  local fight, at = unpack(call('ZRANGE', due, 0, 0, 'WITHSCORES'))
  if not fight or tonumber(at) > now then return unread, 0, fight and at - now or {NEVER} end
  if is_last(load(ids_in(lines, fight, 1)[1])) then return unread, 1, 0 end
  return 1, 0, 0
end
"""

LOOK = Script(f"{_READING}return {{outlook()}}")

# Returns the entries taken, whether there may be more, and whether the history has changed. One
# that has had all its attempts is taken too, to be buried. The last arguments are the fights'
# newest entries that this same read has taken already, and after which it may go on.
TAKE = Script(f"""{_READING}
local room, wants_last = tonumber(ARGV[4]), ARGV[5] == '1'
local visibility, wanted_bits = tonumber(ARGV[6]), numbers(ARGV[7])
local function is_wanted(kinds)
  for _, bit in ipairs(wanted_bits) do
    if math.floor(kinds / bit) % 2 == 1 then return true end
  end
  return ARGV[7] == 'all'
end

local taken, whole_lines = {{}}, {{}}
local function take(entry, copy)
  entry.attempts = entry.attempts + 1
  entry.till = now + math.max(visibility, pause_after(entry))
  save(entry)
  taken[#taken + 1] = {{entry.id, entry.fight, entry.first, entry.size, entry.attempts, copy or ''}}
end
-- After a failure a fight goes one delivery at a time, so only the culprit uses up attempts.
local function take_untried(after)
  for _, id in ipairs(ids_in(lines, after.fight, room - #taken + 1, in_line(after))) do
    local entry = load(id)
    if #taken == room or entry.attempts > 0 then return end
    take(entry, call('HGET', kept, id))
  end
  whole_lines[after.fight] = true
end

begin_writing()
for _, fight in ipairs(call('ZRANGEBYSCORE', due, '-inf', now, 'LIMIT', 0, room)) do
  local head = load(ids_in(lines, fight, 1)[1])
  if #taken < room and is_last(head) == wants_last then
    take(head, call('HGET', kept, head.id))
    if head.attempts == 1 then take_untried(head) end
  end
end
for n = 8, #ARGV do
  local entry = load(ARGV[n])
  if entry then take_untried(entry) end
end

local scanned = 0
while #taken < room and scanned < {SCAN} and not wants_last do
  local count = math.min({SCAN}, room - #taken + scanned)
  local entries = call('XRANGE', feed, offset(place) + 1, '+', 'COUNT', count)
  for _, each in ipairs(entries) do
    if #taken == room then break end
    place = each[1]
    if is_wanted(each[2][8]) then
      local entry = from_feed(each)
      if whole_lines[entry.fight] or not call('ZSCORE', due, entry.fight) then
        whole_lines[entry.fight] = true
        take(entry)
      else
        save(entry)
      end
    end
  end
  if #entries < count then break end
  scanned = scanned + count
end
call('SET', state, place)
reschedule()
return {{taken, #taken == room and 1 or outlook(), call('HEXISTS', lost, 'flag')}}
""")

# After the pauses come pairs: an entry, and 'ack', 'release', 'put_back' or milliseconds to wait.
SETTLE = Script(f"""{_ATTEMPTS}
local settled = 0
begin_writing()
for n = 4, #ARGV, 2 do
  local entry, how = load(ARGV[n]), ARGV[n + 1]
  if not entry then
    is_lost(ARGV[n])
  elseif how == 'ack' and entry.attempts > 0 then
    close(entry)
    settled = settled + 1
  elseif entry.till > 0 then
    if how == 'put_back' then entry.attempts, entry.till = entry.attempts - 1, 0
    elseif how == 'release' then entry.till = now + pause_after(entry)
    else entry.till = now + how end
    save(entry)
    settled = settled + 1
  end
end
reschedule()
wake_readers()
return settled
""")

# Takes pairs of an entry and a copy of its events, and makes dead letters of those that are open.
BURY = Script(f"""{_EXISTING}
begin_writing()
for n = 2, #ARGV, 2 do
  local id, entry = ARGV[n], load(ARGV[n])
  if entry then
    close(entry)
    call('ZADD', dead, offset(id), table.concat({{id, entry.first, entry.size, entry.fight}}, ':'))
  end
  if ARGV[n + 1] ~= '' and call('ZCOUNT', dead, offset(id), offset(id)) == 1 then
    call('HSET', kept, id, ARGV[n + 1])
  end
end
reschedule()
wake_readers()
return 0
""")

_LETTERS = f"""{_EXISTING}
local function parsed(letter)
  local id, first, size, fight = string.match(letter, '^(.-):(%d+):(%d+):(.*)')
  return {{id = id, first = first, size = size, fight = fight, attempts = 0, till = 0}}
end
local function listed(start, count)
  local found = call('ZRANGE', dead, start, start + count - 1)
  for n, letter in ipairs(found) do
    local entry = parsed(letter)
    local copy = call('HGET', kept, entry.id) or ''
    found[n] = {{entry.id, entry.fight, entry.first, entry.size, 0, copy}}
  end
  return found
end
"""

DEAD_LETTERS = Script(f"{_LETTERS}return listed(0, ARGV[2])")

# Releases up to 0.2.0 kept no copy. Returns their dead letters from this rank on, in one pass.
UNKEPT = Script(f"""{_LETTERS}
if call('HEXISTS', lost, 'unkept') == 0 then return {{}} end
local found = listed(tonumber(ARGV[2]), {SCAN})
if #found == 0 then call('HDEL', lost, 'unkept') end
return found
""")

REVIVE = Script(f"""{_LETTERS}
local done = 0
begin_writing()
for n = 3, #ARGV do
  local letter = call('ZRANGEBYSCORE', dead, offset(ARGV[n]), offset(ARGV[n]))[1]
  if letter and parsed(letter).id == ARGV[n] then
    if ARGV[2] == 'retry' then save(parsed(letter)) else call('HDEL', kept, ARGV[n]) end
    done = done + call('ZREM', dead, letter)
  end
end
reschedule()
wake_readers()
return done
""")

LAG = Script(f"""{_EXISTING}
local events = offset(newest()) - offset(place) + (call('HGET', open, 'events') or 0)
local behind, changed = is_behind() and 1 or 0, call('HEXISTS', lost, 'flag')
return {{events, call('ZCARD', held), call('ZCARD', dead), behind, changed}}
""")

SKIP = Script(f"""{_EXISTING}
call('HDEL', lost, 'flag', 'trimmed')
if offset(place) < offset(marker()) then
  place = marker()
  call('SET', state, place)
end
reschedule()
return 0
""")
