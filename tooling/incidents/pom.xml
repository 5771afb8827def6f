<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>workshop-incidents</artifactId>
  <description>A small shop on a temporary cluster, and the check of its repair.</description>

  <dependencies>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-checks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-room</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
