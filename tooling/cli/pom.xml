<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>workshop-cli</artifactId>
  <description>The ./workshop command.</description>

  <properties>
    <workshop.runnable>true</workshop.runnable>
  </properties>

  <dependencies>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-checks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-labs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-incidents</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-dashboard</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal</artifactId>
      <version>${jline.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-jni</artifactId>
      <version>${jline.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.18</version>
    </dependency>
    <!-- Started as JVMs of their own. -->
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-distribution</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>workshop</groupId>
      <artifactId>workshop-generator</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>everything</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <build>
        <plugins>
          <!-- The launcher's tests use Checkout and Running. -->
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>test-jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
