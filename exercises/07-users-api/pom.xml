<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop.exercises</groupId>
    <artifactId>exercises</artifactId>
    <version>1</version>
  </parent>

  <artifactId>07-users-api</artifactId>

  <dependencies>
    <dependency>
      <groupId>workshop.solutions</groupId>
      <artifactId>03-deserialization-solution</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>workshop.solutions</groupId>
      <artifactId>06-serialization-solution</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>${javalin.version}</version>
    </dependency>
    <dependency>
      <groupId>org.webjars</groupId>
      <artifactId>swagger-ui</artifactId>
      <version>5.36.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
