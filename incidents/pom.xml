<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>incidents</artifactId>
  <description>For the linter alone: ./workshop compiles an incident when it starts it.</description>

  <properties>
    <workshop.build>${project.build.directory}</workshop.build>
    <!-- An incident is one flat folder, so its class has no package. -->
    <workshop.lintExceptions>-Xep:DefaultPackage:OFF</workshop.lintExceptions>
  </properties>

  <dependencies>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-incidents</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>.</sourceDirectory>
  </build>
</project>
