# shellcheck shell=bash
# Counts for .ci/run. A step that fails is counted, and the later ones still run.
passed=0 failed=0 skipped=0
failures=()

# step NAME COMMAND...: counts as one check.
step() {
  echo "== $1"
  if "${@:2}"; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    failures+=("$1")
  fi
}

# start_step NAME COMMAND...: runs a step beside those that follow. end_step waits for it, shows it and counts it.
start_step() {
  started_name=$1
  started_log=$(mktemp)
  "${@:2}" >"$started_log" 2>&1 &
  started_pid=$!
}

end_step() {
  local status=0
  wait "$started_pid" || status=$?
  step "$started_name" test "$status" = 0
  cat "$started_log"
  rm "$started_log"
}

# tests NAME COMMAND...: counts the tests of a "deno test". A run that breaks off, or runs nothing, is one failure.
tests() {
  echo "== $1"
  local log status summary good bad ignored
  log=$(mktemp)
  "${@:2}" 2>&1 | tee "$log" && status=${PIPESTATUS[0]} || status=1
  # A run closes with a line such as "ok | 3 passed (2 steps) | 0 failed | 1 ignored (2s)".
  summary=$(awk '/^(ok|FAILED) \| [0-9]+ passed/ { last = $0 } END { print last }' "$log")
  rm "$log"
  good=$(count passed "$summary")
  bad=$(count failed "$summary")
  ignored=$(count ignored "$summary")
  if ((bad == 0 && (status != 0 || good == 0))); then bad=1; fi
  if ((bad > 0)); then failures+=("$1"); fi
  passed=$((passed + good)) failed=$((failed + bad)) skipped=$((skipped + ignored))
}

count() {
  if [[ $2 =~ ([0-9]+)\ $1 ]]; then echo "${BASH_REMATCH[1]}"; else echo 0; fi
}

finish() {
  for name in "${failures[@]}"; do echo "Failed: $name"; done
  echo "Skipped tests: $skipped"
  echo "$passed passed, $failed failed"
  exit $((failed > 0))
}
