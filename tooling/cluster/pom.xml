<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>workshop-cluster</artifactId>
  <description>Starts and stops clusters.</description>

  <dependencies>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-workspace</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Started as a JVM of its own. -->
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-distribution</artifactId>
      <type>pom</type>
    </dependency>
  </dependencies>
</project>
