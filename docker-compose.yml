# One broker at 127.0.0.1:9092, as "./workshop cluster up" gives without Docker.
#   docker compose up --detach --wait
name: kafka-workshop

services:
  broker:
    image: apache/kafka:${KAFKA_IMAGE_TAG:-4.4.0}
    ports:
      - 127.0.0.1:9092:9092
    env_file:
      - tooling/cluster/kafka.env
      - tooling/cluster/one-broker.env
    environment:
      # ./workshop knows this cluster by its id.
      CLUSTER_ID: workshop-compose-1-AAA
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@broker:9097
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      # A broker tells each client where to connect next, and that differs between your machine
      # (HOST) and other containers (DOCKER).
      KAFKA_LISTENERS: HOST://:9092,DOCKER://:19092,CONTROLLER://:9097
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,DOCKER://broker:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,DOCKER:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: DOCKER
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
    volumes:
      - broker:/var/lib/kafka/data
    healthcheck:
      # A broker opens its port once it is ready. This starts no JVM, as Kafka's tools would.
      # It is one string, as Podman may split the items of a list at their spaces.
      test: bash -c "exec 3<>/dev/tcp/127.0.0.1/19092"
      interval: 2s
      retries: 60
    stop_grace_period: 30s
    logging:
      # The one driver that both Docker and Podman have, and can limit in size.
      driver: json-file
      options:
        max-size: 4m
        max-file: "2"

volumes:
  broker:
