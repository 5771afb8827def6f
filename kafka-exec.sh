#!/usr/bin/env bash
# Runs one of Kafka's own tools. Try: ./kafka-exec.sh "kafka-topics --list"
root=$(CDPATH='' cd -P -- "$(dirname -- "$0")" && pwd)
# shellcheck source=tooling/launcher/launch.sh
. "$root/tooling/launcher/launch.sh"
# Only the tools that measure throughput run long enough to gain from the optimising compiler.
case ${1-} in *perf-test* | *e2e-latency*) ;; *) jvm_options=(-XX:TieredStopAtLevel=1) ;; esac
launch workshop-distribution tools workshop.distribution.KafkaExec "$@"
