<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>downloads</artifactId>
    <version>1</version>
  </parent>

  <artifactId>guide</artifactId>
  <description>The scripts with which ./workshop guide draws diagrams and highlights code.</description>

  <dependencies>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>mermaid</artifactId>
      <version>11.15.0</version>
      <!-- mermaid.min.js has them all in it. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.webjars</groupId>
      <artifactId>highlightjs</artifactId>
      <version>11.11.1</version>
    </dependency>
  </dependencies>
</project>
