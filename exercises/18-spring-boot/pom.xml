<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop.exercises</groupId>
    <artifactId>exercises</artifactId>
    <version>1</version>
  </parent>

  <artifactId>18-spring-boot</artifactId>

  <properties>
    <!-- As Spring Boot's own parent does: Spring reads the names of parameters. -->
    <maven.compiler.parameters>true</maven.compiler.parameters>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-kafka</artifactId>
      <version>4.2.0</version>
      <exclusions>
        <!-- The workshop logs through slf4j-simple, and SLF4J takes only one provider. -->
        <exclusion>
          <groupId>org.springframework.boot</groupId>
          <artifactId>spring-boot-starter-logging</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-jackson</artifactId>
      <version>4.2.0</version>
    </dependency>
    <!-- With slf4j-simple, Spring's own choice, 1.3.5, drops each error that has an exception. -->
    <dependency>
      <groupId>commons-logging</groupId>
      <artifactId>commons-logging</artifactId>
      <version>1.4.0</version>
    </dependency>
    <dependency>
      <groupId>workshop.solutions</groupId>
      <artifactId>09-at-least-once-solution</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
