# Sourced by the scripts. Puts the tools on PATH, installing those that are
# missing from conda-forge into .tools, and installs the npm packages.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
TOOLS=$ROOT/.tools

fail() {
  printf 'berth: %s\n' "$1" >&2
  exit 1
}

# Runs a slow step with its output in a log, and takes it along if this script is stopped.
quietly() {
  local log=$TOOLS/$1.log remedy=$2 pid
  shift 2
  set -m
  "$@" >"$log" 2>&1 </dev/null 9>&- &
  pid=$!
  set +m
  trap 'kill -TERM -- "-$pid" 2>/dev/null; wait "$pid"; exit 130' INT TERM HUP
  wait "$pid" || fail "$remedy. The end of $log:
$(tail -n 5 "$log")"
  trap - INT TERM HUP
}

commands_of() {
  case $1 in
    nodejs) echo node ;;
    kubernetes-server) echo kube-apiserver kube-controller-manager kube-scheduler ;;
    kubernetes-client) echo kubectl ;;
    postgresql) echo postgres initdb ;;
    kubernetes-helm) echo helm ;;
    *) echo "$1" ;;
  esac
}

is_on_path() {
  local name
  for name in $(commands_of "$1"); do command -v "$name" >/dev/null || return 1; done
  case $1 in
    nodejs) [[ $(node --version) =~ ^v(24\.|22\.(19|[2-9][0-9])\.) ]] ;;
    kubernetes-helm) [[ $(helm version --short 2>/dev/null) == v4.* ]] ;;
    yarn) [[ $(cd "$ROOT" && COREPACK_ENABLE_NETWORK=0 yarn --version 2>/dev/null) == 4.* ]] ;;
  esac
}

pinned() {
  sed -n "s/^ *- \($1=[^ ]*\).*/\1/p" "$ROOT/environment.yml"
}

# Each package gets a folder of links, so that only what was missing comes first on PATH.
install_packages() {
  local conda action=create package name specs=()
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "missing from PATH: $*. Install micromamba, mamba or conda and run this again, or install the versions in environment.yml yourself"
  for package in "$@"; do specs+=("$(pinned "$package")"); done
  [[ " $* " == *" yarn "* ]] && specs+=("$(pinned nodejs)")
  [[ -d $TOOLS/env/conda-meta ]] && action=install
  echo "Installing $* from conda-forge"
  quietly conda "conda-forge has no $* for this machine, or cannot be reached. The local cluster needs Linux on x86-64; elsewhere use --kubeconfig" \
    "$conda" "$action" --yes --prefix "$TOOLS/env" --override-channels --channel conda-forge "${specs[@]}"
  for package in "$@"; do
    mkdir -p "$TOOLS/$(pinned "$package")"
    for name in $(commands_of "$package"); do ln -sf "../env/bin/$name" "$TOOLS/$(pinned "$package")/$name"; done
  done
}

install_node_modules() {
  local stamp
  stamp=$(cd "$ROOT" && cat yarn.lock package.json {packages,plugins}/*/package.json | cksum)
  [[ $(cat "$ROOT/node_modules/.berth-installed" 2>/dev/null) == "$stamp" ]] && return
  echo "Installing npm packages, which takes a minute or two"
  quietly yarn "yarn install failed" yarn --cwd "$ROOT" install --immutable
  echo "$stamp" >"$ROOT/node_modules/.berth-installed"
}

# Usage: use_tools PACKAGE..., with the names of environment.yml.
use_tools() {
  local package links missing=()
  mkdir -p "$TOOLS"
  # Two scripts started at once must not both install.
  exec 9>"$TOOLS/lock"
  if command -v flock >/dev/null; then flock 9; fi
  for package in "$@"; do
    is_on_path "$package" && continue
    links=$TOOLS/$(pinned "$package")
    PATH=$links:$PATH
    [[ -d $links ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -eq 0 ]] || install_packages "${missing[@]}"
  export PATH=$ROOT/scripts/bin:$PATH
  hash -r
  install_node_modules
  exec 9>&-
}
