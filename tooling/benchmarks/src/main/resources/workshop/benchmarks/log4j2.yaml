# As in Kafka's download, a server logs at INFO to standard output and to files that roll hourly.
Configuration:
  Properties:
    Property:
      - { name: line, value: "[%d] %p %m (%c)%n" }
  Appenders:
    Console:
      name: stdout
      PatternLayout: { pattern: "${line}" }
    RollingFile:
      - name: server
        fileName: "${sys:kafka.logs.dir}/server.log"
        filePattern: "${sys:kafka.logs.dir}/server.log.%d{yyyy-MM-dd-HH}"
        PatternLayout: { pattern: "${line}" }
        TimeBasedTriggeringPolicy: { interval: 1 }
      - name: controller
        fileName: "${sys:kafka.logs.dir}/controller.log"
        filePattern: "${sys:kafka.logs.dir}/controller.log.%d{yyyy-MM-dd-HH}"
        PatternLayout: { pattern: "${line}" }
        TimeBasedTriggeringPolicy: { interval: 1 }
      - name: state-change
        fileName: "${sys:kafka.logs.dir}/state-change.log"
        filePattern: "${sys:kafka.logs.dir}/state-change.log.%d{yyyy-MM-dd-HH}"
        PatternLayout: { pattern: "${line}" }
        TimeBasedTriggeringPolicy: { interval: 1 }
  Loggers:
    Root:
      level: INFO
      AppenderRef: [{ ref: stdout }, { ref: server }]
    Logger:
      - { name: kafka.request.logger, level: WARN }
      - name: org.apache.kafka.controller
        level: INFO
        additivity: false
        AppenderRef: { ref: controller }
      - name: state.change.logger
        level: INFO
        additivity: false
        AppenderRef: { ref: state-change }
