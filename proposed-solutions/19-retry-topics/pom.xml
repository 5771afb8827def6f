<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop.solutions</groupId>
    <artifactId>solutions</artifactId>
    <version>1</version>
  </parent>

  <artifactId>19-retry-topics-solution</artifactId>

  <dependencies>
    <dependency>
      <groupId>workshop.solutions</groupId>
      <artifactId>09-at-least-once-solution</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>
</project>
