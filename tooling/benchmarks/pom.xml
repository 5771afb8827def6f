<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>workshop-benchmarks</artifactId>
  <description>The workshop beside its peers.</description>

  <properties>
    <workshop.runnable>true</workshop.runnable>
  </properties>

  <dependencies>
    <!-- Started as JVMs of their own. -->
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-distribution</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-incidents</artifactId>
      <version>${project.version}</version>
    </dependency>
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
      <groupId>workshop.solutions</groupId>
      <artifactId>07-users-api-solution</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- The peer of the Users API. It runs on the workshop's own Kafka client, in memory. -->
    <dependency>
      <groupId>io.kcache</groupId>
      <artifactId>kcache</artifactId>
      <version>5.2.3</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.kafka</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
