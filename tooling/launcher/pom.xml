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

  <profiles>
    <profile>
      <id>everything</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <!-- The scripts start it. The Java code here uses nothing but the JDK. -->
      <dependencies>
        <dependency>
          <groupId>workshop</groupId>
          <artifactId>workshop-cli</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>workshop</groupId>
          <artifactId>workshop-cli</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
