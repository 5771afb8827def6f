# As in Kafka's download, a tool logs warnings to standard error.
Configuration:
  Appenders:
    Console:
      name: stderr
      target: SYSTEM_ERR
      PatternLayout: { pattern: "[%d] %p %m (%c)%n" }
  Loggers:
    Root:
      level: WARN
      AppenderRef: { ref: stderr }
