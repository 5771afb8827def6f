# shellcheck shell=bash
# Sourced by the three launchers, with $root set. It must run on bash 3.2 with BSD tools.
: "${root:?}"
# shellcheck source=tooling/launcher/environment.sh
. "$root/tooling/launcher/environment.sh"

# launch PROGRAM MODULE MAIN_CLASS [ARGUMENT...]: builds if need be, then becomes that JVM.
# PROGRAM names its file of JVM options and its class archive.
launch() {
  local program=$1 module=$2 build=$root/.workshop/build java taken temporary machine built='' archive=''
  shift 2
  fit_jvm_options
  find_java
  require_usable_jvm_options "$root/tooling/launcher/jvm.options"
  choose_temporary_folder "$build/tmp"

  # In the C locale, which containers and ssh often give, Java on Linux cannot name a folder "é".
  case $OSTYPE-${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    linux*-C | linux*-POSIX) export LC_ALL=C.UTF-8 ;;
  esac

  # The inode tells JDKs apart behind one symbolic link, without starting a JVM.
  machine="$root $(ls -iL "$java")"
  [ -f "$build/stamp" ] && IFS= read -r built <"$build/stamp"
  if [ "$built" != "$machine" ] || [ -n "$(changed_since "$build/stamp")" ]; then
    "$java" --list-modules 2>/dev/null | grep -Eq '^jdk\.compiler@(2[5-9]|[3-9][0-9])' ||
      need_jdk "$java is not a JDK of version 25 or later."
    "$java" "@$root/tooling/launcher/jvm.options" -XX:TieredStopAtLevel=1 \
      "$root/tooling/launcher/src/main/java/workshop/launcher/Build.java" \
      "$root" launcher "$machine" </dev/null ||
      # A course that does not build must be able to fetch its repair, on the last build's jars.
      { [ "$program ${2:-}" = "cli update" ] && [ -f "$build/lib/$module-1.jar" ]; } || exit 2
  fi
  # Told of a missing archive, a JVM would also do without the JDK's own.
  [ -f "$build/$program.jsa" ] && archive=-XX:SharedArchiveFile=$build/$program.jsa
  exec "$java" "@$root/tooling/launcher/jvm.options" "@$root/tooling/launcher/$program.options" \
    ${archive:+"$archive"} ${temporary:+"-Djava.io.tmpdir=$temporary"} "-Dworkshop.root=$root" \
    -cp "$build/lib/$module-1.jar${WORKSHOP_CLIENT_JARS:+:$WORKSHOP_CLIENT_JARS}" "$@"
}

# A cheap guess that errs towards "changed". Build.java then compares contents.
changed_since() {
  find "$root/pom.xml" "$root/tooling" "$root/test-data-generator" \
    \( -name target -o -name test -o -name benchmarks \) -prune -o -newer "$1" -print
}
