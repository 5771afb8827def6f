<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>downloads</artifactId>
  <packaging>pom</packaging>
  <description>The parent of what is fetched on first use. It is no module, so no build fetches it.</description>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <configuration>
            <includeScope>runtime</includeScope>
          </configuration>
          <executions>
            <execution>
              <id>jars</id>
              <configuration>
                <includeTypes>jar</includeTypes>
                <!-- The root pom gives it to every project. -->
                <excludeArtifactIds>jspecify</excludeArtifactIds>
              </configuration>
            </execution>
            <execution>
              <id>archives</id>
              <configuration>
                <includeTypes>tar.gz,zip</includeTypes>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
