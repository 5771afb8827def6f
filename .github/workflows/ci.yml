name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - &checkout
        uses: actions/checkout@v6
        with:
          persist-credentials: false
      - &jdk
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - &maven
        uses: stCarolas/setup-maven@v5
        with:
          maven-version: 3.10.3
      - run: mvn -B -ntp verify
      - name: The demo, under the system's own bash (3.2 on macOS)
        if: ${{ !cancelled() && runner.os != 'Windows' }}
        run: /bin/bash ./workshop demo
      - name: The demo, under PowerShell 7
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        shell: pwsh
        run: ./workshop.ps1 demo
      - name: The demo, under Windows PowerShell 5.1
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        shell: powershell
        run: ./workshop.ps1 demo

  maintainers:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      # With its history, as one test upgrades the released version.
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          fetch-depth: 0
      - *jdk
      - *maven
      # .ci/run takes docker-compose, PowerShell and actionlint from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # As root, for apt-get and for the offline bundle's network namespace. Maven keeps to the
      # repository that is cached.
      - run: >-
          sudo env "PATH=$PATH" "JAVA_HOME=$JAVA_HOME"
          "MAVEN_OPTS=-Dmaven.repo.local=$HOME/.m2/repository" .ci/run

  # .ci/run takes only a sample of these.
  longest-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - *checkout
      - *jdk
      - *maven
      - run: mvn -B -ntp verify -Pmaintainers -Dtest=none -Dit.test=CatalogueIT,SoakIT,IncidentsIT,NewExerciseIT

  testcontainers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - *checkout
      - *jdk
      - *maven
      - run: mvn -B -ntp verify -Ptestcontainers

  compose:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { file: docker-compose.yml, brokers: 1 }
          - { file: docker-compose-multi-node.yml, brokers: 3 }
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      COMPOSE_FILE: ${{ matrix.file }}
      BROKERS: ${{ matrix.brokers }}
    steps:
      - *checkout
      - *jdk
      - *maven
      - run: docker compose up --wait
      - name: The workshop takes Compose's cluster, and starts none of its own
        shell: bash
        run: ./workshop cluster up --brokers "$BROKERS" | grep 'started by Docker Compose'
      - run: .github/use-cluster.sh "$BROKERS"
      - name: No container is left
        run: test -z "$(docker compose ps --all --quiet)"
      - if: failure()
        run: docker compose logs --no-color
