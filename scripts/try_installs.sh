#!/usr/bin/env bash
# Installs a copy of this checkout with npm, pre-commit and the action, and runs each. Needs git, npm and pre-commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PRE_COMMIT_HOME=$work/pre-commit NO_COLOR=1
export npm_config_prefer_offline=true npm_config_audit=false npm_config_update_notifier=false
version=$(node -p 'require(process.argv[1]).version' "$root/package.json")

# expect CODE WORDS COMMAND...
expect() {
  local code=0 output
  output=$("${@:3}" 2>&1) || code=$?
  [[ $code == "$1" && $output == *"$2"* ]] && return
  printf '%s\nExpected exit code %s and "%s", but got %s from: %s\n' "$output" "$1" "$2" "$code" "${*:3}" >&2
  exit 1
}

mkdir clone project
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --ignore-failed-read -T - -c | tar -C clone -x
git -C clone init -q
git -C clone add .
git -C clone -c user.name=test -c user.email=test@example.com commit -q -m "Copy the checkout"

expect 0 added npm install -g --prefix "$work/from git" "git+file://$work/clone"
package=$(cd clone && npm pack --loglevel warn --pack-destination "$work")
expect 0 added npm install -g --prefix "$work/from file" "./$package"

cd project
git init -q
mkdir -p public/skills/tides
printf -- '---\nname: tides\ndescription: Reads a tide table and says when a harbour can be entered.\n---\nRead it.\n' \
  >public/skills/tides/SKILL.md
echo '{ "baseUrl": "https://example.com" }' >ard-check.json
expect 0 "" "$work/from file/bin/ard-check" init public
# One run, because each installs anew. The first hook must fail for this card, and the second must pass.
echo "{" >agent-card.json
git add .
hooks=$(pre-commit try-repo "$work/clone" --all-files --color never || true)
if [[ $hooks != *ard-check.*Failed*agent-card.json*"ard-check init."*Passed* ]]; then
  printf '%s\nExpected the first hook to fail and the second to pass.\n' "$hooks" >&2
  exit 1
fi
echo "pre-commit installs and runs both hooks."

# The action's first step, as a runner starts it when no download address is given.
step=$(awk '/run: \|/ { steps++; next } /- name:/ && steps { exit } steps' "$work/clone/action.yml")
expect 0 Installed env RUNNER_TEMP="$work/runner" GITHUB_ACTION_PATH="$work/clone" GITHUB_PATH="$work/path" \
  ARD_CHECK_DOWNLOAD_BASE= bash -ec "$step"

rm -rf "$work/clone"
expect 0 PASS "$(cat "$work/path")/ard-check" check public
echo "The action installs with no download address."
for way in "from git" "from file"; do
  program=$work/$way/bin/ard-check
  expect 0 "ard-check $version" "$program" --version
  expect 0 PASS "$program" check public
  expect 1 agent-card.json "$program" check
  expect 0 "fault was caught" "$program" demo
  echo "npm installs $way."
done

rm -rf "$work/from file/lib/node_modules/ard-check/node_modules"
expect 1 "cannot find its Deno" "$work/from file/bin/ard-check" --version
