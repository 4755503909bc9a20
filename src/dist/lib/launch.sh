# Starts the JVM, for both launchers. They set $jar, $examples, a folder $cache, and $patient if the user expects to wait.
#
#   JAVA_HOME          the JDK to use (default: the one on the PATH)
#   PODSIM_JAVA_OPTS   more options for the JVM, separated by spaces, such as -Xmx4g
#
# Works with the bash 3.2 and BSD tools of macOS 12.3 and later.

if [[ -n ${JAVA_HOME:-} ]]; then
  java=$JAVA_HOME/bin/java
else
  java=$(command -v java) || true
fi
if [[ ! -x $java ]]; then
  echo "podsim: there is no ${java:-java on the PATH}. Install Java 17 or later, and point JAVA_HOME at it." >&2
  exit 3
fi

# Lists the classes that one command loads, without the ids that would clash with those of another.
classes_loaded_by() {
  "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$archive.run" -jar "$jar" "$@" >&2 || true
  sed 's/ id: .*//' "$archive.run"
}

build_archive() {
  {
    classes_loaded_by run "$examples/rollout.yaml"
    classes_loaded_by run "$examples/hpa-database/capped.yaml" --json
    classes_loaded_by check "$examples/k8s/web.yaml"
    classes_loaded_by lesson recreate
  } | awk '!seen[$0]++' >"$archive.all"
  # A truncated archive would crash the JVM, so it gets its name only when it is whole.
  "$java" -Xshare:dump -XX:SharedClassListFile="$archive.all" -XX:SharedArchiveFile="$archive.$$" -cp "$jar" &&
    mv -f "$archive.$$" "$archive"
  rm -f "$archive.run" "$archive.all"
}

# A class-data archive halves the JVM's start, but suits only one JDK and one jar.
read -r key _ < <(ls -iL "$java" "$jar" | cksum)
archive=$cache/$key.jsa

# An empty one is being built, or could not be.
if [[ ! -e $archive ]] && (mkdir -p "$cache" && set -C && : >"$archive") 2>/dev/null; then
  if [[ ${patient:-} ]]; then
    build_archive </dev/null >"$cache/archive.log" 2>&1 || true
  else
    (build_archive </dev/null >"$cache/archive.log" 2>&1 &)
  fi
fi

# The JVM's own warnings would go to standard output, and break --json.
options=(-Xlog:disable -XX:-UsePerfData)
[[ ${PODSIM_JAVA_OPTS:-}${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-} == *-XX:+Use*GC* ]] || options+=(-XX:+UseParallelGC)
[[ $OSTYPE != linux* ]] || options+=(-XX:+UseTransparentHugePages)
[[ ! -s $archive ]] || options+=(-XX:SharedArchiveFile="$archive")
[[ ! -t 2 || ${TERM:-} == dumb ]] || options+=(-Dpodsim.progress=true)
set -f
# shellcheck disable=SC2206 # The user's options are meant to be split into words.
program=(${PODSIM_JAVA_OPTS:-} -jar "$jar" "$@")

# The optimising compiler pays only after some seconds. A run that turns out to be long ends at once with 75.
case " $* " in
  " compare "* | " sweep "* | " tune "* | " run "*"--runs"* | " run - "*) ;;
  " run "*)
    "$java" "${options[@]}" -XX:TieredStopAtLevel=1 -Dpodsim.attempt=quick "${program[@]}" && status=0 || status=$?
    ((status == 75)) || exit $status
    # What a large cluster makes is garbage at once or lives to the end: copy it once, into a heap that need not grow.
    options+=(-Dpodsim.attempt=second -XX:+AlwaysTenure -XX:NewRatio=8 -XX:InitialRAMPercentage=15)
    ;;
  *) options+=(-XX:TieredStopAtLevel=1) ;;
esac
exec "$java" "${options[@]}" "${program[@]}"
