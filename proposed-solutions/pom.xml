<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>workshop</groupId>
    <artifactId>kafka-workshop</artifactId>
    <version>1</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <groupId>workshop.solutions</groupId>
  <artifactId>solutions</artifactId>
  <description>The exercises, completed. The stubs are derived from these.</description>

  <properties>
    <workshop.runnable>true</workshop.runnable>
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

  <profiles>
    <!-- ./workshop compiles a check by itself. Maven does too, for the linter and for an IDE. -->
    <profile>
      <id>everything</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>workshop</groupId>
          <artifactId>workshop-checks</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>workshop</groupId>
          <artifactId>workshop-checks</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <version>3.9.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>add-test-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>src/check/java</source>
                  </sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- A check is product code, so it gets the type checker, which tests do not. -->
    <profile>
      <id>maintainers</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>check-types</id>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>${project.basedir}/src/check/java</compileSourceRoots>
                  <outputDirectory>${project.build.directory}/check-classes</outputDirectory>
                  <compilerArgs>
                    <arg>-Xlint:all,-processing,-path,-classfile</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -XepDisableAllChecks -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=workshop</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
