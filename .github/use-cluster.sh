#!/usr/bin/env bash
# Uses a new, running cluster of 1 or 3 brokers as an attendee would, and fails at the first
# surprise. Compose or "./workshop cluster up" may have started it.
set -euo pipefail
cd "$(dirname "$0")/.."
brokers=${1:?Name the number of brokers: 1 or 3}
topic=kafka-exercise-consumer-1

# shows PATTERN COMMAND...: the command succeeds, and a line of its output matches.
shows() {
  local pattern=$1 output
  shift
  output=$("$@") && grep -E -- "$pattern" <<<"$output" && return
  printf 'Expected /%s/ from: %s\n%s\n' "$pattern" "$*" "$output" >&2
  return 1
}

eventually() {
  local deadline=$((SECONDS + 60))
  until "$@" 2>/dev/null; do
    [ $SECONDS -lt $deadline ] || { "$@"; return; }
    sleep 1
  done
}

# Reads as many records as are asked for, or as come within 30 seconds, and counts them.
read_in_group() {
  ./kafka-exec.sh kafka-console-consumer --topic $topic --group "$1" --from-beginning \
    --max-messages "$2" --timeout-ms 30000 | grep -cE '^(\{"id":|null$)'
}

cleaner_is_in_the_log() {
  # Only a further record closes a segment, so that the cleaner may take it.
  ./generate-test-data.sh retention-policy-compact-publisher --topic cleaned --count 20 >/dev/null
  shows 'cleaned log cleaned-0' ./workshop cluster logs "$1"
}

if [ "$brokers" = 1 ]; then first=broker; else first=broker-1; fi
shows "^$first +running" ./workshop cluster ps
./generate-test-data.sh deserialization --count 100
shows "ReplicationFactor: $brokers" ./kafka-exec.sh "kafka-topics --describe --topic $topic"
shows '^100$' read_in_group readers 100

./kafka-exec.sh "kafka-topics --create --topic cleaned --replica-assignment 1 \
  --config cleanup.policy=compact --config segment.ms=100 --config min.cleanable.dirty.ratio=0.01"
eventually cleaner_is_in_the_log $first

./workshop cluster kill $first
shows "^$first +stopped" ./workshop cluster ps
# Three brokers continue without it. One must come back with its data.
if [ "$brokers" = 1 ]; then ./workshop cluster start $first; fi
./generate-test-data.sh deserialization --count 50
shows '^50$' read_in_group readers 50
shows '^150$' read_in_group newcomers 150
shows "^readers +$topic +0 +[0-9]+ +[0-9]+ +0 " \
  ./kafka-exec.sh "kafka-consumer-groups --describe --group readers"

if [ "$brokers" = 3 ]; then
  shows 'Isr: [23],[23]\s' ./kafka-exec.sh "kafka-topics --describe --topic $topic"
  ./workshop cluster start $first
  eventually shows 'Isr: .,.,.\s' ./kafka-exec.sh "kafka-topics --describe --topic $topic"
fi

./workshop cluster down --volumes
shows 'No workshop cluster is running' ./workshop cluster ps
