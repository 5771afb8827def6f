<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>workshop-launcher</artifactId>
  <description>What the launcher scripts run, straight from source, when the build is out of date.</description>
</project>
