-- For wrk: every request assigns a user who has not been seen, with an ID as scattered as a real one.
local head
function init()
  math.randomseed(os.time())
  wrk.headers["Content-Type"] = "application/json"
  head = wrk.format("POST", nil, nil, string.rep(" ", 27)):sub(1, -28)
end

function request()
  return string.format('%s{"user":"%08x%08x"}', head, math.random(0, 0x7fffffff), math.random(0, 0x7fffffff))
end
