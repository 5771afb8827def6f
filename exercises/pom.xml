<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <groupId>workshop.exercises</groupId>
  <artifactId>exercises</artifactId>
  <description>The attendee's code.</description>

  <properties>
    <workshop.build>${workshop.root}/target/exercises</workshop.build>
    <!-- A stub declares what only the finished steps will use, and its steps only throw. -->
    <workshop.lintExceptions>-Xep:UnusedVariable:OFF -Xep:UnusedMethod:OFF -Xep:DoNotCallSuggester:OFF</workshop.lintExceptions>
    <!-- An attendee's test that is unwritten, fails or hangs must not stop the whole build. -->
    <skipTests>true</skipTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-support</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <packaging>pom</packaging>

  <modules>
    <module>01-basic-producer</module>
    <module>02-basic-consumer</module>
    <module>03-deserialization</module>
    <module>04-background-consumer</module>
    <module>05-blocking-vs-non-blocking</module>
    <module>06-serialization</module>
    <module>07-users-api</module>
    <module>08-keys-and-ordering</module>
    <module>09-at-least-once</module>
    <module>10-dead-letters</module>
    <module>11-rebalancing</module>
    <module>12-parallel-processing</module>
    <module>13-producer-tuning</module>
    <module>14-exactly-once</module>
    <module>15-share-groups</module>
    <module>16-schema-evolution</module>
    <module>17-streams</module>
    <module>18-spring-boot</module>
    <module>19-retry-topics</module>
    <module>20-outbox</module>
    <module>21-schema-registry</module>
    <module>22-windows</module>
    <module>23-testing</module>
  </modules>
</project>
