#!/usr/bin/env bash
# Fills a topic with test data. Try: ./generate-test-data.sh --help
self=$0
[ ! -L "$self" ] || self=$(readlink -f -- "$self")
root=$(CDPATH='' cd -P -- "$(dirname -- "$self")" && pwd)
# shellcheck source=tooling/launcher/launch.sh
. "$root/tooling/launcher/launch.sh"
launch generator workshop-generator workshop.generator.GenerateTestData "$@"
