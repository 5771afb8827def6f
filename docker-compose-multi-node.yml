# Three brokers at 127.0.0.1:9092, 9093 and 9094, and a controller, as
# "./workshop cluster up --brokers 3" gives without Docker.
#   docker compose --file docker-compose-multi-node.yml up --detach --wait
name: kafka-workshop-multi-node

x-node: &node
  image: apache/kafka:${KAFKA_IMAGE_TAG:-4.4.0}
  env_file:
    - tooling/cluster/kafka.env
    - tooling/cluster/three-brokers.env
  stop_grace_period: 30s
  logging:
    # The one driver that both Docker and Podman have, and can limit in size.
    driver: json-file
    options:
      max-size: 4m
      max-file: "2"

x-node-environment: &node-environment
  # ./workshop knows this cluster by its id.
  CLUSTER_ID: workshop-compose-3-AAA
  KAFKA_CONTROLLER_QUORUM_VOTERS: 100@controller:9097
  KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
  KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,DOCKER:PLAINTEXT,CONTROLLER:PLAINTEXT
  KAFKA_LOG_DIRS: /var/lib/kafka/data
  KAFKA_HEAP_OPTS: -Xms64m -Xmx768m
  # Warnings, and what the lessons point at: start-up, groups, the cleaner and retention.
  # The image sends the last five to files in the container, unless they are named here.
  # Do not set KAFKA_LOG4J_ROOT_LOGLEVEL: the image then drops the console, and logs nothing.
  KAFKA_LOG4J_LOGGERS: "kafka=WARN,org.apache.kafka=WARN,\
    kafka.server.KafkaRaftServer=INFO,\
    org.apache.kafka.coordinator.group.GroupMetadataManager=INFO,\
    org.apache.kafka.storage.internals.log.UnifiedLog=INFO,\
    org.apache.kafka.storage.internals.log.LocalLog=INFO,\
    org.apache.kafka.storage.internals.log.Cleaner=INFO,\
    org.apache.kafka.storage.internals.log.LogCleaner$$CleanerThread=INFO,\
    org.apache.kafka.storage.internals.log.LogCleaner=WARN,\
    org.apache.kafka.controller=WARN,\
    state.change.logger=WARN"

x-broker: &broker
  <<: *node
  # This also stops the brokers first. Without the controller they cannot shut down cleanly.
  depends_on:
    controller:
      condition: service_healthy
  healthcheck:
    # Kafka creates the offsets topic when a client first looks for a group, and only while all
    # three brokers are up. So the check sends that request (FindCoordinator, as bytes, to start
    # no JVM), and passes once the topic is there. Any broker can then be stopped.
    # It is one string, as Podman may split the items of a list at their spaces.
    test: >-
      bash -c "exec 3<>/dev/tcp/127.0.0.1/19092 &&
      printf '\x00\x00\x00\x0d\x00\x0a\x00\x00\x00\x00\x00\x01\x00\x00\x00\x01g' >&3 &&
      head -c 4 <&3 >/dev/null &&
      test -d /var/lib/kafka/data/__consumer_offsets-0"
    interval: 2s
    retries: 60

x-broker-environment: &broker-environment
  <<: *node-environment
  KAFKA_PROCESS_ROLES: broker
  # A broker tells each client where to connect next, and that differs between your machine (HOST)
  # and other containers (DOCKER).
  KAFKA_LISTENERS: HOST://:9092,DOCKER://:19092
  KAFKA_INTER_BROKER_LISTENER_NAME: DOCKER

services:
  controller:
    <<: *node
    environment:
      <<: *node-environment
      KAFKA_NODE_ID: 100
      KAFKA_PROCESS_ROLES: controller
      KAFKA_LISTENERS: CONTROLLER://:9097
    volumes:
      - controller:/var/lib/kafka/data
    healthcheck:
      test: bash -c "exec 3<>/dev/tcp/127.0.0.1/9097"
      interval: 2s
      retries: 60

  broker-1:
    <<: *broker
    ports:
      - 127.0.0.1:9092:9092
    environment:
      <<: *broker-environment
      KAFKA_NODE_ID: 1
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,DOCKER://broker-1:19092
    volumes:
      - broker-1:/var/lib/kafka/data

  broker-2:
    <<: *broker
    ports:
      - 127.0.0.1:9093:9092
    environment:
      <<: *broker-environment
      KAFKA_NODE_ID: 2
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9093,DOCKER://broker-2:19092
    volumes:
      - broker-2:/var/lib/kafka/data

  broker-3:
    <<: *broker
    ports:
      - 127.0.0.1:9094:9092
    environment:
      <<: *broker-environment
      KAFKA_NODE_ID: 3
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9094,DOCKER://broker-3:19092
    volumes:
      - broker-3:/var/lib/kafka/data

volumes:
  controller:
  broker-1:
  broker-2:
  broker-3:
