# shellcheck shell=bash
# Sourced by launch.sh: finds the JDK, and fits the user's environment to the workshop's JVMs.

# Every JVM reads these. They stay set, as they carry proxies and trust stores.
jvm_variables='JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS'

# Sets $java to the JDK's own program, also behind macOS's stub or a version manager's shim.
find_java() {
  local real pattern=$'java\\.home = ([^\n]+)'
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  java=$(command -v "$java") || need_jdk "There is no ${JAVA_HOME:+$JAVA_HOME/bin/}java."
  real=$(readlink -f -- "$java" 2>/dev/null) || real=$java
  if [ ! -f "${real%/bin/java}/release" ] &&
    [[ $("$java" -XshowSettings:properties -version 2>&1) =~ $pattern ]]; then
    java=${BASH_REMATCH[1]}/bin/java
  fi
}

need_jdk() {
  printf '%s\n' "$1" "Install JDK 25 or later, and put it on PATH or point JAVA_HOME at it." >&2
  exit 2
}

# Takes each option that matches the pattern out of the variables, and sets $taken to them.
take_options() {
  local name pattern="^(.*[[:space:]])?($1)([[:space:]].*)?\$" words
  taken=''
  for name in $jvm_variables; do
    words=''
    while [[ ${!name} =~ $pattern ]]; do
      words=" ${BASH_REMATCH[2]}$words"
      export "$name=${BASH_REMATCH[1]}${BASH_REMATCH[${#BASH_REMATCH[@]} - 1]}"
    done
    taken=$taken$words
  done
}

# Each of our JVMs has a collector and a heap that suit it, and would not start with a second
# choice. The attendee's program still gets the heap, under "./workshop run". launch.ps1 does the same.
fit_jvm_options() {
  take_options '-XX:[+-]Use[A-Za-z0-9]+GC'
  take_options '-(Xm[snx]|XX:(Initial|Min|Max)?(Heap|New)Size=)[0-9]+[A-Za-z]?'
  [ -z "$taken" ] || export WORKSHOP_PROGRAM_HEAP=$taken
}

# Without this, the JVM would end with status 1 and not say where the option came from.
require_usable_jvm_options() {
  local name set='' said
  for name in $jvm_variables; do
    [ -z "${!name}" ] || set="$set $name"
  done
  if [ -n "$set" ] && ! said=$("$java" "@$1" -version 2>&1); then
    # The JVM repeats the variables, which may hold a password, and adds lines that name no cause.
    said=$(grep -Ev 'Picked up |^Error: (Could not create|A fatal)|^Error occurred during' <<<"$said" | grep -m1 .)
    echo "Java does not start with the options in$set: $said" >&2
    echo "Correct that option, or take it out of the variable." >&2
    exit 2
  fi
}

# Sets $temporary to a folder from which a native library can be loaded: zstd and Snappy unpack
# theirs first. It is the user's own choice, or empty for Java's, unless that is mounted "noexec".
choose_temporary_folder() {
  local probe
  take_options "-Djava\\.io\\.tmpdir=[^[:space:]\"']+"
  temporary=${taken##* -Djava.io.tmpdir=}
  if probe=$(mktemp "${temporary:-/tmp}/workshop.XXXXXX" 2>/dev/null); then
    chmod u+x "$probe"
    [ -x "$probe" ] || temporary=$1
    rm "$probe"
  else
    temporary=$1
  fi
}
