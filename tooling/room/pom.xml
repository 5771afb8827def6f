<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>workshop-room</artifactId>
  <description>The instructor's page, and what attendees send to it.</description>

  <dependencies>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-checks</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
