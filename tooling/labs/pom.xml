<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>workshop-labs</artifactId>
  <description>Plays the commands of a Markdown page, as a lab or as a test.</description>

  <dependencies>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-cluster</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>0.33.0</version>
    </dependency>
    <!-- Started as JVMs of their own. -->
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-distribution</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-agent</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-generator</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
