#!/usr/bin/env bash
# Runs one of Kafka's own tools. Try: ./kafka-exec.sh "kafka-topics --list"
self=$0
[ ! -L "$self" ] || self=$(readlink -f -- "$self")
root=$(CDPATH='' cd -P -- "$(dirname -- "$self")" && pwd)
# shellcheck source=tooling/launcher/launch.sh
. "$root/tooling/launcher/launch.sh"
launch tools workshop-distribution workshop.distribution.KafkaExec "$@"
