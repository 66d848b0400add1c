"""What a consumer group does in one partition, each step atomic.

Redis's list of pending entries is the whole state. An entry that must wait for an earlier one of
its fight is pending too, but parked under a consumer name that no caller can have:
`:parked:SIZE:FIGHT`. One that is postponed has the milliseconds in place of `parked`. With the
fight in the name, a backlog is gone through without reading its entries. Release 0.1.0 parked them
all as `:parked`.
"""

from tussle.events.store.servers import Script

MAX_PENDING = 500
PARKED_AT_ONCE = 64
"""Commands wait while a script runs, so a backlog is parked over several."""

GONE, BEHIND = -1, -2
NEVER = 2**40

_PRELUDE = f"""
local call = redis.call
local feed, state, dead, lost = unpack(KEYS)
local group, PARKED, MAX_PENDING = ARGV[1], 'parked', {MAX_PENDING}
local place = call('GET', state)

local function offset(id) return tonumber(string.match(id, '%d+')) end
local function edge(command, from, to)
  local entry = call(command, feed, from, to, 'COUNT', '1')[1]
  return entry and entry[1] or '0-1'
end
local function pending(from, to, count) return call('XPENDING', feed, group, from, to, count) end
local function assign(id, consumer, deliveries)
  call('XCLAIM', feed, group, consumer, '0', id, 'RETRYCOUNT', deliveries, 'FORCE', 'JUSTID')
end
local function entry_at(id) return call('XRANGE', feed, id, id)[1] end
local function set_aside(id, entry, hold, deliveries)
  local name = entry and table.concat({{'', hold, entry[2][6], entry[2][2]}}, ':')
  assign(id, name or ':parked', deliveries)
end
-- For a pending entry: PARKED or its postponement if it is set aside, its size and its fight.
local function describe(each)
  local hold, size, fight = string.match(each[2], '^:(%w+):(%d+):(.*)')
  if hold then return hold, size, fight end
  local entry = entry_at(each[1])
  return each[2] == ':parked' and PARKED, entry and entry[2][6], entry and entry[2][2]
end
-- Redis would remember every consumer's name for ever.
local function forget_idle(consumers)
  for consumer in pairs(consumers) do
    if #call('XPENDING', feed, group, '-', '+', '1', consumer) == 0 then
      call('XGROUP', 'DELCONSUMER', feed, group, consumer)
    end
  end
end
-- A delivery that is neither in the feed nor trimmed from it was lost with Redis's newest writes.
-- Each one raises the flag only once, so that it stays down when it has been lowered.
local function is_lost(id)
  if entry_at(id) or offset(id) < offset(edge('XRANGE', '-', '+')) then
    return false
  end
  if call('HSETNX', lost, id, '') == 1 then call('HSET', lost, 'flag', '') end
  return true
end
local function is_behind(oldest_pending)
  local marker = offset(edge('XRANGE', '-', '+'))
  return offset(place) < marker or (oldest_pending ~= nil and offset(oldest_pending[1]) <= marker)
end
"""

_EXISTING = f"{_PRELUDE}if not place then return {GONE} end\n"

CREATE = Script(f"""{_PRELUDE}
if place then return 0 end
call('XGROUP', 'CREATE', feed, group, ARGV[2], 'MKSTREAM')
call('SET', state, ARGV[2])
return 0
""")

DESTROY = Script(f"""{_EXISTING}
call('XGROUP', 'DESTROY', feed, group)
call('UNLINK', state, dead, lost)
redis.pcall('SPUBLISH', state, '')
return 0
""")

# Returns those of the entries, which were once delivered, that Redis has lost since.
FIND_LOST = Script(f"""{_EXISTING}
local found = {{}}
for n = 2, #ARGV do if is_lost(ARGV[n]) then found[#found + 1] = ARGV[n] end end
return found
""")

# Returns the entries taken, whether more are ready, whether one is ready for its last attempt, the
# milliseconds until a delivery times out, and whether the history has changed. With no room, it
# only looks. The last arguments are the entries that this same read has taken already.
TAKE = Script(f"""{_EXISTING}
local consumer, visibility, attempts = ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local room, want_last = tonumber(ARGV[5]), ARGV[6] == '1'
local waiting, mine = pending('-', '+', MAX_PENDING), {{}}
for n = 7, #ARGV do mine[ARGV[n]] = true end
if is_behind(waiting[1]) then return {BEHIND} end

local taken, more, last, timeout = {{}}, 0, 0, {NEVER}
local fights, busy, touched, held = {{}}, {{}}, {{}}, #waiting
for n, each in ipairs(waiting) do
  local hold, _, fight = describe(each)
  if not fight then return {BEHIND} end
  fights[n] = fight
  local left = hold == PARKED and 0 or (hold or visibility) - each[3]
  if left > 0 and not mine[each[1]] then
    busy[fight] = true
    if left < timeout then timeout = left end
  end
end

for n, each in ipairs(waiting) do
  local id, deliveries, fight = each[1], each[4], fights[n]
  local is_last = deliveries > 0 and deliveries == attempts - 1
  if busy[fight] then
    -- It waits for its fight's earlier delivery.
  elseif mine[id] then
    busy[fight] = deliveries > 1
  elseif deliveries >= attempts then
    local fields = entry_at(id)[2]
    call('ZADD', dead, offset(id), table.concat({{id, fields[4], fields[6], fight}}, ':'))
    call('XACK', feed, group, id)
    touched[each[2]], held = true, held - 1
  elseif #taken < room and is_last == want_last then
    assign(id, consumer, deliveries + 1)
    taken[#taken + 1], touched[each[2]] = {{entry_at(id), deliveries + 1}}, true
    -- After a failure a fight goes one delivery at a time, so only the culprit uses up attempts.
    busy[fight] = deliveries > 0
  else
    busy[fight] = true
    if is_last then last = 1 else more = 1 end
  end
end

local newest = offset(edge('XREVRANGE', '+', '-'))
local most = math.min(MAX_PENDING, held + room + {PARKED_AT_ONCE})
while #taken < room and not want_last and held < most and offset(place) < newest do
  local count = math.min(room - #taken, most - held)
  local new = call('XREADGROUP', 'GROUP', group, consumer, 'COUNT', count, 'STREAMS', feed, '>')
  if not new or not new[1] then return {BEHIND} end
  for _, entry in ipairs(new[1][2]) do
    place, held = entry[1], held + 1
    if busy[entry[2][2]] then
      set_aside(place, entry, PARKED, 0)
    else
      taken[#taken + 1] = {{entry, 1}}
    end
  end
  call('SET', state, place)
  touched[consumer] = true
end
if held < MAX_PENDING and offset(place) < newest then more = 1 end
forget_idle(touched)
return {{taken, more, last, timeout, call('HEXISTS', lost, 'flag')}}
""")

SETTLE = Script(f"""{_EXISTING}
local settled, touched = 0, {{}}
for n = 3, #ARGV do
  local each = pending(ARGV[n], ARGV[n], '1')[1]
  if each and each[4] > 0 then
    local id = each[1]
    if ARGV[2] == 'ack' then call('XACK', feed, group, id)
    elseif ARGV[2] == 'release' then set_aside(id, entry_at(id), PARKED, each[4])
    elseif ARGV[2] == 'put_back' then set_aside(id, entry_at(id), PARKED, each[4] - 1)
    else set_aside(id, entry_at(id), ARGV[2], each[4]) end
    settled, touched[each[2]] = settled + 1, true
  elseif not each then
    is_lost(ARGV[n])
  end
end
forget_idle(touched)
if pending('-', '+', '1')[1] or offset(place) < offset(edge('XREVRANGE', '+', '-')) then
  redis.pcall('SPUBLISH', state, '')
end
return settled
""")

# Returns how many dead letters were retried or discarded, and how many the feed no longer holds.
REVIVE = Script(f"""{_EXISTING}
local done, trimmed, marker = 0, 0, offset(edge('XRANGE', '-', '+'))
for n = 3, #ARGV do
  local id, at = ARGV[n], offset(ARGV[n])
  local letter = call('ZRANGEBYSCORE', dead, at, at)[1]
  if letter and string.sub(letter, 1, #id + 1) == id .. ':' then
    if ARGV[2] == 'retry' and at <= marker then
      trimmed = trimmed + 1
    else
      if ARGV[2] == 'retry' then set_aside(id, entry_at(id), PARKED, 0) end
      done = done + call('ZREM', dead, letter)
    end
  end
end
redis.pcall('SPUBLISH', state, '')
return {{done, trimmed}}
""")

LAG = Script(f"""{_EXISTING}
local unread = offset(edge('XREVRANGE', '+', '-')) - offset(place)
local waiting, delivered = pending('-', '+', 2 * MAX_PENDING), 0
for _, each in ipairs(waiting) do
  local hold, size = describe(each)
  unread = unread + (size or 0)
  if hold ~= PARKED then delivered = delivered + 1 end
end
local behind = is_behind(waiting[1]) and 1 or 0
return {{unread, delivered, call('ZCARD', dead), behind, call('HEXISTS', lost, 'flag')}}
""")

SKIP = Script(f"""{_EXISTING}
local marker, touched = edge('XRANGE', '-', '+'), {{}}
call('HDEL', lost, 'flag')
if offset(place) < offset(marker) then
  call('SET', state, marker)
  call('XGROUP', 'SETID', feed, group, marker)
end
for _, each in ipairs(pending('-', '+', 2 * MAX_PENDING)) do
  if offset(each[1]) <= offset(marker) or not entry_at(each[1]) then
    call('XACK', feed, group, each[1])
    touched[each[2]] = true
  end
end
forget_idle(touched)
return 0
""")
